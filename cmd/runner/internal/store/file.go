package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"

	"go.etcd.io/bbolt"

	"github.com/lyrebird/lyrebird/bindings/account"
)

// File is a store in a file of bbolt's. It leaves the file alone until a call needs it, and makes it only to write.
// From then on the file is locked, so no other server has any of its accounts, and claims are kept in memory.
type File struct {
	path string

	// opening guards db, opened and isClosed.
	opening sync.Mutex
	db      *bbolt.DB
	// opened is the file that db has, to which the path may no longer lead.
	opened   fs.FileInfo
	isClosed bool

	// claiming guards claimed.
	claiming sync.Mutex
	claimed  map[string]bool
}

// NewFile returns the store at a path.
func NewFile(path string) *File { return &File{path: path, claimed: map[string]bool{}} }

// Open finds out now whether the file can be used, if it exists.
func (f *File) Open() error { return f.view(func(accounts) error { return nil }) }

// Create is Open, but makes the file if there is none.
func (f *File) Create() error {
	_, err := f.database(true)
	return f.explain(err)
}

// Close waits for the calls that have begun, and unlocks the file.
func (f *File) Close() {
	f.opening.Lock()
	defer f.opening.Unlock()
	f.isClosed = true
	if f.db != nil {
		_ = f.db.Close() // every write has been synced
	}
}

// FindBySecret is that of [account.Store].
func (f *File) FindBySecret(_ context.Context, secretHash string) (account.Record, error) {
	var record account.Record
	var exists bool
	err := f.view(func(a accounts) (err error) {
		record, exists, err = a.findBySecret(secretHash)
		return err
	})
	if err == nil && !exists {
		return record, account.ErrUnknown
	}
	return record, err
}

// Read is that of [account.Store].
func (f *File) Read(_ context.Context, ids []string) ([]account.Record, error) {
	var records []account.Record
	err := f.view(func(a accounts) error {
		for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
			record, exists, err := a.get(id)
			if err != nil {
				return err
			}
			if exists {
				records = append(records, record)
			}
		}
		return nil
	})
	return records, err
}

// Claim is that of [account.Store].
func (f *File) Claim(_ context.Context, id, secretHash string) (account.Record, error) {
	var record account.Record
	err := f.update(func(a accounts) (err error) {
		record, _, err = a.get(id)
		if err != nil {
			return err
		}
		if secretHash != "" {
			if err := a.setSecret(&record, secretHash); err != nil {
				return err
			}
		}
		return a.put(record)
	})
	if err != nil {
		return account.Record{}, err
	}
	f.claiming.Lock()
	defer f.claiming.Unlock()
	f.claimed[id] = true
	return record, nil
}

// Release is that of [account.Store].
func (f *File) Release(_ context.Context, ids []string) error {
	f.claiming.Lock()
	defer f.claiming.Unlock()
	for _, id := range ids {
		delete(f.claimed, id)
	}
	return nil
}

// Renew is that of [account.Store].
func (f *File) Renew(context.Context) (held []string, err error) {
	f.claiming.Lock()
	defer f.claiming.Unlock()
	return slices.Collect(maps.Keys(f.claimed)), nil
}

// Write is that of [account.Store].
func (f *File) Write(_ context.Context, changes []account.Change) error {
	if len(changes) == 0 {
		return nil
	}
	return f.update(func(a accounts) error {
		before := map[string]stored{}
		for _, change := range changes {
			record, _, err := a.get(change.ID)
			if err != nil {
				return err
			}
			before[change.ID] = stored{Record: record, isOwnWrite: true}
		}
		fresh, err := stillToWrite(changes, before)
		if err != nil {
			return err
		}
		for _, change := range fresh {
			record := before[change.ID].Record
			record.Revision++
			record.Profile = change.Profile
			if err := a.put(record); err != nil {
				return err
			}
		}
		return nil
	})
}

// view reads in one transaction. It does not call read if there is no file.
func (f *File) view(read func(accounts) error) error {
	db, err := f.database(false)
	if db != nil {
		err = catchDamage(func() error {
			return db.View(func(tx *bbolt.Tx) error { return read(accountsOf(tx)) })
		})
	}
	return f.explain(err)
}

// update writes in one transaction, which is on the disk when it returns nil.
func (f *File) update(write func(accounts) error) error {
	db, err := f.database(true)
	if db != nil {
		err = catchDamage(func() error {
			return db.Update(func(tx *bbolt.Tx) error { return write(accountsOf(tx)) })
		})
	}
	return f.explain(err)
}

// database opens the file unless it is open. It returns nil if there is none, and none is to be made.
func (f *File) database(create bool) (*bbolt.DB, error) {
	f.opening.Lock()
	defer f.opening.Unlock()
	if f.isClosed {
		return nil, errors.New("it has been closed")
	}
	info, err := os.Stat(f.path)
	if f.db != nil {
		// What went into a file that has lost its name would be gone at the next start.
		if err != nil || !os.SameFile(info, f.opened) {
			return nil, errors.New("it was moved, deleted or replaced while in use; put it back, or start the server again")
		}
		return f.db, nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		if !create {
			return nil, nil
		}
		if err := createFile(f.path); err != nil {
			return nil, err
		}
		info, err = os.Stat(f.path)
	}
	if err != nil {
		return nil, err
	}
	f.opened = info
	f.db, err = openFile(f.path)
	return f.db, err
}

// explain names the file, once, in an error that is not part of a working store's answers.
func (f *File) explain(err error) error {
	if _, isStale := errors.AsType[*account.StaleError](err); isStale || err == nil {
		return err
	}
	return fmt.Errorf("cannot use the profile store %s: %w", f.path, withoutPath(err))
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
