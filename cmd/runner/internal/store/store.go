// Package store keeps accounts and their profiles: in a [File] for one server, or in [Postgres] for any number of them.
//
// Both are an [account.Store]. docs/formats.md describes what they hold.
package store

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/account"
)

// IsPostgres reports whether a place is the URL of a database. Any other is a path.
func IsPostgres(place string) bool {
	return strings.HasPrefix(place, "postgres://") || strings.HasPrefix(place, "postgresql://")
}

// CheckPlace refuses what is neither a path nor a clear URL. Its error never quotes the place, which may hold a password.
func CheckPlace(place string) error {
	if IsPostgres(place) {
		_, err := parseURL(place)
		return err
	}
	lower := strings.ToLower(place)
	for _, sign := range []string{"://", "postgres:", "postgresql:", "host=", "dbname=", "password="} {
		if strings.Contains(lower, sign) {
			return errors.New("expected the path of a file, or a URL such as " + exampleURL)
		}
	}
	return nil
}

// stored is an account at the moment of a write.
type stored struct {
	account.Record
	// isElsewhere is set if another server has the account, and isOwnWrite if this one wrote its profile.
	isElsewhere, isOwnWrite bool
}

// has reports whether a change has been made already. Equal bytes from another server are not the same change: each
// server may have traded the same item away, to different players.
func (s stored) has(change account.Change) bool {
	return s.isOwnWrite && s.Revision == change.Revision+1 && bytes.Equal(s.Profile, change.Profile)
}

// stillToWrite returns the changes that a store lacks, or why it must refuse them all.
func stillToWrite(changes []account.Change, accounts map[string]stored) ([]account.Change, error) {
	var fresh []account.Change
	var stale []string
	for _, change := range changes {
		now := accounts[change.ID]
		switch {
		case now.has(change):
		case now.isElsewhere || now.Revision != change.Revision:
			stale = append(stale, change.ID)
		default:
			fresh = append(fresh, change)
		}
	}
	if len(stale) > 0 {
		return nil, &account.StaleError{IDs: stale}
	}
	return fresh, nil
}

// checkVersion refuses a format that this release does not know.
func checkVersion(found, known int) error {
	if found > known {
		return fmt.Errorf("its format is version %d, and this release reads up to %d; use a later runner", found, known)
	}
	if found < 1 {
		return fmt.Errorf("its format is version %d, which no release has written; restore a backup", found)
	}
	return nil
}
