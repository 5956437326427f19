package cluster

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
)

// Server says how to reach NATS. No message repeats its secrets.
type Server struct {
	// URL may list several servers, with commas.
	URL                   string
	User, Password, Token string
	// These name files.
	Creds, NKey, Cert, Key, CA string
	// Wait is how long to do without a server, or without workers. Zero is for ever.
	Wait time.Duration
}

// Check finds a URL that is malformed.
func (s Server) Check() error {
	hasSecret := strings.Contains(s.URL, "@")
	for i, address := range strings.Split(s.URL, ",") {
		address = strings.TrimSpace(address)
		if !strings.Contains(address, "://") {
			address = "nats://" + address
		}
		// A bare comma or slash in a secret would make a part of it pass for a host. Then an address that ought to have
		// a user has none.
		needsUser := strings.Contains(address, "@") || (hasSecret && i == 0)
		u, err := url.Parse(address)
		if err != nil || u.Hostname() == "" || (needsUser && u.User == nil) {
			return errors.New("expected a URL such as nats://HOST:4222 or nats://USER:PASSWORD@HOST:4222, " +
				"with any , / ? # or % in a password percent-encoded")
		}
		switch u.Scheme {
		case "nats", "tls", "ws", "wss":
		default:
			return errors.New("expected a URL that begins with nats://, tls://, ws:// or wss://")
		}
	}
	return nil
}

// String names the server without its credentials.
func (s Server) String() string {
	var hosts []string
	for address := range strings.SplitSeq(s.URL, ",") {
		hosts = append(hosts, strings.TrimSpace(address[strings.LastIndex(address, "@")+1:]))
	}
	return "the NATS server at " + strings.Join(hosts, ", ")
}

// checkFiles fails if a file of credentials is missing.
func (s Server) checkFiles() error {
	files := []struct{ flag, path string }{
		{"creds", s.Creds},
		{"nkey", s.NKey},
		{"tlscert", s.Cert},
		{"tlskey", s.Key},
		{"tlsca", s.CA},
	}
	for _, file := range files {
		if file.path == "" {
			continue
		}
		if _, err := os.Stat(file.path); err != nil {
			// The path is left out, as it may be the secret itself, given by mistake.
			return fmt.Errorf("cannot read the file of --%s: %w; give the path of a file", file.flag, errors.Unwrap(err))
		}
	}
	return nil
}

// credentials returns the options that log in. It tries them out, so that a bad file fails at once and is not waited on
// as an outage would be.
func (s Server) credentials() (options []nats.Option, err error) {
	if err := s.checkFiles(); err != nil {
		return nil, err
	}
	if (s.Cert == "") != (s.Key == "") {
		return nil, errors.New("a certificate needs its key; give both --tlscert and --tlskey")
	}
	options = []nats.Option{nats.UserInfo(s.User, s.Password)}
	if s.Token != "" && !strings.Contains(s.URL, "@") {
		options = append(options, nats.Token(s.Token))
	}
	if s.Creds != "" {
		options = append(options, nats.UserCredentials(s.Creds))
	}
	if s.NKey != "" {
		option, err := nats.NkeyOptionFromSeed(s.NKey)
		if err != nil {
			return nil, fmt.Errorf("cannot use the file of --nkey: %w; give one that holds a user's seed", err)
		}
		options = append(options, option)
	}
	if s.Cert != "" {
		options = append(options, nats.ClientCert(s.Cert, s.Key))
	}
	if s.CA != "" {
		options = append(options, nats.RootCAs(s.CA))
	}
	var trial nats.Options
	for _, option := range options {
		if err := option(&trial); err != nil {
			return nil, fmt.Errorf("cannot use the credentials: %w; check the files of --creds, --tlscert, --tlskey and --tlsca", err)
		}
	}
	if err := trySigning(trial); err != nil {
		return nil, fmt.Errorf("cannot use the credentials: %w; give --creds a file with a user's JWT and seed", err)
	}
	return options, nil
}

// trySigning finds a credentials file that has no seed. Connecting would report that as it does an outage.
func trySigning(options nats.Options) error {
	if options.UserJWT == nil {
		return nil
	}
	token, err := options.UserJWT()
	if err == nil && token != "" {
		_, err = options.SignatureCB([]byte("trial"))
	}
	return err
}

// patience returns the end of a message about waiting, which says for how long.
func (s Server) patience() string {
	if s.Wait == 0 {
		return "with no limit"
	}
	return fmt.Sprintf("for up to %v (--wait)", s.Wait)
}

func (s Server) waitedOut(since time.Time) bool { return s.Wait > 0 && time.Since(since) >= s.Wait }

// refusal explains an error that waiting will not cure, and is nil for any other.
func (s Server) refusal(err error) error {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	// The client library has no values for most of these errors, so only their words tell.
	text := strings.ToLower(err.Error())
	says := func(words string) bool { return strings.Contains(text, words) }
	switch {
	case says("authorization") || says("authentication") || errors.Is(err, nats.ErrNkeysNotSupported):
		return fmt.Errorf("%v refused the credentials: %w; give a user and password or a token in the URL, or --creds or --nkey", s, err)
	case untrusted || errors.Is(err, nats.ErrSecureConnWanted) || says("tls: ") || says("tls error"):
		return fmt.Errorf("cannot set up TLS with %v: %w; check --tlsca, --tlscert and --tlskey", s, err)
	case errors.Is(err, nats.ErrNkeyAndUser) || says("nkey") || says("jwt"):
		return fmt.Errorf("cannot use the credentials: %w; give one of --creds and --nkey, with a file of that kind", err)
	}
	return nil
}
