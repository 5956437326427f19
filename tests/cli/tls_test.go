package cli_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// newCertificate returns one for loopback that has signed itself, and its key, in PEM.
func newCertificate(t *testing.T, lasts time.Duration) (cert, key string) {
	t.Helper()
	p := process{t: t}
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	p.must(err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(lasts)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	p.must(err)
	keyBytes, err := x509.MarshalPKCS8PrivateKey(private)
	p.must(err)
	inPEM := func(kind string, data []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}))
	}
	return inPEM("CERTIFICATE", signed), inPEM("PRIVATE KEY", keyBytes)
}

// visitTrusting connects as a page of the server would, and fails unless the server has a certificate.
func (h *host) visitTrusting(cert string) *visitor {
	h.t.Helper()
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(cert))
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}}
	v := h.dialWith("wss", &websocket.DialOptions{HTTPClient: client, HTTPHeader: http.Header{"Origin": {"https://" + h.address}}})
	v.ask("hello", "version", 1)
	return v
}

func TestPlayersStayThroughTheRenewalOfACertificate(t *testing.T) {
	t.Parallel()
	oldCert, oldKey := newCertificate(t, time.Hour)
	newCert, newKey := newCertificate(t, time.Hour)
	files := map[string]string{"cert.pem": "\ufeff" + strings.ReplaceAll(oldCert, "\n", "\r\n"), "key.pem": oldKey}
	h := hostGame(t, files, "serve", "--tls-cert", "cert.pem", "--tls-key", "key.pem")
	if status, _ := h.get("/health"); status != http.StatusBadRequest || !strings.HasPrefix(h.recent[0], "https://") {
		t.Errorf("it printed %s, and answers plain HTTP with %d", h.recent[0], status)
	}
	ada := h.visitTrusting(oldCert)
	ada.ask("join", "name", "Ada")

	h.write("cert.pem", newCert)
	h.visitTrusting(oldCert)
	h.logs("the earlier certificate stays in use")
	h.write("new.pem", newKey)
	h.rename("new.pem", "key.pem")
	h.visitTrusting(newCert)
	ada.ticks(2)
}

func TestWrongCertificatesAreExplained(t *testing.T) {
	t.Parallel()
	cert, key := newCertificate(t, -time.Hour)
	_, otherKey := newCertificate(t, time.Hour)
	files := map[string]string{
		"cert": cert, "key": key, "other": otherKey, "both": key + cert, "empty": "",
		"locked": strings.ReplaceAll(key, "PRIVATE", "ENCRYPTED PRIVATE")[1:],
	}
	for _, c := range [][3]string{
		{"key", "cert", "are swapped"},
		{"cert", "other", "does not match"},
		{"cert", "none", "cannot read --tls-key none"},
		{"empty", "key", "has no certificate"},
		{"cert", "cert", "has no private key"},
		{"cert", "locked", "has a passphrase"},
	} {
		launch(t, files, "serve", "--addr", "0", "--tls-cert", c[0], "--tls-key", c[1]).fails(c[2])
	}
	hostGame(t, files, "play", "--tls-cert", "both", "--tls-key", "both").logs("expired on")
}
