// Package screen keeps the screens that players have open, checks the trees that those render, and answers clicks on them.
package screen

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Rules is a linked screen.
type Rules struct {
	_ struct{} `snapshot:"fixed"`

	Def *def.Screen
	At  def.Origin
}

// Slot is the place of a screen's ID.
type Slot = names.Slot[Rules]

// Host is what screens need of the rest of the world.
type Host interface {
	// KeptScreens returns those that actions keep open for a player, and for its pawn.
	KeptScreens(player def.Entity) (own, ofPawn []*Slot)
	// Stacks returns what an entity holds, which is nothing if it is gone.
	Stacks(e def.Entity) []def.Stack
	// Notify sends an entity an event, if it is still there.
	Notify(e def.Entity, name string, payload *plain.Table)
}

// System is the subsystem of screens.
type System struct {
	*kernel.Kernel
	host  Host
	table *names.Table[Rules]
	// shown holds what scripts and the host have opened for each player, oldest first.
	shown *kernel.EntityMap[[]showing]
}

// showing is a screen that has been shown. It is dormant while its slot is empty.
type showing struct {
	slot  *Slot
	props *plain.Table
	// feature showed it, and takes it away when it is turned off. The host is "".
	feature string
}

// New returns a system in which no screen is open.
func New(k *kernel.Kernel, host Host, table *names.Table[Rules]) *System {
	return &System{Kernel: k, host: host, table: table, shown: kernel.NewEntityMap[[]showing](k)}
}

func indexOf(list []showing, slot *Slot) int {
	return slices.IndexFunc(list, func(s showing) bool { return s.slot == slot })
}

// Show opens a screen, or gives one that is open other props, which it keeps. A modal one comes to the top.
func (s *System) Show(player def.Entity, slot *Slot, props *plain.Table, feature string) {
	if slot.Current.Def.Modal {
		s.Hide(player, slot)
	}
	next := showing{slot: slot, props: props, feature: feature}
	list := s.shown.Get(player)
	if i := indexOf(list, slot); i >= 0 {
		list[i] = next
		return
	}
	s.shown.Put(player, append(list, next))
}

// Hide undoes Show.
func (s *System) Hide(player def.Entity, slot *Slot) {
	s.drop(player, func(shown showing) bool { return shown.slot == slot })
}

// drop takes away those of a player's showings that pass a test.
func (s *System) drop(player def.Entity, goes func(showing) bool) {
	if !s.shown.Has(player) {
		return
	}
	left := slices.DeleteFunc(s.shown.Get(player), goes)
	if len(left) == 0 {
		s.shown.Delete(player)
	} else {
		s.shown.Put(player, left)
	}
}

// Open lists a player's screens: those that are kept open, and then the others in the order of showing.
func (s *System) Open(player def.Entity) (open []def.OpenScreen) {
	add := func(slot *Slot) {
		screen, isOpen := s.find(player, slot)
		if isOpen && !slices.Contains(open, screen) {
			open = append(open, screen)
		}
	}
	own, ofPawn := s.host.KeptScreens(player)
	for _, slot := range own {
		add(slot)
	}
	for _, slot := range ofPawn {
		add(slot)
	}
	for _, shown := range s.shown.Get(player) {
		add(shown.slot)
	}
	return open
}

// find describes one screen of a player's, if that is open.
func (s *System) find(player def.Entity, slot *Slot) (screen def.OpenScreen, isOpen bool) {
	if slot == nil || slot.Current == nil {
		return screen, false
	}
	own, ofPawn := s.host.KeptScreens(player)
	isKept := slices.Contains(own, slot) || slices.Contains(ofPawn, slot)
	screen = def.OpenScreen{Screen: slot.Current.Def, Closable: slot.Current.Def.Modal && !isKept}

	list := s.shown.Get(player)
	if i := indexOf(list, slot); i >= 0 {
		screen.Props = list[i].props
		return screen, true
	}
	return screen, isKept
}

// Close closes a screen as its player asks, if the player may.
func (s *System) Close(player def.Entity, id string) {
	slot := s.table.Lookup(id)
	screen, isOpen := s.find(player, slot)
	if !isOpen || !screen.Closable {
		return
	}
	s.Hide(player, slot) // first, so that OnClose can show it again
	if screen.OnClose != nil {
		s.Run(&slot.Current.At, "on_close", func() error { return screen.OnClose(player) })
	}
}

// Render returns what a screen shows a player. The root is nil if it is not open. A fault is reported, unless cosmetic code asks.
func (s *System) Render(player def.Entity, id string) def.ScreenTree {
	slot := s.table.Lookup(id)
	screen, isOpen := s.find(player, slot)
	if !isOpen {
		return def.ScreenTree{}
	}

	call := &def.ScreenCall{Player: player, Props: screen.Props, ForDisplay: s.Cosmetic()}
	var root *plain.Table
	err := s.Purely(func() (err error) {
		root, err = screen.Render(call)
		return err
	})
	c := checker{tags: s.Declared, host: s.host}
	if err == nil {
		root, err = c.tree(root)
	}
	tree := def.ScreenTree{Root: root, Work: c.work()}
	if err == nil {
		return tree
	}

	tree.Fault = s.Journal.FaultOf(&slot.Current.At, "render", err)
	tree.Root = plain.Of("type", "fault", "text", tree.Fault.Error())
	if !call.ForDisplay {
		s.Report(tree.Fault)
	}
	return tree
}
