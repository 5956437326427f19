package credential

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The least sizes are those of RFC 7518.
const (
	minSecretBytes = 32
	minRSABits     = 2048
)

// key is what checks a signature, with its one algorithm.
type key struct {
	method jwt.SigningMethod
	value  any
}

var (
	pemMarks = regexp.MustCompile(`(?i)-----|(BEGIN|END) [A-Z0-9 ]*(KEY|CERTIFICATE)`)
	// aroundLines matches the ends of lines, with the spaces that pasting leaves there.
	aroundLines = regexp.MustCompile(`[ \t]*[\r\n]+[ \t]*`)
	jsonStart   = regexp.MustCompile(`^(\[\s*)?\{\s*"|"kty"`)
	sshKey      = regexp.MustCompile(`(ssh-(rsa|ed25519|dss)|ecdsa-sha2-\w+)\s+AAAA`)
)

// parseKey reads a key file. Whatever looks like a public key is never taken for a secret, since anyone could then sign.
func parseKey(data []byte) (key, error) {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces what it cannot decode
	text := strings.TrimSpace(string(decoded))
	const cure = "give the public key in PEM, which begins with -----BEGIN PUBLIC KEY-----"
	switch {
	case pemMarks.MatchString(text):
		return parsePEM(text)
	case text == "":
		return key{}, errors.New("the file is empty; put a public key in it, or a secret from: openssl rand -hex 32")
	case jsonStart.MatchString(text):
		return key{}, errors.New("this is JSON, such as a JWK; " + cure)
	case sshKey.MatchString(text):
		return key{}, errors.New("this is an SSH key; " + cure)
	case isBareKey(data) || isBareKey(fromBase64(text)):
		return key{}, errors.New("this is a key or a certificate, but not in PEM; " + cure)
	case bytes.Count(decoded, []byte{0}) > len(decoded)/4:
		return key{}, errors.New("this seems to be UTF-16 without a byte order mark; save it as UTF-8")
	}
	return parseSecret(data, text)
}

// parseSecret takes a secret both as its file has it, and as the text alone. One issuer reads the whole file, and another is
// given the text without the last line's end, and both know the same secret.
func parseSecret(data []byte, text string) (key, error) {
	forms := [][]byte{data}
	if utf8.ValidString(text) {
		forms = append(forms, []byte(text))
	}
	var set jwt.VerificationKeySet
	for _, form := range forms {
		if len(form) < minSecretBytes {
			const why = "the secret has %d bytes, and HS256 needs at least %d; make one with: openssl rand -hex 32"
			return key{}, fmt.Errorf(why, len(form), minSecretBytes)
		}
		set.Keys = append(set.Keys, form)
	}
	return key{method: jwt.SigningMethodHS256, value: set}, nil
}

// fromBase64 decodes a text as far as it can.
func fromBase64(text string) []byte {
	data, _ := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(strings.Trim(text, `"'`)), ""))
	return data
}

// keyTypes are how DER names RSA, elliptic curves and Ed25519.
var keyTypes = []string{"\x2a\x86\x48\x86\xf7\x0d\x01", "\x2a\x86\x48\xce\x3d", "\x06\x03\x2b\x65\x70"}

// isBareKey reports whether bytes are a key in DER, or the beginning of one, or PEM that was encoded once more.
func isBareKey(data []byte) bool {
	_, err := x509.ParsePKCS1PublicKey(data) // the one public form that does not name its type
	namesType := slices.ContainsFunc(keyTypes, func(name string) bool { return bytes.Contains(data, []byte(name)) })
	return err == nil || namesType || pemMarks.Match(data)
}

// parsePEM reads one public key, or the first certificate of a chain.
func parsePEM(text string) (key, error) {
	if strings.Contains(text, "PRIVATE KEY") {
		const why = "this is a private key, which only the issuer should have; give its public key, from: openssl pkey -pubout"
		return key{}, errors.New(why)
	}
	block, rest := pem.Decode([]byte(aroundLines.ReplaceAllString(text, "\n")))
	if block == nil {
		return key{}, errors.New("this PEM is damaged; copy it again whole, with its BEGIN and END each on a line of its own")
	}
	if block.Type != "CERTIFICATE" && pemMarks.Match(rest) {
		return key{}, errors.New("there is more than one key; keep only the one that signs the tokens")
	}
	public, err := parseBlock(block)
	if err != nil {
		return key{}, fmt.Errorf("this PEM cannot be read: %w; give a public key for RSA, ECDSA or Ed25519, or a certificate", err)
	}
	return keyFor(public)
}

func parseBlock(block *pem.Block) (public any, err error) {
	switch block.Type {
	case "PUBLIC KEY":
		return x509.ParsePKIXPublicKey(block.Bytes)
	case "RSA PUBLIC KEY":
		return x509.ParsePKCS1PublicKey(block.Bytes)
	case "CERTIFICATE":
		certificate, err := x509.ParseCertificate(block.Bytes)
		if err != nil {
			return nil, err
		}
		return certificate.PublicKey, nil
	}
	return nil, fmt.Errorf("it holds %q", block.Type)
}

var methodOfCurve = map[string]jwt.SigningMethod{
	"P-256": jwt.SigningMethodES256,
	"P-384": jwt.SigningMethodES384,
	"P-521": jwt.SigningMethodES512,
}

// keyFor picks the algorithm of a public key.
func keyFor(public any) (key, error) {
	var method jwt.SigningMethod
	switch public := public.(type) {
	case *rsa.PublicKey:
		if public.N.BitLen() < minRSABits {
			const why = "this RSA key has %d bits, and RS256 needs at least %d; make a longer one"
			return key{}, fmt.Errorf(why, public.N.BitLen(), minRSABits)
		}
		method = jwt.SigningMethodRS256
	case *ecdsa.PublicKey:
		method = methodOfCurve[public.Params().Name]
	case ed25519.PublicKey:
		method = jwt.SigningMethodEdDSA
	}
	if method == nil {
		return key{}, errors.New("tokens are not signed with this kind of key; use RSA, Ed25519, or ECDSA on P-256, P-384 or P-521")
	}
	return key{method: method, value: public}, nil
}
