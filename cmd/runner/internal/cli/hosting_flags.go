package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/credential"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/outfile"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/server"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/store"
)

// hostingFlags are for a server that others rely on: who its players are, where they are kept, TLS and metrics.
type hostingFlags struct {
	Auth    room.Auth `enum:"name,secret,jwt" default:"name" placeholder:"WAY" help:"What a returning player is known by: name, secret or jwt (name)."`
	AuthKey string    `placeholder:"FILE" help:"The key that checks the tokens of --auth jwt."`

	ProfileStore  *string `placeholder:"PATH|URL" help:"Keep profiles in this file, or at postgres://USER@HOST/DATABASE (profiles.db)."`
	ProfileBackup string  `placeholder:"FILE" help:"Keep a whole copy of the file of profiles here, at most a minute old."`

	TLSCert string `name:"tls-cert" placeholder:"FILE" help:"Serve https and wss with this PEM certificate. A renewed one needs no restart."`
	TLSKey  string `name:"tls-key" placeholder:"FILE" help:"The private key of --tls-cert."`

	MetricsAddr address `placeholder:"HOST:PORT" help:"Serve metrics for Prometheus at /metrics on this address."`
}

// check refuses flags that do not go together. The paths are those of the server's other files, and may be empty.
func (f *hostingFlags) check(paths ...string) error {
	switch {
	case f.Auth == room.AuthJWT && f.AuthKey == "":
		return errors.New("--auth jwt needs the key that checks its tokens; add --auth-key FILE")
	case f.Auth != room.AuthJWT && f.AuthKey != "":
		return fmt.Errorf("--auth %s checks no tokens, so --auth-key would do nothing; give --auth jwt", f.Auth)
	case f.TLSCert != "" && f.TLSKey == "":
		return errors.New("--tls-cert needs its private key; add --tls-key FILE")
	case f.TLSKey != "" && f.TLSCert == "":
		return errors.New("--tls-key needs its certificate; add --tls-cert FILE")
	case f.ProfileStore != nil && *f.ProfileStore == "":
		// A variable that is not set must not lead a server away from its database.
		return errors.New("--profile-store is empty; give a path or a postgres:// URL")
	}
	return f.checkStore(paths)
}

func (f *hostingFlags) checkStore(paths []string) error {
	place := cmp.Or(f.store(), server.DefaultProfileStore)
	if err := store.CheckPlace(place); err != nil {
		return fmt.Errorf("--profile-store: %w", err)
	}
	if store.IsPostgres(f.ProfileBackup) || (store.IsPostgres(place) && f.ProfileBackup != "") {
		return errors.New("--profile-backup copies a file to a file; back up PostgreSQL with pg_dump")
	}
	if outfile.Same(place, f.ProfileBackup) {
		return errors.New("the profile store cannot be its own backup; give --profile-backup another name")
	}
	for _, path := range paths {
		if outfile.Same(place, path) || outfile.Same(f.ProfileBackup, path) {
			return fmt.Errorf("profiles cannot share %s with a save or a recording; give one of them another name", path)
		}
	}
	return nil
}

// store returns the value of --profile-store, or nothing.
func (f *hostingFlags) store() string {
	if f.ProfileStore == nil {
		return ""
	}
	return *f.ProfileStore
}

// apply puts the flags in a config, and reads the key.
func (f *hostingFlags) apply(config *server.Config) error {
	config.Auth = f.Auth
	config.ProfileStore = f.store()
	config.ProfileBackup = f.ProfileBackup
	config.TLSCert = f.TLSCert
	config.TLSKey = f.TLSKey
	config.MetricsAddr = string(f.MetricsAddr)
	if f.AuthKey == "" {
		return nil
	}
	verifier, err := credential.Open(f.AuthKey)
	if err != nil {
		return err
	}
	config.Verify = verifier.Verify
	config.Log.Info("players join with tokens that are signed with %s", verifier.Algorithm())
	return nil
}
