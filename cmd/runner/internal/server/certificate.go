package server

import (
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// certificate is the pair of files of --tls-cert and --tls-key. It reads them again when they change, as at a renewal.
type certificate struct {
	certPath, keyPath string
	// warn may be called from any goroutine.
	warn func(error)

	mutex   sync.Mutex
	current *tls.Certificate
	// certFile and keyFile are the files as they were when current was read.
	certFile, keyFile fs.FileInfo
	// problem is why the files could not be read the last time, which is said only once.
	problem string
}

// newTLSConfig fails unless the files can be used now.
func newTLSConfig(certPath, keyPath string, warn func(error)) (*tls.Config, error) {
	c := &certificate{certPath: certPath, keyPath: keyPath, warn: warn}
	if err := c.refresh(); err != nil {
		return nil, err
	}
	// A WebSocket begins as HTTP/1.1.
	return &tls.Config{GetCertificate: c.get, NextProtos: []string{"http/1.1"}}, nil
}

// get keeps to the last good pair while the files are no pair, as between the two writes of a renewal.
func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	err := c.refresh()
	if err == nil {
		c.problem = ""
	} else if err.Error() != c.problem {
		c.problem = err.Error()
		c.warn(fmt.Errorf("the earlier certificate stays in use: %w", err))
	}
	return c.current, nil
}

func (c *certificate) refresh() error {
	certFile, _ := os.Stat(c.certPath) // reading it gives the error
	keyFile, _ := os.Stat(c.keyPath)
	if isUnchanged(c.certFile, certFile) && isUnchanged(c.keyFile, keyFile) {
		return nil
	}
	pair, err := c.read()
	if err != nil {
		return err
	}
	c.current = &pair
	c.certFile = certFile
	c.keyFile = keyFile
	if end := pair.Leaf.NotAfter; end.Before(time.Now()) {
		c.warn(fmt.Errorf("the certificate %s expired on %s, so clients will refuse it; renew it", c.certPath, end.Format(time.DateOnly)))
	}
	return nil
}

func isUnchanged(before, now fs.FileInfo) bool {
	return before != nil && now != nil && os.SameFile(before, now) && before.ModTime().Equal(now.ModTime()) && before.Size() == now.Size()
}

func (c *certificate) read() (none tls.Certificate, err error) {
	cert, err := readPEM("--tls-cert", c.certPath)
	if err != nil {
		return none, err
	}
	key, err := readPEM("--tls-key", c.keyPath)
	if err != nil {
		return none, err
	}
	pair, err := tls.X509KeyPair(cert, key)
	if err == nil {
		return pair, nil
	}

	const certMark, keyMark = "BEGIN CERTIFICATE-", "PRIVATE KEY-"
	has := func(file []byte, mark string) bool { return bytes.Contains(file, []byte(mark)) }
	switch {
	case !has(cert, certMark) && has(cert, keyMark) && has(key, certMark):
		return none, fmt.Errorf("--tls-cert and --tls-key are swapped: %s is the key, and %s is the certificate", c.certPath, c.keyPath)
	case !has(cert, certMark):
		return none, fmt.Errorf("--tls-cert %s has no certificate; give a PEM file with a line BEGIN CERTIFICATE", c.certPath)
	case !has(key, keyMark):
		return none, fmt.Errorf("--tls-key %s has no private key; give a PEM file with a line BEGIN PRIVATE KEY", c.keyPath)
	case has(key, "ENCRYPTED"):
		return none, fmt.Errorf("--tls-key %s has a passphrase; write a copy without one, with openssl pkey", c.keyPath)
	}
	const why = "cannot use --tls-cert %s with --tls-key %s: %w; give the server's certificate, first in its file, and the key made for it"
	return none, fmt.Errorf(why, c.certPath, c.keyPath, err)
}

// readPEM drops a byte order mark, and reads UTF-16, as Windows' tools write them.
func readPEM(flag, path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s %s: %w", flag, path, errors.Unwrap(err))
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return data, err
}
