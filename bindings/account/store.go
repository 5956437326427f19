// Package account says what a room needs of the place where accounts and their profiles outlast games.
//
// A host gives a room a [Store]. The runner has one on a file, and one on PostgreSQL that several servers can share.
package account

import (
	"context"
	"errors"
	"strings"
)

// Store keeps accounts for one server. A room calls it off its own goroutine, perhaps from several at once.
//
// An account is on one server at a time: that of the last Claim, until Release, or until that server has not called
// Renew for a while. An error that is not described here means that the store is down or full, and that the call may
// or may not have taken effect. So each call can be repeated.
type Store interface {
	// FindBySecret returns the account whose secret has a hash, or ErrUnknown.
	FindBySecret(ctx context.Context, secretHash string) (Record, error)
	// Read returns those of some accounts that exist, in any order, as they all were at one moment. It claims none.
	Read(ctx context.Context, ids []string) ([]Record, error)

	// Claim takes an account for this server, and makes it if there is none. A secretHash that is not empty replaces
	// the account's. If another server has it, nothing changes, and the error is ErrElsewhere.
	Claim(ctx context.Context, id, secretHash string) (Record, error)
	// Release lets other servers claim some accounts. It passes over those that this one does not have.
	Release(ctx context.Context, ids []string) error
	// Renew keeps this server's claims from lapsing, and returns the accounts that it still has. Call it every two seconds.
	Renew(ctx context.Context) (held []string, err error)

	// Write stores all of some changes durably, or none of them. Each raises its account's revision by one, and makes the
	// account if there is none. If another server has one of the accounts, or its revision is not the change's, the
	// error is a *StaleError. A change that this server has stored already, as when an answer was lost, is not stale.
	// The same bytes from another server are, since each may have traded one item away to a different player.
	Write(ctx context.Context, changes []Change) error
}

// Record is an account as a store has it.
type Record struct {
	ID string
	// SecretHash is empty for an account that no secret leads to.
	SecretHash string
	// Revision counts the writes of Profile, which is empty before the first.
	Revision uint64
	// Profile is what all features keep for the account, in a form that only the runtime reads.
	Profile []byte
}

// Change is a new profile for an account.
type Change struct {
	ID string
	// Revision is that of the profile that it replaces.
	Revision uint64
	Profile  []byte
}

// The errors of a store that works.
var (
	ErrUnknown   = errors.New("there is no such account")
	ErrElsewhere = errors.New("the account is on another server")
)

// StaleError is why a store has refused a write: these accounts have moved on, or are on another server.
type StaleError struct{ IDs []string }

func (e *StaleError) Error() string {
	return "another server has, or has changed, the accounts " + strings.Join(e.IDs, ", ")
}
