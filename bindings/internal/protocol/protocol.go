// Package protocol holds the messages between a room and its clients as Go types, and their JSON.
//
// Start at [Requests] and [Messages], which list them all. The tests of package contract check the manual against
// these types, and make the playground's JavaScript types and the list of the protocol's names from them.
//
// A field's json tag gives its name, and fields are written in their order. With omitempty, a message leaves out a
// field that is zero or has no elements, and a request need not have it. Without, a nil slice is [] and a nil pointer
// is null. So a field that may be absent, but whose zero is worth sending, is a pointer with omitempty. An embedded
// struct adds its fields in place.
package protocol

import "reflect"

// Version is that of the protocol. Within a version, messages and fields are only added.
const Version = 1

// Requests lists what clients send. Each needs a handler in package room.
var Requests = []RequestType{
	forAnyone[Hello, NoResult]("hello", NeedsNothing),
	forAnyone[Ping, NoResult]("ping", NeedsNothing),
	forAnyone[Join, NoResult]("join", NeedsGame),
	forAnyone[Leave, NoResult]("leave", NeedsSeat),

	forAnyone[Key, NoResult]("key", NeedsSeat),
	forAnyone[Action, NoResult]("action", NeedsSeat),
	forAnyone[Aim, NoResult]("aim", NeedsSeat),
	forAnyone[Move, NoResult]("move", NeedsSeat),
	forAnyone[Point, NoResult]("point", NeedsSeat),
	forAnyone[Target, NoResult]("target", NeedsSeat),
	forAnyone[Choose, NoResult]("choose", NeedsSeat),
	forAnyone[Click, NoResult]("click", NeedsSeat),
	forAnyone[Close, NoResult]("close", NeedsSeat),
	forAnyone[Send, NoResult]("send", NeedsSeat),
	forAnyone[Camera, NoResult]("camera", NeedsSeat),

	forDesigners[Start, NoResult]("start", NeedsNothing),
	forDesigners[Pause, NoResult]("pause", NeedsGame),
	forDesigners[Step, NoResult]("step", NeedsGame),
	forDesigners[Speed, NoResult]("speed", NeedsGame),
	forDesigners[Inspect, Inspection]("inspect", NeedsGame),
	forDesigners[Features, []Feature]("features", NeedsNothing),
	forDesigners[Toggle, NoResult]("toggle", NeedsGame),
	forDesigners[Loot, LootOdds]("loot", NeedsGame),
	forDesigners[Console, ConsoleOutput]("console", NeedsGame),
	forDesigners[Profile, ProfileReport]("profile", NeedsGame),
	forDesigners[Overlays, NoResult]("overlays", NeedsNothing),

	forDesigners[Seek, Arrival]("seek", NeedsGame),
	forDesigners[PlayOn, NoResult]("play_on", NeedsGame),
	forDesigners[Live, NoResult]("live", NeedsGame),
	forDesigners[Compare, Encoded[Comparison]]("compare", NeedsGame),
	forDesigners[Save, Saved]("save", NeedsGame),
	forDesigners[Load, Loaded]("load", NeedsNothing),
}

// Messages lists what a room sends. [Encode] takes only these.
var Messages = []MessageType{
	message[Welcome]("welcome"),
	message[Lobby]("lobby"),
	message[Snapshot]("snapshot"),
	message[Tick]("tick"),
	message[Status]("status"),
	message[Joined]("joined"),
	message[Left]("left"),
	message[Reply]("reply"),
	message[Failure]("error"),

	message[Faults]("faults"),
	message[ScriptFaults]("script_faults"),
	message[History]("history"),
	message[Walkable]("walkable"),
	message[Path]("path"),
	message[Shapes]("shapes"),
}

// MessageType is a row of [Messages].
type MessageType struct {
	// Name is the message's "type".
	Name string
	Body reflect.Type
}

func message[Body any](name string) MessageType {
	return MessageType{Name: name, Body: reflect.TypeFor[Body]()}
}

// RequestType is a row of [Requests].
type RequestType struct {
	// Name is the request's "type".
	Name string
	// Result is the type of the result in the [Reply].
	Body, Result reflect.Type
	Needs        Need
	// Designer is set if only a client that gave the token may send it.
	Designer bool
}

// Need is what must be there before a request can be handled. Each includes the one before.
type Need uint8

// The needs.
const (
	NeedsNothing Need = iota
	NeedsGame
	NeedsSeat
)

func forAnyone[Body, Result any](name string, needs Need) RequestType {
	return RequestType{Name: name, Body: reflect.TypeFor[Body](), Result: reflect.TypeFor[Result](), Needs: needs}
}

func forDesigners[Body, Result any](name string, needs Need) RequestType {
	t := forAnyone[Body, Result](name, needs)
	t.Designer = true
	return t
}

// NoResult stands for the result of a request whose reply has null.
type NoResult struct{}

// Enum is a string type that has a fixed set of values.
type Enum interface{ Values() []string }

func values[E ~string](constants ...E) []string {
	return Each(constants, func(constant E) string { return string(constant) })
}

// Each returns what a function makes of each item.
func Each[T, U any](items []T, convert func(T) U) []U {
	list := make([]U, len(items))
	for i, item := range items {
		list[i] = convert(item)
	}
	return list
}
