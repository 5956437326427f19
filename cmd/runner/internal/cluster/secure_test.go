package cluster_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nkeys"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/cluster"
)

func secretFile(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "secret")
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

// certificate is one for loopback, with the files of it and of its key.
type certificate struct {
	*x509.Certificate
	key           ed25519.PrivateKey
	file, keyFile string
}

// certify makes a certificate, or without a signer an authority.
func certify(t *testing.T, name string, signer *certificate) *certificate {
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	c := &certificate{key: private, Certificate: &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotAfter: time.Now().AddDate(1, 0, 0), IsCA: signer == nil, BasicConstraintsValid: true,
	}}
	if signer == nil {
		signer = c
	}
	signed, err := x509.CreateCertificate(rand.Reader, c.Certificate, signer.Certificate, public, signer.key)
	must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	c.file = secretFile(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}))
	c.keyFile = secretFile(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
	return c
}

// wantRefusals checks that a sweep and a worker both fail, and show no seed.
func wantRefusals(t *testing.T, server cluster.Server, parts ...string) {
	t.Helper()
	for _, err := range []error{dispatch(t.Context(), server, nil, 1)(), serve(t, server)} {
		wantError(t, err, parts...)
		if strings.Contains(err.Error(), "SUA") {
			t.Errorf("%v shows a seed", err)
		}
	}
}

func TestTLS(t *testing.T) {
	t.Parallel()
	authority, other := certify(t, "authority", nil), certify(t, "other", nil)
	host := certify(t, "host", authority)
	client := certify(t, "client", authority)
	stranger := certify(t, "stranger", other)
	b := newBroker(t, configured(t, fmt.Sprintf("tls { cert_file: %q, key_file: %q, ca_file: %q, verify: true, timeout: 60 }",
		host.file, host.keyFile, authority.file)))
	url := "tls://" + b.address()

	good := cluster.Server{URL: url, CA: authority.file, Cert: client.file, Key: client.keyFile}
	employ(t, good, echo("1", nil))
	must(t, dispatch(t.Context(), good, []byte("part"), 3)())

	wantRefusals(t, cluster.Server{URL: url, Cert: client.file, Key: client.keyFile}, "cannot set up TLS", "x509: ")
	wantRefusals(t, cluster.Server{URL: url, CA: other.file, Cert: client.file, Key: client.keyFile}, "unknown authority")
	wantRefusals(t, cluster.Server{URL: url, CA: authority.file}, "cannot set up TLS", "--tlscert")
	wantRefusals(t, cluster.Server{URL: url, CA: authority.file, Cert: stranger.file, Key: stranger.keyFile}, "cannot set up TLS")
	wantRefusals(t, cluster.Server{URL: url, CA: authority.file, Cert: client.file, Key: host.keyFile}, "does not match")
}

func newKey(t *testing.T, create func() (nkeys.KeyPair, error)) (pair nkeys.KeyPair, public string) {
	pair, err := create()
	must(t, err)
	public, err = pair.PublicKey()
	must(t, err)
	return pair, public
}

func sign(t *testing.T, claims jwt.Claims, signer nkeys.KeyPair) string {
	token, err := claims.Encode(signer)
	must(t, err)
	return token
}

// credentials makes the file of a new user of an account. An expiry of zero is none.
func credentials(t *testing.T, account nkeys.KeyPair, expires int64) string {
	user, public := newKey(t, nkeys.CreateUser)
	claims := jwt.NewUserClaims(public)
	claims.Expires = expires
	seed, err := user.Seed()
	must(t, err)
	text, err := jwt.FormatUserConfig(sign(t, claims, account), seed)
	must(t, err)
	return secretFile(t, text)
}

func TestCredentialsFile(t *testing.T) {
	t.Parallel()
	operator, operatorID := newKey(t, nkeys.CreateOperator)
	account, accountID := newKey(t, nkeys.CreateAccount)
	unknown, _ := newKey(t, nkeys.CreateAccount)
	_, systemID := newKey(t, nkeys.CreateAccount)
	// Hosted accounts have their limits by the number of replicas.
	claims := jwt.NewAccountClaims(accountID)
	claims.Limits.JetStreamTieredLimits = jwt.JetStreamTieredLimits{
		"R1": {DiskStorage: 1 << 20, Streams: 2, Consumer: 10, MaxAckPending: 100, MaxBytesRequired: true},
	}
	const config = "operator: %q, system_account: %s, resolver: MEMORY, resolver_preload: { %[2]s: %q, %s: %q }"
	b := newBroker(t, configured(t, fmt.Sprintf(config,
		sign(t, jwt.NewOperatorClaims(operatorID), operator), systemID, sign(t, jwt.NewAccountClaims(systemID), operator),
		accountID, sign(t, claims, operator))))
	// The server sets an account up for its first client, and a second that comes meanwhile finds no JetStream.
	_, err := b.running.LookupAccount(accountID)
	must(t, err)

	good := cluster.Server{URL: b.address(), Creds: credentials(t, account, 0)}
	employ(t, good, echo("1", nil))
	must(t, dispatch(t.Context(), good, []byte("part"), 3)())
	b.wantEmpty()

	for _, file := range []string{"", credentials(t, unknown, 0), credentials(t, account, 1)} {
		wantRefusals(t, cluster.Server{URL: b.address(), Creds: file}, "refused the credentials", "Authorization Violation")
	}
	wantRefusals(t, cluster.Server{URL: b.address(), Creds: secretFile(t, []byte("SUAnonsense"))}, "cannot use the credentials")
}
