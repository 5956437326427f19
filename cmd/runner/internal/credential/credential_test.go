package credential

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/text/encoding/unicode"
)

const secret = "8d0c1b6f4e2a79358d0c1b6f4e2a7935"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func toPEM(kind string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
}

func publicPEM(private crypto.Signer) string {
	return toPEM("PUBLIC KEY", must(x509.MarshalPKIXPublicKey(private.Public())))
}

func newEC(curve elliptic.Curve) *ecdsa.PrivateKey {
	return must(ecdsa.GenerateKey(curve, rand.Reader))
}

func open(t *testing.T, content string) (*Verifier, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "key")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Open(path)
}

func inAnHour() int64 { return time.Now().Add(time.Hour).Unix() }

func sign(method jwt.SigningMethod, private any, claims jwt.MapClaims) string {
	return must(jwt.NewWithClaims(method, claims).SignedString(private))
}

func TestKeysAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	rsaKey := must(rsa.GenerateKey(rand.Reader, 2048))
	p256, p384, p521 := newEC(elliptic.P256()), newEC(elliptic.P384()), newEC(elliptic.P521())
	edKey := ed25519.NewKeyFromSeed([]byte(secret))
	template := &x509.Certificate{SerialNumber: big.NewInt(1)}
	certificate := toPEM("CERTIFICATE", must(x509.CreateCertificate(rand.Reader, template, template, p256.Public(), p256)))
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	pkcs1 := toPEM("RSA PUBLIC KEY", x509.MarshalPKCS1PublicKey(&rsaKey.PublicKey))
	binary := "\x9c\x80" + secret[:29] + "\n"

	for name, c := range map[string]struct {
		file    string
		method  jwt.SigningMethod
		private any
	}{
		"RSA":                         {publicPEM(rsaKey), jwt.SigningMethodRS256, rsaKey},
		"RSA in PKCS 1":               {pkcs1, jwt.SigningMethodRS256, rsaKey},
		"P-384":                       {publicPEM(p384), jwt.SigningMethodES384, p384},
		"P-521":                       {publicPEM(p521), jwt.SigningMethodES512, p521},
		"Ed25519":                     {publicPEM(edKey), jwt.SigningMethodEdDSA, edKey},
		"a chain of certificates":     {"subject=CN=login\n" + certificate + certificate, jwt.SigningMethodES256, p256},
		"a BOM and CRLF":              {"\ufeff" + strings.ReplaceAll(publicPEM(p256), "\n", "\r\n"), jwt.SigningMethodES256, p256},
		"indented":                    {strings.ReplaceAll("\n"+publicPEM(p256), "\n", " \n  "), jwt.SigningMethodES256, p256},
		"UTF-16":                      {must(utf16.String(publicPEM(p256))), jwt.SigningMethodES256, p256},
		"a secret":                    {secret, jwt.SigningMethodHS256, []byte(secret)},
		"a secret from Notepad":       {"\ufeff" + secret + "\r\n", jwt.SigningMethodHS256, []byte(secret)},
		"a secret that is read whole": {secret + "\n", jwt.SigningMethodHS256, []byte(secret + "\n")},
		"a secret of random bytes":    {binary, jwt.SigningMethodHS256, []byte(binary)},
	} {
		verifier, err := open(t, c.file)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		account, err := verifier.Verify(sign(c.method, c.private, jwt.MapClaims{"sub": "ada", "exp": inAnHour()}))
		if account != "ada" || verifier.Algorithm() != c.method.Alg() {
			t.Errorf("%s: got %q by %s, and %v", name, account, verifier.Algorithm(), err)
		}
	}
}

