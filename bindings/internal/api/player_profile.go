package api

import (
	"cmp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// playerProfiles lists a player's members for what outlasts a game.
func playerProfiles() []*Member {
	return []*Member{
		Function("profile(feature?: string): table",
			"This feature's live data for a player, or a pawn's, from `define.profile`. Specs and the console may name a feature.",
			func(c Call) int {
				key := profileKey{player: c.self(), feature: c.Namespace}
				if c.given(1) {
					key.feature = c.Text(1)
				}
				if key.feature != c.Namespace && !c.Spec && !c.Console {
					sandbox.Raise(c.L, "%s: a profile is its feature's own; ask %s through its exports", c.member.label, key.feature)
				}
				if last := c.Host.specProfiles[key]; last != nil && c.Spec && !c.world().Exists(key.player) {
					return c.Return(c.Host.Bridge.Fresh(last))
				}

				key.player = cmp.Or(c.info().Player, key.player)
				data, err := c.world().ProfileData(key.player, key.feature)
				c.check(err)
				return c.Return(c.Host.Bridge.LiveKept(data, "profile", func() value.Keeper { return &key }))
			}),
	}
}

// profileKey names one feature's data for one player. It is the [value.Keeper] of that.
type profileKey struct {
	player  def.Entity
	feature string
}

// Writing tells the world of the edit.
func (k *profileKey) Writing(L *lua.LState) {
	_, err := Of(L).worldFor(L, "a profile").EditProfile(k.player, k.feature)
	if err != nil {
		sandbox.Raise(L, "cannot change the profile: %s", err)
	}
}

// refusedEdit is a write that a feature's profile could not take, with its error.
type refusedEdit struct{ feature, message string }

// Refuse notes the error, so that undoIfRefused knows it.
func (k *profileKey) Refuse(L *lua.LState, message string) {
	Of(L).refusedEdit = &refusedEdit{feature: k.feature, message: message}
	sandbox.Raise(L, "%s", message)
}

// undoIfRefused has the feature's edits of profiles undone, if a callback has ended since one of them was refused. That may
// have been half way through a trade. A script that catches the error sees to that itself.
func (s *Script) undoIfRefused(f *def.Fault) {
	refused := s.refusedEdit
	if refused == nil || !strings.HasSuffix(f.Message, refused.message) {
		return
	}
	s.refusedEdit = nil
	s.Host.World.UndoProfileEdits(refused.feature)
	f.Hint = "this tick's changes to the profiles of " + refused.feature + " are undone"
}
