package runtime

import (
	"cmp"
	"errors"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/screen"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Show opens a screen for a player, with a copy of some props, which may be nil. One that is open already gets the new props.
// It closes when the feature of by is turned off; the host gives nil.
func (w *World) Show(player def.Entity, id string, props *plain.Table, by *def.Origin) error {
	_, noPlayer := w.mutablePlayer(player)
	slot, unknown := w.tables.Screens.Find(id)
	if err := cmp.Or(noPlayer, unknown); err != nil {
		return err
	}
	if props.Size() == 0 {
		props = nil
	}
	w.screens.Show(player, slot, props.Copy(), kernel.FeatureOf(by))
	return nil
}

// Hide undoes Show, and does not run OnClose. A screen that an action keeps open only loses its props.
func (w *World) Hide(player def.Entity, id string) error {
	_, noPlayer := w.mutablePlayer(player)
	slot, unknown := w.tables.Screens.FindKnown(id)
	if err := cmp.Or(noPlayer, unknown); err != nil {
		return err
	}
	w.screens.Hide(player, slot)
	return nil
}

// OpenScreens lists a player's screens: those that actions keep open, and then the others, so that the last modal one is on top.
func (w *World) OpenScreens(player def.Entity) ([]def.OpenScreen, error) {
	if err := w.checkPlayer(player); err != nil {
		return nil, err
	}
	return w.screens.Open(player), nil
}

// Screen renders one of a player's screens. The tree has no Root if that is not open. A fault in it is also reported, unless
// this is called within [World.Observe].
func (w *World) Screen(player def.Entity, id string) (def.ScreenTree, error) {
	_, unknown := w.tables.Screens.FindKnown(id)
	if err := cmp.Or(w.unlessPure("render a screen"), w.checkPlayer(player), unknown); err != nil {
		return def.ScreenTree{}, err
	}
	before := w.instructions
	tree := w.screens.Render(player, id)
	w.kernel.Work.Add(tree.Work)
	tree.Work += w.instructions - before
	return tree, nil
}

// checkScreenInput returns the mistake in a Close, or in the same parts of a Click.
func checkScreenInput(w *World, c Command) error {
	if !w.Exists(c.Entity) {
		return nil // it is dropped
	}
	_, unknown := w.tables.Screens.FindKnown(c.Name)
	return cmp.Or(w.checkPlayer(c.Entity), unknown)
}

func checkClick(w *World, c Command) error {
	if screen.KeyText(c.Payload.Field("key")) == "" {
		return errors.New("a click needs the key of a node, as a string or a number")
	}
	return checkScreenInput(w, c)
}

func obeyClick(w *World, e *entity.Entity, c *Command) {
	// No feature pays for the render of a click from outside, or a client could get it switched off by clicking on nothing.
	w.isUnbilled = w.input.isReadingOutside
	tree, _ := w.Screen(e.Entity, c.Name) // it has been checked
	w.isUnbilled = false

	key, value := screen.KeyText(c.Payload.Field("key")), c.Payload.Field("value")
	if !w.input.isReadingOutside {
		w.screens.WarnOfSlip(c.Name, tree.Root, key, value)
	}
	w.screens.Click(e.Entity, tree.Root, key, value)
}

func obeyClose(w *World, e *entity.Entity, c *Command) { w.screens.Close(e.Entity, c.Name) }
