package room_test

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"sync"

	"github.com/lyrebird/lyrebird/bindings/account"
)

// database is the accounts that the stores of several servers share.
type database struct {
	mutex   sync.Mutex
	records map[string]account.Record
	holders map[string]*store
	writers map[string]*store
	// afterWrite, if set, is called under the mutex.
	afterWrite func()
}

func newDatabase() *database {
	return &database{records: map[string]account.Record{}, holders: map[string]*store{}, writers: map[string]*store{}}
}

func (d *database) record(id string) account.Record {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.records[id]
}

func (d *database) claims() int {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return len(d.holders)
}

// health is how a store treats calls.
type health int

const (
	working health = iota
	down
	// full fails only writes, and deaf carries out each call, and loses its answer.
	full
	deaf
)

// store is one server's way to a database.
type store struct {
	*database
	health health
	calls  int
	// stall holds up each call while it is locked.
	stall sync.RWMutex
}

var errOutage = errors.New("connection refused")

func (s *store) become(h health) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.health = h
}

func (s *store) countCalls() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.calls
}

// lapse ends the server's claims, as when it has not renewed them.
func (s *store) lapse() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	maps.DeleteFunc(s.holders, func(_ string, holder *store) bool { return holder == s })
}

func (s *store) do(work func() error) error {
	s.stall.RLock()
	defer s.stall.RUnlock()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.calls++
	if s.health == down {
		return errOutage
	}
	err := work()
	if s.health == deaf {
		return errOutage
	}
	return err
}

func (s *store) isElsewhere(id string) bool { return s.holders[id] != nil && s.holders[id] != s }

func (s *store) FindBySecret(_ context.Context, hash string) (found account.Record, err error) {
	err = s.do(func() error {
		for _, record := range s.records {
			if record.SecretHash == hash {
				found = record
				return nil
			}
		}
		return account.ErrUnknown
	})
	return found, err
}

func (s *store) Read(_ context.Context, ids []string) (found []account.Record, err error) {
	err = s.do(func() error {
		for _, id := range ids {
			if record, ok := s.records[id]; ok {
				found = append(found, record)
			}
		}
		return nil
	})
	return found, err
}

func (s *store) Claim(_ context.Context, id, hash string) (record account.Record, err error) {
	err = s.do(func() error {
		if s.isElsewhere(id) {
			return account.ErrElsewhere
		}
		record = s.records[id]
		record.ID = id
		if hash != "" {
			record.SecretHash = hash
		}
		s.records[id] = record
		s.holders[id] = s
		return nil
	})
	return record, err
}

func (s *store) Release(_ context.Context, ids []string) error {
	return s.do(func() error {
		for _, id := range ids {
			if s.holders[id] == s {
				delete(s.holders, id)
			}
		}
		return nil
	})
}

func (s *store) Renew(context.Context) (held []string, err error) {
	err = s.do(func() error {
		for id, holder := range s.holders {
			if holder == s {
				held = append(held, id)
			}
		}
		return nil
	})
	return held, err
}

func (s *store) Write(_ context.Context, changes []account.Change) error {
	return s.do(func() error {
		if s.health == full {
			return errors.New("no space left on device")
		}
		var stale []string
		for _, c := range changes {
			record := s.records[c.ID]
			isStored := s.writers[c.ID] == s && record.Revision == c.Revision+1 && bytes.Equal(record.Profile, c.Profile)
			if !isStored && (record.Revision != c.Revision || s.isElsewhere(c.ID)) {
				stale = append(stale, c.ID)
			}
		}
		if stale != nil {
			return &account.StaleError{IDs: stale}
		}
		for _, c := range changes {
			s.records[c.ID] = account.Record{ID: c.ID, SecretHash: s.records[c.ID].SecretHash, Revision: c.Revision + 1, Profile: c.Profile}
			s.writers[c.ID] = s
		}
		if s.afterWrite != nil {
			s.afterWrite()
		}
		return nil
	})
}
