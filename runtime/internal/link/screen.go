package link

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/message"
	"github.com/lyrebird/lyrebird/runtime/internal/screen"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

func linkScreen(p place, d *def.Screen) *screen.Rules {
	if d.Render == nil {
		p.in("render").fail("it is missing", "give it a function")
	}
	if d.Modal && d.Slot != "" {
		p.in("slot").fail("a modal screen is drawn in the middle, and has no slot", "leave out one of modal and slot")
	}
	return &screen.Rules{Def: d, At: p.Origin}
}

// showScreens adds what keeps screens open for some players.
func (p place) showScreens(a *def.ShowScreens, into *actions) {
	g := giver{at: p.Origin}
	for i, id := range a.Screens {
		g.screens = append(g.screens, find(p.in("screens").entry(i), &p.Screens, id))
	}
	to := a.To
	if to == nil {
		to = &tag.Requirement{Tag: PlayerTag}
	}
	p.addGiver(g, to, into)
}

func linkMessage(p place, d *def.Message) *def.Message {
	p.in("event").tag(d.Event)
	for _, f := range d.Fields {
		isKind := slices.ContainsFunc(p.kinds, func(k row) bool { return k.isNamed(f.Type) })
		if !isKind && !message.IsPlainType(f.Type) && f.IDs == nil {
			p.in("fields").in(f.Name).fail(fmt.Sprintf("unknown type %q", f.Type), `use one such as "number", "entity" or "item"`)
		}
	}
	return d
}

// Defines reports whether an active feature has a definition of some kind.
func (t *Tables) Defines(kind, id string) bool {
	return slices.ContainsFunc(t.kinds, func(k row) bool { return k.isNamed(kind) && k.slots().Has(id) })
}
