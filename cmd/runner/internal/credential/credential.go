// Package credential checks the JSON Web Tokens with which players join under --auth jwt.
//
// [Open] reads the key, which fixes the one algorithm that is accepted. [Verifier.Verify] suits room.Config.Verify.
package credential

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/golang-jwt/jwt/v5"
)

// maxSubject is in bytes. It is the bound of OpenID Connect.
const maxSubject = 255

// Verifier checks tokens against one key. Any goroutine may use it.
type Verifier struct {
	key key
}

// Open reads a key file: a public key or a certificate in PEM, or else a secret for HS256.
func Open(path string) (*Verifier, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the key: %w; give --auth-key the file of a public key, or of a secret", err)
	}
	k, err := parseKey(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Verifier{key: k}, nil
}

// Algorithm returns the one that tokens must be signed with, such as "RS256".
func (v *Verifier) Algorithm() string { return v.key.method.Alg() }

// Verify returns the sub of a token that is signed with the key, and valid now. The error is for the player, and repeats
// nothing of the token.
func (v *Verifier) Verify(credential string) (account string, err error) {
	var claims jwt.RegisteredClaims
	giveKey := func(*jwt.Token) (any, error) { return v.key.value, nil }
	options := []jwt.ParserOption{jwt.WithValidMethods([]string{v.Algorithm()}), jwt.WithExpirationRequired()}
	token, err := jwt.ParseWithClaims(strings.TrimSpace(credential), &claims, giveKey, options...)
	if err != nil {
		return "", v.explain(token, err)
	}

	if claims.ExpiresAt.Unix() > latestExpiry {
		return "", errors.New("the credential's exp is thousands of years off; its issuer must give seconds, not milliseconds")
	}
	account = claims.Subject
	if account == "" {
		return "", errors.New("the credential has no sub; its issuer must put the account there")
	}
	// A JSON decoder turns each broken character into the same one, which would make one account of several.
	isOdd := func(c rune) bool { return unicode.IsControl(c) || c == utf8.RuneError }
	if len(account) > maxSubject || strings.ContainsFunc(account, isOdd) {
		return "", fmt.Errorf("the credential's sub must be text of at most %d bytes, without control characters", maxSubject)
	}
	return account, nil
}

// explain puts the library's error into words of our own, since it may quote the token.
func (v *Verifier) explain(token *jwt.Token, err error) error {
	switch {
	case token == nil || errors.Is(err, jwt.ErrTokenMalformed):
		return errors.New("the credential is malformed: a JSON Web Token is three parts joined by dots, with a text for sub and a number for exp")
	case token.Method != v.key.method:
		return fmt.Errorf("the credential is signed with another algorithm, or with none; this server takes only %s", v.Algorithm())
	case errors.Is(err, jwt.ErrTokenSignatureInvalid):
		return errors.New("the credential's signature is not by this server's key; log in again")
	case errors.Is(err, jwt.ErrTokenExpired):
		return errors.New("the credential has expired; log in again")
	case errors.Is(err, jwt.ErrTokenNotValidYet):
		return errors.New("the credential is not valid yet; try again later, or check its issuer's clock")
	case errors.Is(err, jwt.ErrTokenRequiredClaimMissing):
		return errors.New("the credential has no exp; its issuer must say when it expires")
	}
	return errors.New("the credential is not valid; log in again")
}

// latestExpiry is in the year 5138 as seconds, and in 1973 as milliseconds.
const latestExpiry = 100_000_000_000
