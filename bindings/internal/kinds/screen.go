package kinds

import (
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

var screenKind = newKind("screen", "A function from the game to a tree of nodes, which a player's client draws.",
	screen, func(f *def.Feature) *[]*def.Screen { return &f.Screens })

var screenSlot = words("top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right")

var render = callback("fun(player: lyrebird.Entity, props: table): lyrebird.ScreenNode|false", Script.Render)

var screen = record("Screen", func(s *def.Screen) []entry {
	return []entry{
		field("title", text, &s.Title, ""),
		field("modal", boolean, &s.Modal, "Frees the pointer, and Escape closes it. It is true unless there is a `slot`."),
		field("slot", screenSlot, &s.Slot, "Where one that is not modal is drawn."),
		custom("render", render.Type, s, storeRender, "Returns the tree, or `false` while there is nothing to draw. It is pure.").required(),
		field("on_close", callback("fun(player: lyrebird.Entity)", Script.OnEntity), &s.OnClose, "Runs once the player has closed it."),
	}
}).then(func(s *def.Screen, n *schema.Node) {
	if n != nil && n.Get("modal") == nil {
		s.Modal = s.Slot == ""
	}
})

func storeRender(s *def.Screen, n *schema.Node) {
	s.Render = render.Decode(n)
	s.SameForAll = adapted(n, Script.IgnoresPlayer)
}

var showScreens = record("", func(a *def.ShowScreens) []entry {
	return []entry{
		field("to", AllOf, &a.To, "A requirement on the spawn tags of the player, or of its pawn. Left out, every player."),
		field("screens", list(nameOf("screen")), &a.Screens, "").required(),
	}
})