func TestAWrongKeyFileNamesTheCause(t *testing.T) {
	t.Parallel()
	private := newEC(elliptic.P256())
	public := publicPEM(private)
	der := must(x509.MarshalPKIXPublicKey(private.Public()))
	lines := strings.Split(public, "\n")
	for _, c := range [][2]string{
		{" \r\n", "empty"},
		{"hunter2\n", "at least 32"},
		{secret[:31] + "\n", "has 31 bytes"},
		{toPEM("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(private))), "private key"},
		{`{"keys":[{"kty":"EC","crv":"P-256","x":"` + secret + `"}]}`, "JWK"},
		{"ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI" + secret, "SSH"},
		{string(der), "not in PEM"},
		{lines[1] + "\n" + lines[2], "not in PEM"},
		{lines[1][:50], "not in PEM"},
		{base64.StdEncoding.EncodeToString([]byte(public)), "not in PEM"},
		{public[:100], "damaged"},
		{public[40:], "damaged"},
		{strings.ReplaceAll(public, "\n", `\n`), "damaged"},
		{strings.ReplaceAll(public, "-----", "—"), "damaged"},
		{strings.Join(strings.Split(public, ""), "\x00"), "UTF-16"},
		{toPEM("PUBLIC KEY", der[:40]), "cannot be read"},
		{public + public, "more than one"},
		{publicPEM(newEC(elliptic.P224())), "kind of key"},
		{publicPEM(must(rsa.GenerateKey(rand.Reader, 1024))), "1024 bits"},
	} {
		_, err := open(t, c[0])
		if err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%q: got %v, want an error with %q", c[0], err, c[1])
		}
	}
}

func TestEachBadTokenHasItsRefusal(t *testing.T) {
	t.Parallel()
	private := newEC(elliptic.P256())
	verifier := must(open(t, publicPEM(private)))
	good := jwt.MapClaims{"sub": "ada", "exp": inAnHour()}
	signed := func(claims jwt.MapClaims) string { return sign(jwt.SigningMethodES256, private, claims) }
	parts := strings.Split(signed(good), ".")
	encode := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
	for _, c := range [][2]string{
		{"not a token", "is malformed"},
		{sign(jwt.SigningMethodES256, newEC(elliptic.P256()), good), "signature"},
		{parts[0] + "." + encode(`{"sub":"bo","exp":99999999999}`) + "." + parts[2], "signature"},
		{sign(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, good), "only ES256"},
		{sign(jwt.SigningMethodHS256, []byte(publicPEM(private)), good), "only ES256"},
		{encode(`{"alg":"new"}`) + "." + parts[1] + "." + parts[2], "only ES256"},
		{signed(jwt.MapClaims{"sub": "ada", "exp": time.Now().Unix() - 1}), "expired"},
		{signed(jwt.MapClaims{"sub": "ada", "exp": inAnHour(), "nbf": inAnHour()}), "not valid yet"},
		{signed(jwt.MapClaims{"sub": "ada"}), "no exp"},
		{signed(jwt.MapClaims{"sub": "ada", "exp": time.Now().UnixMilli()}), "not milliseconds"},
		{signed(jwt.MapClaims{"exp": inAnHour()}), "no sub"},
		{signed(jwt.MapClaims{"sub": 7, "exp": inAnHour()}), "a text for sub"},
		{signed(jwt.MapClaims{"sub": strings.Repeat("a", 256), "exp": inAnHour()}), "at most 255"},
		{signed(jwt.MapClaims{"sub": "a\x00", "exp": inAnHour()}), "control characters"},
	} {
		account, err := verifier.Verify(c[0])
		if account != "" || err == nil || !strings.Contains(err.Error(), c[1]) || strings.Contains(err.Error(), c[0][:8]) {
			t.Errorf("%s: got %q and %v, want a refusal with %q", c[0], account, err, c[1])
		}
	}
}

// Whatever is put around a public key, it is never a secret.
func FuzzAPublicKeyIsNoSecret(f *testing.F) {
	public := publicPEM(ed25519.NewKeyFromSeed([]byte(secret)))
	f.Add("", "")
	f.Add("\ufeffKEY=\"", "\"\r\n")
	f.Add("\xff\xfe", "")
	f.Fuzz(func(t *testing.T, before, after string) {
		k, err := parseKey([]byte(before + public + after))
		if err == nil && k.method == jwt.SigningMethodHS256 {
			t.Error("it was taken for a secret")
		}
	})
}
