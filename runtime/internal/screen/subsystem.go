package screen

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

const section = "screens"

type savedShowing struct {
	Player  saved.ID
	Screen  string
	Props   saved.Ref `cbor:",omitempty"`
	Feature string    `cbor:",omitempty"`
}

// Save writes the screens that have been shown. Those that actions keep open follow from the features.
func (s *System) Save(w *saved.Writer) {
	var all []savedShowing
	for e := range w.EachEntity() {
		for _, shown := range s.shown.Get(e) {
			all = append(all, savedShowing{Player: w.Entity(e), Screen: shown.slot.ID, Props: w.Table(shown.props), Feature: shown.feature})
		}
	}
	w.Put(section, all)
}

// Load is the inverse of Save.
func (s *System) Load(r *saved.Reader) {
	for _, was := range saved.Get[[]savedShowing](r, section) {
		player := r.Entity(was.Player)
		shown := showing{slot: s.table.Slot(was.Screen), props: r.Table(was.Props), feature: was.Feature}
		r.Require(indexOf(s.shown.Get(player), shown.slot) < 0, "a player has a screen open twice")
		s.shown.Put(player, append(s.shown.Get(player), shown))
	}
}

// Hash adds the screens that an entity has been shown, and nothing if there are none.
func (s *System) Hash(d *digest.Digest, e def.Entity) {
	for _, shown := range s.shown.Get(e) {
		d.String("screen", shown.slot.ID)
		if shown.props != nil {
			d.Value(shown.props)
		}
	}
}

// Retire closes the screens of the features that are turned off. One that a reload or a load takes away lies dormant.
func (s *System) Retire(e def.Entity) {
	if !s.Swap.Restores {
		s.drop(e, func(shown showing) bool { return shown.slot.Current != nil && !shown.slot.IsStaged() })
	}
}

// Disown closes the screens that a feature has shown, since nothing else would close those that are not modal.
func (s *System) Disown(e def.Entity, feature string) {
	s.drop(e, func(shown showing) bool { return shown.feature == feature })
}

// A showing points at its slot, so it has nothing to move.

func (s *System) Adopt()                   {}
func (s *System) Refresh()                 {}
func (s *System) RefreshEntity(def.Entity) {}

// Screens go with their player unheard, and a player has each at most once, so there are never too many.

func (s *System) Forget(def.Entity)    {}
func (s *System) Destroyed(def.Entity) {}
func (s *System) ClearRunaways(string) {}

// Kept counts the screens that a feature has shown.
func (s *System) Kept(account *work.Account, visit func(*plain.Table)) (bytes int64) {
	for list := range s.shown.Values() {
		for _, shown := range list {
			if shown.feature == account.Feature {
				bytes += work.ScreenBytes
				visit(shown.props)
			}
		}
	}
	return bytes
}
