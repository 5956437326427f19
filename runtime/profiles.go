package runtime

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/profile"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// HasProfiles reports whether an active feature defines a profile.
func (w *World) HasProfiles() bool { return w.profiles.IsUsed() }

// HearsOfLeaving reports whether an active feature listens for players who leave, so that a [SignOff] has a use.
func (w *World) HearsOfLeaving() bool { return len(w.abilities.Listeners.Leaves) > 0 }

// Profile returns all that features keep for a player, as a store is to hold it. Equal data gives equal bytes, and those
// that came with a command come out unchanged until the data changes. It fails within a tick.
func (w *World) Profile(player def.Entity) ([]byte, error) {
	if w.Busy() {
		return nil, errors.New("cannot take a profile from a callback; take it between two ticks")
	}
	if err := w.checkPlayer(player); err != nil {
		return nil, err
	}
	w.profiles.Commit()
	return w.profiles.Of(player).Bytes(), nil
}

// ProfileChange is the new profile of an account.
type ProfileChange struct {
	Account string
	Data    []byte
}

// ChangedProfiles returns the profiles of guests that have changed since they came in or were loaded, or since the last
// call, with the last of those who have left. They are sorted by account, and are to be stored all or none.
// Its cost does not grow with those that have not changed. Within a tick it returns none.
func (w *World) ChangedProfiles() (changes []ProfileChange) {
	if w.Busy() {
		return nil
	}
	w.profiles.Commit()
	changed := w.profiles.TakeChanged()
	for _, account := range slices.Sorted(maps.Keys(changed)) {
		changes = append(changes, ProfileChange{Account: account, Data: changed[account].Bytes()})
	}
	return changes
}

// SetRevision notes the revision that a store has given a guest's profile, for [Info] and for saves. Scripts, hashes and
// checksums do not see it, so it is not recorded. It passes over any other entity, and one that is gone.
func (w *World) SetRevision(player def.Entity, revision uint64) {
	if p := w.entities.Get(player); p != nil && p.Guest != nil {
		p.Guest.Revision = revision
	}
}

// ProfileData returns what an active feature keeps for a player. To change it, use [World.EditProfile].
func (w *World) ProfileData(player def.Entity, feature string) (*plain.Table, error) {
	if err := w.checkPlayer(player); err != nil {
		return nil, err
	}
	return w.profiles.Data(player, feature)
}

// EditProfile is [World.ProfileData] for a change, which must be made before this tick or command ends. If the table then
// holds a handle or a cycle, or takes more than 256 KiB, that is a fault, and all the feature's edits of the tick are undone.
func (w *World) EditProfile(player def.Entity, feature string) (*plain.Table, error) {
	if _, err := w.mutablePlayer(player); err != nil {
		return nil, err
	}
	return w.profiles.Edit(player, feature)
}

// UndoProfileEdits has all of a feature's edits of this tick or command undone as that ends. It is for a change of
// several profiles that has failed half way.
func (w *World) UndoProfileEdits(feature string) {
	if !w.Cosmetic() {
		w.profiles.Spoil(feature)
	}
}

// ProfilePart is one feature's data in a profile, with the version of its layout.
type ProfilePart struct {
	Version int
	Data    *plain.Table
}

// EncodeProfile returns the bytes of a profile with some features' data, for a test or a tool.
func EncodeProfile(parts map[string]ProfilePart) ([]byte, error) {
	records := map[string]profile.Record{}
	for _, feature := range slices.Sorted(maps.Keys(parts)) {
		part := parts[feature]
		if part.Version < 0 {
			return nil, fmt.Errorf("%s: the version is negative", feature)
		}
		data, err := profile.EncodeTable(part.Data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", feature, err)
		}
		records[feature] = profile.Record{Version: uint64(part.Version), Data: data}
	}
	return profile.Encode(records), nil
}

// DecodeProfile returns, by feature, the data in the bytes of a profile.
func DecodeProfile(stored []byte) (map[string]ProfilePart, error) {
	records, err := profile.Decode(stored)
	if err != nil {
		return nil, fmt.Errorf("cannot read the profile: %w", err)
	}
	parts := map[string]ProfilePart{}
	for _, feature := range slices.Sorted(maps.Keys(records)) {
		data, _, err := records[feature].Tables()
		if err != nil {
			return nil, fmt.Errorf("cannot read the profile of %s: %w", feature, err)
		}
		parts[feature] = ProfilePart{Version: int(records[feature].Version), Data: data}
	}
	return parts, nil
}

// These make a host a [profile.Host].

func (h host) Players() []def.Entity { return h.w.Players() }

func (h host) Account(player def.Entity) string {
	if p := h.w.entities.Get(player); p != nil && p.Guest != nil {
		return p.Guest.Account
	}
	return ""
}

func (h host) IsAway(player def.Entity) bool { return h.w.entities.Get(player).IsAway() }
