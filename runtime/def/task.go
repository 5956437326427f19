package def

import (
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Body is the code of a task. It is called at the start, and again each time the wait it returned is
// over. Returning the zero Wait ends the task.
type Body func(*Task) (Wait, error)

// Task is what a [Body] is given. It is valid until the task ends.
type Task struct {
	Handle TaskHandle
	// Owner is the caster, or the Game entity for a task that is no cast.
	Owner   Entity
	Ability string
	Level   float64
	Payload *plain.Table
	// Item is the equipment that granted the ability, if any.
	Item ItemHandle
	// Event is the tag that triggered the cast, if one did.
	Event string
	// Restarted is set when a reload or a load started this task in place of an earlier one.
	Restarted bool
	// Loaded is set for the task of a run action that a load started.
	Loaded bool
	// Waits counts the waits that are over, and Woken tells how the last one ended.
	Waits int
	Woken Woken
	// Data is the body's own. If it has a method Close(), that is called when the task has ended. If it has a
	// method Save() *plain.Table, a save keeps that table, which is the Data that OnEnd finds after a load.
	// While it holds a pointer, the game has no snapshot unless it is a *plain.Table, or has a method Copy() any that returns a
	// deep copy of its own type. Such a type must hold no table of the world's, which Copy cannot follow into another world.
	Data any
}

// Wait is what a task waits for.
type Wait struct {
	For WaitKind
	// Name is the tag, attribute or structure.
	Name string
	// On is the entity to watch. Zero means the owner; a task that is no cast hears every entity's events.
	On Entity
	// Seconds is the length of a WaitTime, and the timeout of any other wait if HasTimeout is set.
	// A wait for time lasts until the next tick at least.
	Seconds    float64
	HasTimeout bool
	Targeting  *Targeting
	// Range is how far the builder of a WaitPlacement reaches. It is 1000 if nil.
	Range *float64
	// FromCrosshair aims a WaitPlacement through the middle of the builder's screen, and not from its eye.
	FromCrosshair bool
	// NoSnap makes a WaitPlacement ignore sockets.
	NoSnap bool
	// Any is for a WaitAny. It is a pointer so that waits can be compared.
	Any *Alternatives
}

// Alternatives are the waits of which a WaitAny takes the first to be over, or of several at once the earliest in the list.
// Each is for an event, a tag, an attribute, a press, a release or an arrival, and has no timeout of its own.
type Alternatives []Wait

// WaitKind is a kind of [Wait].
type WaitKind uint8

// The kinds of wait. WaitTag, WaitTagRemoved and WaitRelease are over at once if that is already so.
const (
	WaitTime WaitKind = iota + 1
	WaitEvent
	WaitTag
	WaitTagRemoved
	WaitAttribute
	WaitRelease
	WaitPress
	WaitTarget
	WaitForever
	WaitPlacement
	WaitAny
	// WaitArrival waits for the outcome of the latest MoveTo of On. It is over at once if that is known.
	WaitArrival
)

// Woken tells how a wait ended.
type Woken struct {
	// Missed is empty if what was awaited came. Otherwise it is "timeout", "cancelled" for targeting or a walk,
	// "unreachable" for a walk, or "destroyed" if the watched entity went, or the one that it followed.
	Missed string
	// Entity, Tag and Payload are those of an event.
	Entity  Entity
	Tag     string
	Payload *plain.Table
	// Value and Old are an attribute's. After a press or release, Value is the seconds since the task began.
	Value, Old float64
	Target     *Target
	Order      *BuildOrder
	// Which is the place of the alternative that ended a WaitAny, counted from 1. The other fields are then that one's.
	Which int
}

// Targeting picks what an ability aims at.
type Targeting struct {
	Shape TargetShape
	// Range is how far the aim or a cone reaches. A sphere or ground point at range zero is at the owner.
	Range float64
	// Radius is that of a sphere, or of the circle around a ground point.
	Radius float64
	// Requires filters the entities.
	Requires tag.Requirement
	// Confirm waits until the owner confirms or cancels.
	Confirm bool
	// FromCrosshair turns the eye's ray toward what is in the middle of the owner's screen.
	FromCrosshair bool
	// Angle is the whole opening of a cone, in degrees from 0 to 360.
	Angle float64
	// Size is that of a box: how far it reaches ahead, how wide it is, and how high.
	Size geom.Vec3
	// LineOfSight leaves out the entities that the map or a structure hides from the owner's eye.
	LineOfSight bool
}

// TargetShape is a way of targeting.
type TargetShape uint8

// The shapes. A cone and a box are level, and lie along the owner's yaw.
const (
	TargetSelf TargetShape = iota
	TargetRay
	TargetSphere
	TargetGround
	TargetCone
	TargetBox
)

// Target is the result of [Targeting].
type Target struct {
	Position, Normal geom.Vec3
	// Entities are nearest first. Only TargetSelf includes the owner.
	Entities []Entity
}

// Hit is where a ray met something.
type Hit struct {
	// Entity is zero for the map.
	Entity           Entity
	Position, Normal geom.Vec3
	Distance         float64
}
