package value

import (
	"github.com/lyrebird/lyrebird/bindings/internal/clone"
	"github.com/lyrebird/lyrebird/runtime/def"
	lua "github.com/yuin/gopher-lua"
)

// AddCopyRules says how a Bridge is copied. What it holds weakly is left out, and what the copy of the game still has
// enters itself again.
func AddCopyRules(r *clone.Rules) {
	clone.After(r, func(u *lua.LUserData) {
		if ref := RefOf(u); ref != nil {
			if e, isEntity := ref.Handle.(def.Entity); isEntity {
				ref.Bridge.keepEntity(e, u)
			}
		}
	})
	clone.After(r, func(l *liveTable) {
		if l.filledBy != "" {
			l.bridge.addLargeRoot(l.filledBy, l.table)
		}
	})
}
