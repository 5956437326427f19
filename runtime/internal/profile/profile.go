// Package profile keeps what features store for each player with define.profile, which outlasts the world.
//
// A feature edits a live table. At the end of each tick and command, the tables that were edited are encoded, and those
// bytes are all that the host, a save or an undo needs. So a profile that nobody edits costs nothing.
package profile

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Host is what the system needs to know of players.
type Host interface {
	Players() []def.Entity
	// Account returns that of a guest, or "" for a player whose profile is never stored.
	Account(player def.Entity) string
	IsAway(player def.Entity) bool
}

// System holds the profiles of one world's players.
type System struct {
	*kernel.Kernel
	host Host
	// layouts are those of the active features that define a profile, in the order of activation.
	layouts []layout
	// byPlayer has an entry for every player.
	byPlayer *kernel.EntityMap[*Profile]

	// edited holds the parts that may differ from their records, until Commit.
	edited []*part
	// spoiled holds the features whose edits Commit is to undo.
	spoiled []string
	// changed holds, by account, the profiles for the next call of TakeChanged.
	changed map[string]*Profile
}

// Profile is all that features keep for one player.
type Profile struct {
	player def.Entity
	// account is noted as the player goes, since its last edits are committed after that.
	account string
	parts   map[string]*part

	// original holds the bytes that came in, while isOriginal is set. Defaults that were filled in are no reason to store it again.
	original   []byte
	isOriginal bool
	// isMigrated is set if Read had to migrate some of it.
	isMigrated bool
}

// part is one feature's share of a profile.
type part struct {
	profile *Profile
	feature string
	// record is the data as it was last committed.
	record Record
	// data is nil while the feature is not active. It is otherwise the same table throughout, since scripts hold it.
	data     *plain.Table
	isEdited bool
}

// New returns a system without players.
func New(k *kernel.Kernel, host Host) *System {
	return &System{Kernel: k, host: host, byPlayer: kernel.NewEntityMap[*Profile](k)}
}

// IsUsed reports whether an active feature defines a profile.
func (s *System) IsUsed() bool { return len(s.layouts) > 0 }

// Read returns the profile of some stored bytes, in the form that the active features want. It changes nothing.
func (s *System) Read(stored []byte) (*Profile, error) {
	records, err := Decode(stored)
	if err != nil {
		const cure = "run the release that wrote it, or restore it from a backup"
		return nil, &def.Fault{Message: "the stored profile cannot be read: " + err.Error(), Hint: cure}
	}
	p := profileOf(records)
	for _, l := range s.layouts {
		next, fault := s.upgrade(l, p.parts[l.feature])
		if fault != nil {
			return nil, fault
		}
		p.put(l.feature, next)
		p.isMigrated = p.isMigrated || next.isMigrated
	}
	if !p.isMigrated && !bytes.Equal(p.Bytes(), stored) {
		p.original = bytes.Clone(stored)
		p.isOriginal = true
	}
	return p, nil
}

func profileOf(records map[string]Record) *Profile {
	p := &Profile{}
	for feature, record := range records {
		p.part(feature).record = record
	}
	return p
}

// part returns a feature's part, which it adds if there is none.
func (p *Profile) part(feature string) *part {
	if p.parts == nil {
		p.parts = map[string]*part{}
	}
	if p.parts[feature] == nil {
		p.parts[feature] = &part{profile: p, feature: feature}
	}
	return p.parts[feature]
}

// Bytes returns what a store is to hold of the profile, as it was last committed.
func (p *Profile) Bytes() []byte {
	if p.isOriginal {
		return bytes.Clone(p.original)
	}
	records := map[string]Record{}
	for feature, held := range p.parts {
		records[feature] = held.record
	}
	return Encode(records)
}

// Give makes a result of Read a player's profile. Scripts that hold the tables of an earlier one see the new data.
func (s *System) Give(player def.Entity, p *Profile) {
	if old := s.byPlayer.Get(player); old != nil {
		s.Commit()
		delete(s.changed, s.host.Account(player))
		for _, l := range s.layouts {
			held := old.parts[l.feature].data
			held.Replace(p.parts[l.feature].data)
			p.parts[l.feature].data = held
		}
	}
	p.player = player
	s.byPlayer.Put(player, p)
	if p.isMigrated {
		s.noteChange(p)
	}
}

// Of returns the profile of a player.
func (s *System) Of(player def.Entity) *Profile { return s.byPlayer.Get(player) }

// Data returns a feature's table for a player, to read.
func (s *System) Data(player def.Entity, feature string) (*plain.Table, error) {
	held := s.Of(player).parts[feature]
	if held == nil || held.data == nil {
		return nil, &def.Fault{
			Message: fmt.Sprintf("%s is not an active feature with a profile", feature),
			Hint:    "give it define.profile({ … })",
		}
	}
	return held.data, nil
}

// noteChange puts a profile down to be stored, if it is a guest's.
func (s *System) noteChange(p *Profile) {
	p.original = nil
	p.isOriginal = false
	account := cmp.Or(p.account, s.host.Account(p.player))
	if account == "" {
		return
	}
	if s.changed == nil {
		s.changed = map[string]*Profile{}
	}
	s.changed[account] = p
}

// TakeChanged returns, by account, the profiles that have changed since the last call.
func (s *System) TakeChanged() map[string]*Profile {
	changed := s.changed
	s.changed = nil
	return changed
}

// Hash adds the data that the active features have for an entity, if it is a player.
func (s *System) Hash(d *digest.Digest, e def.Entity) {
	if !s.IsUsed() || !s.byPlayer.Has(e) {
		return
	}
	parts := s.Of(e).parts
	for _, feature := range slices.Sorted(maps.Keys(parts)) {
		if data := parts[feature].data; data.Size() > 0 {
			d.String(feature)
			d.Value(data)
		}
	}
}
