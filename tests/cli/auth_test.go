package cli_test

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

func TestOnlyAGoodTokenJoins(t *testing.T) {
	t.Parallel()
	p := process{t: t}
	issuer := ed25519.NewKeyFromSeed([]byte(strings.Repeat("a", ed25519.SeedSize)))
	stranger := ed25519.NewKeyFromSeed([]byte(strings.Repeat("b", ed25519.SeedSize)))
	public, err := x509.MarshalPKIXPublicKey(issuer.Public())
	p.must(err)
	file := pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: public})
	sign := func(method jwt.SigningMethod, key any, lasts time.Duration) string {
		token, err := jwt.NewWithClaims(method, jwt.MapClaims{"sub": "user-7", "exp": time.Now().Add(lasts).Unix()}).SignedString(key)
		p.must(err)
		return token
	}

	h := hostGame(t, map[string]string{"login.pem": string(file)}, "serve", "--auth", "jwt", "--auth-key", "login.pem")
	for _, c := range [][2]string{
		{"credential", ""},
		{"signature", sign(jwt.SigningMethodEdDSA, stranger, time.Hour)},
		{"expired", sign(jwt.SigningMethodEdDSA, issuer, -time.Hour)},
		{"another algorithm", sign(jwt.SigningMethodHS256, file, time.Hour)},
		{"another algorithm", sign(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, time.Hour)},
	} {
		h.visit("").refused("credential", c[0], "join", "name", "Ada", "credential", c[1])
	}
	good := sign(jwt.SigningMethodEdDSA, issuer, time.Hour)
	h.visit("").ask("join", "name", "Ada", "credential", good)
	h.visit("").refused("in_use", "", "join", "name", "Other", "credential", good)
}

func TestAGuessedSecretIsRefused(t *testing.T) {
	t.Parallel()
	h := hostGame(t, nil, "serve", "--auth", "secret")
	secret := h.player("Ada").last["joined"]["resume"].(string)
	h.visit("").refused("unknown_secret", "", "join", "name", "Ada", "resume", secret[1:]+"A")
	h.stop(syscall.SIGTERM)
	stored, err := os.ReadFile(h.path("profiles.db"))
	h.must(err)
	if strings.Contains(string(stored)+h.stderr.String(), secret) {
		t.Error("the store or the log has the secret")
	}
}

func TestOnlyAGameWithProfilesNeedsTheFile(t *testing.T) {
	t.Parallel()
	files := map[string]string{"features/market/feature.lua": market}
	plain := hostGame(t, files, "serve", "arena")
	plain.player("Ada")
	if _, err := os.Stat(plain.path("profiles.db")); err == nil {
		t.Error("a game without profiles has made a store")
	}
	hostIn(t, plain.dir, nil, "serve", "market").player("Ada")
	hostIn(t, plain.dir, nil, "play", "arena").player("Ben")
	launchIn(t, plain.dir, nil, "serve", "market", "--addr", "0", "--auth", "secret").fails("another runner is using it")
	launchIn(t, plain.dir, nil, "serve", "market", "--addr", "0", "--profile-store", "profiles.db").fails("another runner is using it")

	// Two hunts in one folder need no flag, and never did.
	second := hostIn(t, plain.dir, nil, "serve", "hunt")
	second.player("Cy")
	second.logs("profiles will be lost when the server stops: cannot use the profile store profiles.db: another runner")
}

func TestNamesBeyondLoopbackGetAWarningAndNoStore(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]struct{ warns, stores bool }{
		"--addr 0.0.0.0:0": {warns: true},
		"--addr 0.0.0.0:0 --profile-store profiles.db": {warns: true, stores: true},
		"--addr 0.0.0.0:0 --auth secret":               {stores: true},
		"--addr localhost:0":                           {stores: true},
	} {
		h := awaitURL(launch(t, map[string]string{"features/market/feature.lua": market}, strings.Fields("serve market "+flags)...))
		h.player("Ada")
		h.kill()
		log := h.stderr.String()
		_, err := os.Stat(h.path("profiles.db"))
		warns := strings.Contains(log, "takes that player; give --auth secret or --auth jwt")
		if warns != want.warns || (err == nil) != want.stores || strings.Contains(log, "will be lost") == want.stores {
			t.Errorf("%s: the store is %v, and the log has:\n%s", flags, err, log)
		}
	}
}
