package runtime

import (
	"cmp"
	"sync"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Command is something that a player, bot or host asks of a world.
type Command struct {
	Kind CommandKind
	// Entity is a pawn or a player. Input to a player reaches its pawn too.
	Entity def.Entity
	// Name is the key, the tag, the type of camera effect, or the name of the player who joins.
	Name       string
	Direction  geom.Vec3
	Yaw, Pitch float64
	Scale      float64
	Payload    *plain.Table
	// Joined, if set, hears how a Join or a ComeBack went, in place of a fault. The refusal is that of [World.Join].
	Joined func(player def.Entity, refusal string)
	Do     func(*World)
	// Account is a lasting ID for the player who joins. SecretHash is what its host will know it by. Both are
	// saved and recorded, so the secret itself does not belong here.
	Account, SecretHash string
}

// CommandKind is a kind of [Command].
type CommandKind uint8

// The kinds of command. Those before Join are input, which is read within a tick. The others run between two.
const (
	// KeyDown and KeyUp go through the entity's bindings. A key that is not bound does nothing.
	KeyDown CommandKind = iota + 1
	KeyUp
	// Press and Release give an input tag directly.
	Press
	Release
	// ConfirmTarget and CancelTarget end the entity's waits for a target or a placement.
	ConfirmTarget
	CancelTarget
	// Aim sets Yaw and Pitch.
	Aim
	// Move steers the entity along Direction, level and at most 1 long, until the next Move.
	Move
	// Send sends the event Name to the entity alone, with a copy of Payload.
	Send
	// Join adds a player, and Leave destroys one.
	Join
	Leave
	// ScaleCamera is [World.ScaleCamera].
	ScaleCamera
	// Call runs Do, on the goroutine that owns the world.
	Call
	// GoAway keeps a player in the world, where it takes no place under the limit of players. ComeBack takes a
	// place again. With either, a Name or a SecretHash that is not empty replaces the player's.
	GoAway
	ComeBack
)

func (k CommandKind) betweenTicks() bool { return k >= Join && k <= ComeBack }

// Tap hears what reaches a world from outside, in order, on the goroutine that owns the world. That is all it
// takes to play a game again, except what the host does to the world directly, or in a Call.
type Tap interface {
	// Took hears a submitted command other than a Call, as the world takes it. Input is heard just before
	// its tick begins, and a Join once it is made, with the new player, if any, as its Entity.
	Took(Command)
	// Stepped hears that a tick is over. It may read the world, and Emit.
	Stepped()
}

// SetTap gives the world its one tap, or with nil takes it away. A game that is being recorded needs its
// world's tap for that, so leave it alone.
func (w *World) SetTap(t Tap) { w.commands.tap = t }

// queue holds the commands for the next tick.
type queue struct {
	tap Tap

	mutex     sync.Mutex
	submitted []Command

	// The input of callbacks is read before that from outside, so that their order does not depend on
	// when another goroutine got the lock.
	inside, outside []Command
	taken, spare    []Command
	// givers holds the feature behind each command of inside, and reading those of this tick's input.
	givers, reading []*work.Account
}

// take moves the submitted input to outside. If asked to, it also takes and returns the other commands.
func (q *queue) take(all bool) []Command {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	others := q.submitted[:0]
	if all {
		others = q.taken[:0]
	}
	for _, c := range q.submitted {
		if c.Kind.betweenTicks() {
			others = append(others, c)
		} else {
			q.outside = append(q.outside, c)
		}
	}
	if !all {
		clear(q.submitted[len(others):])
		q.submitted = others
		return nil
	}
	clear(q.submitted)
	q.submitted, q.taken = q.submitted[:0], others
	return others
}

// Submit queues a command from outside the world. Any goroutine may call it. A command that turns out to
// be mistaken is reported as a fault, and one for an entity that is gone by then is dropped.
func (w *World) Submit(c Command) {
	w.commands.mutex.Lock()
	defer w.commands.mutex.Unlock()
	w.commands.submitted = append(w.commands.submitted, c)
}

// Input is Submit for callbacks, such as those of bots. It takes only input, and returns a mistake at once.
func (w *World) Input(c Command) error {
	_, err := w.mutable(c.Entity)
	if err = cmp.Or(err, w.checkInput(&c)); err == nil {
		w.commands.give(c, w.abilities.Work.Current())
	}
	return err
}

func (q *queue) give(c Command, giver *work.Account) {
	q.inside = append(q.inside, c)
	q.givers = append(q.givers, giver)
}

// Flush runs now the submitted commands that are no input, as the next Step would first. So a paused game
// can take joins and reloads. It panics where Step would.
func (w *World) Flush() {
	if w.Busy() || w.stepping {
		panic("runtime: Flush called from a callback")
	}
	w.stepping = true
	w.Start()
	w.runCommands()
	w.stepping = false
}

func (w *World) runCommands() {
	list := w.commands.take(true)
	for i := range list {
		switch c := &list[i]; {
		case c.Kind == Call:
			c.Do(w)
		case c.Kind == Join:
			w.admit(c)
		case !w.Exists(c.Entity):
		case c.Kind == Leave:
			w.commands.took(c)
			_, err := w.player(c.Entity)
			if err == nil {
				err = w.Destroy(c.Entity)
			}
			w.Report(err)
		case c.Kind == GoAway || c.Kind == ComeBack:
			w.changePresence(c)
		case c.Kind == ScaleCamera:
			w.commands.took(c)
			w.Report(w.ScaleCamera(c.Entity, c.Name, c.Scale))
		}
	}
	if len(list) > 0 {
		clear(list)
		w.commands.take(false) // the input that calls submit is read in the same tick
	}
}

func (q *queue) took(c *Command) {
	if q.tap != nil {
		q.tap.Took(*c)
	}
}

// takeInput returns the input for this tick. What callbacks give from now on is for the next.
func (q *queue) takeInput() []Command {
	for i := range q.outside {
		q.took(&q.outside[i])
	}
	input := append(q.inside, q.outside...)
	clear(q.outside)
	q.inside, q.outside, q.spare = q.spare[:0], q.outside[:0], nil
	q.reading, q.givers = q.givers, q.reading[:0]
	return input
}

// giver returns the feature behind one of this tick's inputs, or nil for one from outside.
func (q *queue) giver(i int) *work.Account {
	if i < len(q.reading) {
		return q.reading[i]
	}
	return nil
}
