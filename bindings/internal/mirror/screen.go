package mirror

import (
	"bytes"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// A screen may read anything, so only rendering it tells whether it has changed. That is done at once after its player's
// click, and otherwise displayRate times a second, or less often if that would take more than its share of screenAllowance.
// Each open screen of each player has an equal share, so a costly one slows no other. A screen that is the same for all is
// rendered once for all, with all their shares.

// screenAllowance is in instructions for each second of the game. Renders call the world a lot, so they take about a fifteenth of a core.
const screenAllowance = 1_000_000

// screens is what the mirror keeps for the screens of all viewers.
type screens struct {
	// shared holds the drawings that any viewer may use, by screen.
	shared map[*def.Screen]*drawing
	// frame counts the frames, and open the screens of all viewers.
	frame int64
	open  tally

	// faults are those that the room has yet to take, and reported has all since the features changed.
	faults   def.Faults
	reported map[faultSite]bool
}

// tally counts the screens that are open, anew in each second of the game. Clients have rates of their own, but each has a
// message in every second.
type tally struct {
	// last is the count of the latest second that is over, and soFar that of the one called second.
	last, soFar, second int64
}

func (t *tally) add(second int64) {
	if t.second != second {
		*t = tally{last: t.soFar, second: second}
	}
	t.soFar++
}

func (t *tally) count() int64 { return max(1, t.last, t.soFar) }

// faultSite is what makes two faults of a screen the same. Their messages may differ with the game, ten times a second.
type faultSite struct {
	screen, file string
	line         int
}

// drawing is a screen as it was last rendered.
type drawing struct {
	// text is its tree for guests, and forDesigners differs from that only in telling of a fault.
	text, forDesigners protocol.Encoded[protocol.Node]
	// version counts the changes of those.
	version int
	// work is what rendering took. That was at tick, and in the frame renderedIn.
	work, tick, renderedIn int64
	viewers                tally
	// phase spreads the renders of many screens over the frames.
	phase int64
	// tree is what was rendered, and holders are those whose items it lists. Not every viewer may know of them.
	tree    *plain.Table
	holders []def.Entity
}

// viewedScreen is a screen that a viewer has open.
type viewedScreen struct {
	def.OpenScreen
	*drawing
	// sent is the tree that its client has, which was of this version.
	sent        []byte
	sentVersion int
	// withheld are the holders whose items were left out of that.
	withheld []def.Entity
	// countedIn is the second in which the tallies last had it, counting from 1.
	countedIn int64
}

// ScreenFaults returns the faults that screens have had since the last call. The world has not reported them, since nothing
// that is done for a display may add an event.
func (m *Mirror) ScreenFaults() def.Faults {
	faults := m.screens.faults
	m.screens.faults = nil
	return faults
}

// RenderAtOnce has the viewer's screens rendered for its next message, whether or not they are due.
func (v *Viewer) RenderAtOnce() { v.isUrgent = true }

// appendScreens adds what has changed in the viewer's screens to the open object that b ends in.
func (v *Viewer) appendScreens(b []byte, f *Frame, feed *Feed) (_ []byte, hasTrees bool) {
	m := f.mirror
	open, _ := m.world.OpenScreens(v.Player) // the player exists
	isSame := func(now def.OpenScreen, was viewedScreen) bool { return now == was.OpenScreen }
	if !slices.EqualFunc(open, v.screens, isSame) {
		v.reopen(m, open)
		b = v.screenList.AppendChanges(b, &protocol.YourScreens{Screens: protocol.Each(open, describeScreen)})
	}

	var changed protocol.YourTrees
	for i := range v.screens {
		s := &v.screens[i]
		m.refresh(s, v.Player, v.isUrgent || f.sameTick)
		if tree := s.takeChange(feed); tree != nil {
			changed.Trees = append(changed.Trees, protocol.Named[protocol.Encoded[protocol.Node]]{Name: s.ID, Value: tree})
		}
	}
	v.isUrgent = false
	if changed.Trees == nil {
		return b, false
	}
	return protocol.AppendMembers(b, &changed), true
}

func describeScreen(s def.OpenScreen) protocol.Screen {
	described := protocol.Screen{ID: s.ID, Title: s.Title, Modal: s.Modal, Slot: s.Slot, Closable: s.Closable}
	if !s.Modal && s.Slot == "" {
		described.Slot = "center"
	}
	return described
}

// reopen takes a new list of open screens. The client keeps the tree of each that was open before.
func (v *Viewer) reopen(m *Mirror, open []def.OpenScreen) {
	v.screens = protocol.Each(open, func(now def.OpenScreen) viewedScreen {
		i := slices.IndexFunc(v.screens, func(was viewedScreen) bool { return was.ID == now.ID })
		if i >= 0 && v.screens[i].OpenScreen == now {
			return v.screens[i]
		}
		next := viewedScreen{OpenScreen: now, drawing: m.drawingFor(now, v.Player)}
		if i >= 0 {
			next.sent = v.screens[i].sent
		}
		return next
	})
}

// drawingFor returns a drawing that has yet to be rendered, or the one that others use for the same screen.
func (m *Mirror) drawingFor(s def.OpenScreen, player def.Entity) *drawing {
	const spread = 7
	own := &drawing{phase: int64(player.ID()) * spread}
	if !s.SameForAll || s.Props != nil {
		return own
	}
	if m.screens.shared[s.Screen] == nil {
		m.screens.shared[s.Screen] = own
	}
	return m.screens.shared[s.Screen]
}

// refresh renders a screen if that is due, and at most once in a frame.
func (m *Mirror) refresh(s *viewedScreen, player def.Entity, isUrgent bool) {
	second := 1 + m.world.Tick()/int64(m.world.TickRate())
	if s.countedIn != second {
		s.countedIn = second
		m.screens.open.add(second)
		s.viewers.add(second)
	}
	isNew := s.sentVersion == 0
	if s.renderedIn != m.screens.frame && (isUrgent || isNew || m.isDue(s.drawing)) {
		m.render(s, player)
	}
}

// isDue reports whether a drawing has had its period.
func (m *Mirror) isDue(d *drawing) bool {
	tickRate := int64(m.world.TickRate())
	share := max(1, screenAllowance*d.viewers.count()/m.screens.open.count())
	period := max(1, tickRate/displayRate, d.work*tickRate/share)
	return (m.world.Tick()+d.phase)/period != (d.tick+d.phase)/period
}

// render brings a drawing up to date.
func (m *Mirror) render(s *viewedScreen, player def.Entity) {
	tree, _ := m.world.Screen(player, s.ID) // it is open
	var holders []def.Entity
	text := m.encodeNode(tree.Root, false, func(holder def.Entity) bool {
		holders = append(holders, holder)
		return true
	})
	forDesigners := text
	if tree.Fault != nil {
		m.screens.report(s.ID, tree.Fault)
		// A fault's words may hold anything of the game's, and the paths of its files.
		text = m.encodeNode(plain.Of("type", "fault", "text", "This screen has a fault."), false, nil)
	}

	d := s.drawing
	d.work = tree.Work
	d.tick = m.world.Tick()
	d.renderedIn = m.screens.frame
	if !bytes.Equal(forDesigners, d.forDesigners) || !slices.Equal(holders, d.holders) {
		d.tree = tree.Root
		d.holders = holders
		d.text = text
		d.forDesigners = forDesigners
		d.version++
	}
}

func (s *screens) report(screen string, fault *def.Fault) {
	site := faultSite{screen: screen, file: fault.File, line: fault.Line}
	if !s.reported[site] {
		s.reported[site] = true
		s.faults = append(s.faults, fault)
	}
}

// takeChange returns the tree if the client does not have it, or else nil.
func (s *viewedScreen) takeChange(feed *Feed) protocol.Encoded[protocol.Node] {
	withheld := slices.DeleteFunc(slices.Clone(s.holders), feed.mayListItemsOf)
	if s.sentVersion == s.version && slices.Equal(withheld, s.withheld) {
		return nil
	}
	s.sentVersion = s.version
	s.withheld = withheld
	tree := s.text
	if feed.IsDesigner {
		tree = s.forDesigners
	} else if len(withheld) > 0 {
		tree = feed.mirror.encodeNode(s.tree, false, feed.mayListItemsOf)
	}
	if bytes.Equal(tree, s.sent) {
		return nil
	}
	s.sent = tree
	return tree
}

// mayListItemsOf reports whether a client may know what an entity holds.
func (f *Feed) mayListItemsOf(holder def.Entity) bool {
	if f.seesAll() {
		return true
	}
	if f.Sees(holder.ID()) == 0 {
		return false
	}
	part, _ := f.mirror.world.Concealed(holder)
	return !part.Items || f.told.Owns(&f.mirror.entities[holder.ID()].visibility)
}

// inspectScreens describes the open screens of a player, or of a pawn's player.
func (m *Mirror) inspectScreens(h, player def.Entity) []protocol.InspectedScreen {
	if player == 0 {
		player = h
	}
	open, _ := m.world.OpenScreens(player) // what is no player has none
	return protocol.Each(open, func(s def.OpenScreen) protocol.InspectedScreen {
		tree, _ := m.world.Screen(player, s.ID)
		return protocol.InspectedScreen{Screen: s.ID, Props: protocol.Data{Table: s.Props}, Tree: protocol.Data{Table: tree.Root}}
	})
}
