package account

import (
	"container/list"
	"context"
	"sync"
)

// NewMemory returns a store for one room, which keeps the 10,000 accounts that were last used for as long as the process runs.
func NewMemory() Store { return newMemory(10_000) }

// memory is that store. Past its bound it forgets the unclaimed account that has gone unused
// longest. It has one server, and never fails, so no write to it is stale.
type memory struct {
	mutex sync.Mutex
	bound int
	// unclaimed lists the IDs of those, the one that was used last at the back.
	unclaimed list.List
	byID      map[string]*remembered
	bySecret  map[string]*remembered
}

type remembered struct {
	Record
	// place is in the list of the unclaimed, or nil.
	place *list.Element
}

func newMemory(bound int) *memory {
	return &memory{bound: bound, byID: map[string]*remembered{}, bySecret: map[string]*remembered{}}
}

func (m *memory) FindBySecret(_ context.Context, secretHash string) (Record, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if a := m.bySecret[secretHash]; a != nil {
		return a.Record, nil
	}
	return Record{}, ErrUnknown
}

func (m *memory) Read(_ context.Context, ids []string) (records []Record, err error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, id := range ids {
		if a := m.byID[id]; a != nil {
			records = append(records, a.Record)
		}
	}
	return records, nil
}

func (m *memory) Claim(_ context.Context, id, secretHash string) (Record, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	a := m.findOrMake(id)
	if a.place != nil {
		m.unclaimed.Remove(a.place)
		a.place = nil
	}
	if secretHash != "" {
		delete(m.bySecret, a.SecretHash)
		a.SecretHash = secretHash
		m.bySecret[secretHash] = a
	}
	return a.Record, nil
}

func (m *memory) Release(_ context.Context, ids []string) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, id := range ids {
		if a := m.byID[id]; a != nil && a.place == nil {
			a.place = m.unclaimed.PushBack(id)
		}
	}
	return nil
}

func (m *memory) Renew(context.Context) (held []string, err error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for id, a := range m.byID {
		if a.place == nil {
			held = append(held, id)
		}
	}
	return held, nil
}

func (m *memory) Write(_ context.Context, changes []Change) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, c := range changes {
		a := m.findOrMake(c.ID)
		a.Revision = c.Revision + 1
		a.Profile = c.Profile
	}
	return nil
}

func (m *memory) findOrMake(id string) *remembered {
	if a := m.byID[id]; a != nil {
		return a
	}
	for len(m.byID) >= m.bound && m.unclaimed.Len() > 0 {
		oldest := m.byID[m.unclaimed.Remove(m.unclaimed.Front()).(string)]
		delete(m.byID, oldest.ID)
		delete(m.bySecret, oldest.SecretHash)
	}
	m.byID[id] = &remembered{Record: Record{ID: id}, place: m.unclaimed.PushBack(id)}
	return m.byID[id]
}
