package runtime

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Command is something that a player, bot or host asks of a world.
type Command struct {
	Kind CommandKind
	// Entity is a pawn or a player. Input to a player reaches its pawn too.
	Entity def.Entity
	// Name is the key, the tag, the type of camera effect, the screen, or the name of the player who joins.
	Name       string
	Direction  geom.Vec3
	Yaw, Pitch float64
	Scale      float64
	Payload    *plain.Table
	// Joined, if set, hears how a Join, a ComeBack, a SignOff or a CatchUp went, in place of a fault. The refusal is "full",
	// or "profile" for one that cannot be read or migrated, of which a fault always says why.
	Joined func(player def.Entity, refusal string)
	Do     func(*World)
	// Account identifies the player who joins, across saves. SecretHash is what its host will know it by. Both are
	// saved and recorded, so the secret itself does not belong here.
	Account, SecretHash string
	// Position is a point of the world, and Other an entity besides the one that is commanded, or zero.
	Position geom.Vec3
	Other    def.Entity
	// Profile is what a store has for the account of a Join or a CatchUp, and is empty for a new one. Revision is the store's
	// number for it. Both are recorded.
	Profile  []byte
	Revision uint64
}

// CommandKind is a kind of [Command].
type CommandKind uint8

// The kinds of command. Input, such as those before Join, is read within a tick. The others run between two.
// Their numbers are in recordings, so a new kind goes last.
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
	// Move steers the entity along Direction, level and at most 1 long, until the next Move or [World.MoveTo].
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
	// Point is input. It puts the entity's cursor at Position, on Other if that exists. See [World.Cursor].
	Point
	// Click is input to a player. It renders the open screen Name, and sends the event of the node with Payload's "key", if
	// that is there, is enabled, and allows Payload's "value". Close is input too, and closes that screen if the player may.
	Click
	Close
	// SignOff tells features that a player leaves, though it stays in the world. Name is the reason: "stopped" or "replaced".
	// They hear of that once for each stay, and a ComeBack begins another.
	SignOff
	// CatchUp gives a player Profile in place of the world's, and tells features that it joins and was behind.
	CatchUp
)

// Name returns the name of a kind in saves, such as "key_down", or "" for a number that is no kind.
func (k CommandKind) Name() string { return k.row().name }

// IsInput reports whether a kind is read within a tick, and so can be given to [World.Input].
func (k CommandKind) IsInput() bool { return k.row().obey != nil }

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
func (w *World) SetTap(t Tap) { w.input.tap = t }

// Submit queues a command from outside the world. Any goroutine may call it. A command that turns out to
// be mistaken is reported as a fault, and one for an entity that is gone by then is dropped.
func (w *World) Submit(c Command) { w.input.submit(c) }

// Input is Submit for callbacks, such as those of bots. It takes only input, and returns a mistake at once.
func (w *World) Input(c Command) error {
	e, err := w.mutable(c.Entity)
	if err != nil {
		return err
	}
	if err := w.checkInput(c); err != nil {
		return err
	}
	w.input.give(c, w.kernel.Work.Current())
	if c.Kind == Move {
		// MoveTo takes effect at once, so this must too, or it would end a MoveTo that follows it.
		w.navigation.Cancel(&e.Viewer().Body)
	}
	return nil
}
