package profile

import (
	"bytes"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// section holds a savedProfile for each player that has any data, oldest first.
const section = "profiles"

type savedProfile struct {
	Player saved.ID
	// Current and Original are in the format of a store.
	Current    []byte
	Original   []byte `cbor:",omitempty"`
	IsOriginal bool   `cbor:",omitempty"`
}

// Save writes each profile as the next Commit would leave it.
func (s *System) Save(w *saved.Writer) {
	edits := s.uncommitted()
	var all []savedProfile
	for _, p := range s.byPlayer.OldestFirst(func(p *Profile) bool { return len(p.parts) > 0 }) {
		is := savedProfile{Player: w.Entity(p.player), Original: p.original, IsOriginal: p.isOriginal}
		records := map[string]Record{}
		for feature, held := range p.parts {
			record := held.record
			if edits[held] != nil && !bytes.Equal(edits[held], record.Data) {
				record.Data = edits[held]
				is.Original = nil
				is.IsOriginal = false
			}
			records[feature] = record
		}
		is.Current = Encode(records)
		all = append(all, is)
	}
	w.Put(section, all)
}

// Load is the inverse of Save, but leaves all data asleep until Upgrade.
func (s *System) Load(r *saved.Reader) {
	for _, player := range s.host.Players() {
		s.byPlayer.Put(player, &Profile{player: player})
	}
	for _, was := range saved.Get[[]savedProfile](r, section) {
		player := r.Entity(was.Player)
		records, err := Decode(was.Current)
		if !r.Require(err == nil && s.byPlayer.Has(player), "a player's profile is malformed") {
			return
		}
		p := profileOf(records)
		p.player = player
		p.original = was.Original
		p.isOriginal = was.IsOriginal
		s.byPlayer.Put(player, p)
	}
}

// A migration can refuse a swap, which no hook can. So a swap calls TryUpgrades and Upgrade itself.

func (s *System) Retire(def.Entity)         {}
func (s *System) Disown(def.Entity, string) {}
func (s *System) Adopt()                    {}
func (s *System) Refresh()                  {}
func (s *System) RefreshEntity(def.Entity)  {}

// Forget keeps of a player's profile only what Commit and TakeChanged still need.
func (s *System) Forget(e def.Entity) {
	p := s.byPlayer.Get(e)
	if p == nil {
		return
	}
	p.account = s.host.Account(e)
	for _, held := range p.parts {
		if !held.isEdited {
			held.data = nil
		}
	}
}

// Destroyed does nothing, since features have heard of a player's leaving before that.
func (s *System) Destroyed(def.Entity) {}

// Kept counts a feature's data. A player who is away counts only for its stored size, since a feature has no say in
// how many of those a world keeps.
func (s *System) Kept(account *work.Account, visit func(*plain.Table)) (bytes int64) {
	for p := range s.byPlayer.Values() {
		held := p.parts[account.Feature]
		if held == nil {
			continue
		}
		bytes += int64(len(held.record.Data))
		if held.isEdited || !s.host.IsAway(p.player) {
			visit(held.data)
		}
	}
	return bytes
}

// ClearRunaways does nothing, since a profile sets nothing off.
func (s *System) ClearRunaways(string) {}
