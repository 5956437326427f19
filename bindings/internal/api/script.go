// Package api is what scripts call in play: world, entities, waits, vectors and logs. It also turns
// their Lua functions into the callbacks that the runtime calls.
//
// Every member is described once, in an [Object]. Argument checks, suggestions, the editor's types and
// the reference come from that. To add one, add a [Function] or a property to the list for its topic, such as
// entityItems, and run go generate ./bindings/... A member reads its arguments and returns its results through a [Call].
package api

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Host is the world that some scripts play in.
type Host struct {
	// World is nil until the features are linked.
	World    *runtime.World
	Bridge   *value.Bridge
	Features Features
	// Harness is set in specs.
	Harness Harness `snapshot:"-"`
	// Coverage, if set, counts the lines that its scripts run.
	Coverage *sandbox.Coverage `snapshot:"share"`
	// Profile, if set, measures the callbacks.
	Profile *Profile `snapshot:"-"`
	// Debugger is nil until [Host.Debug].
	Debugger Debugger `snapshot:"-"`
	// Warn, if set, hears the quiet warnings of its scripts.
	Warn func(*def.Fault)
	// Unrepeatable is set once a script is stopped by a limit that depends on the machine.
	Unrepeatable bool

	port   *sandbox.Port
	trials trials
	pure   purity
	// instructions counts those of all callbacks so far.
	instructions int64
	// specProfiles holds the tables of the players that a spec has joined.
	specProfiles map[profileKey]*plain.Table `snapshot:"-"`
}

// Features is what scripts may ask about the features of their world.
type Features interface {
	// Exports returns the exports of an active feature, which may be nil, and whether it is active.
	Exports(feature string) (*schema.Node, bool)
	// Toggle turns a feature on or off. It may give the reason and a message for a refusal.
	Toggle(feature string, on bool) (reason, message string, err error)
	// Provider returns the inactive feature that declares an ID or a tag, or "".
	Provider(name string) string
	// Definitions returns the definitions of a kind, each with its ID.
	Definitions(feature, kind string) ([]*plain.Table, error)
	// Fork takes a snapshot of the game. It returns a function that starts a copy, and returns the host of that.
	Fork() (start func() (*Host, error), err error)
}

// NewHost returns a host without a world.
func NewHost(features Features) *Host {
	h := &Host{Features: features, port: &sandbox.Port{}}
	h.Bridge = &value.Bridge{
		Metatable: metatableOf,
		Writer:    featureOf,
		Frozen:    h.frozen,
	}
	return h
}

func featureOf(L *lua.LState) string { return Of(L).Feature }

// frozen returns why no script may change the world now, or "".
func (h *Host) frozen() string {
	if h.pure.printed != nil {
		return "the debugger only looks, so an expression cannot change the world"
	}
	if h.pure.running {
		return "a pure function, such as price or render, cannot change the world, since it also runs for displays"
	}
	if h.World != nil && h.World.Cosmetic() {
		return "a cue handler cannot change the world, since cues are cosmetic"
	}
	return ""
}

// Phase is what a script is doing.
type Phase uint8

// The phases. Declarations work only while Loading, and the world only while Playing.
const (
	Loading Phase = iota
	Playing
	Migrating
)

// Script is the Lua state of one feature in one world, or that of a spec file.
type Script struct {
	// Feature owns what the script adds to the world. Namespace is the feature that its bare names mean.
	Feature, Namespace string
	State              *sandbox.State
	Host               *Host
	Phase              Phase
	// Spec allows the members that only specs have.
	Spec bool
	// Console is set for the console's own script, which like a spec may reach any feature's profiles.
	Console bool
	// Declarer is for the code that records declarations.
	Declarer any

	ids     map[string]string                `snapshot:"-"` // from a name to its full ID
	origins map[sandbox.Position]*def.Origin // one for each line, which the world shares and Relocate updates
	moved   map[string]map[int]int           // by file, from the lines of the running code to those of the latest text
	exports map[string]lua.LValue            // its view of each other feature's

	activity    activity
	halted      map[*lua.FunctionProto]error // the callbacks that are switched off, and why
	outOfMemory map[*lua.FunctionProto]bool  // those of them that met the memory limit
	overruns    map[thinker]int              // how many times running a limit has stopped all of a thinker's trials

	refusedEdit *refusedEdit // its latest write that a profile could not take

	pendingLogs []event.Event             // those from before it was in play
	warned      map[sandbox.Position]bool // the lines that have had their warning
	warnings    def.Faults                // those that the host has yet to hear

	loadRandom rand.PCG // stands in for the feature's stream outside play, so that loading draws nothing from the world
	stream     stream   // what random last returned, kept here to save an allocation
}

// NewScript returns a script in the Loading phase, with the globals of play.
func NewScript(feature, namespace string, host *Host, limits sandbox.Limits) *Script {
	s := &Script{
		Feature:   feature,
		Namespace: namespace,
		Host:      host,
		origins:   map[sandbox.Position]*def.Origin{},
	}
	s.loadRandom.Seed(1, 1)
	s.State = sandbox.New(sandbox.Config{
		Limits: limits,
		Host:   s,
		Random: s.random,
		Clock:  s.clock,
		Held:   s.heldBytes,
		Print:  s.print,
		Show:   Show,
		IsPure: s.isPure,
		Port:   host.port,
	})
	s.State.Cover(host.Coverage)

	globals := s.State.Globals()
	globals.RawSetString("vec3", newVector.Bind())
	for _, o := range []*Object{worldObject, waitObject, logObject} {
		globals.RawSetString(o.Name, o.NewTable())
	}
	return s
}

// Of returns the script that is running on a thread.
func Of(L *lua.LState) *Script { return sandbox.Of(L).Host.(*Script) }

func (s *Script) inPlay() bool { return s.Phase == Playing && s.Host.World != nil }

// stream is a random stream as the sandbox wants it.
type stream struct{ runtime.Stream }

func (r *stream) Seed(seed uint64) { r.Stream.Seed(seed, seed) }

func (s *Script) random() sandbox.Random {
	if s.inPlay() {
		s.stream.Stream = s.Host.World.Random(s.Feature)
	} else {
		s.stream.Stream = &s.loadRandom
	}
	return &s.stream
}

func (s *Script) clock() float64 {
	if s.inPlay() {
		return s.Host.World.Time()
	}
	return 0
}

func (s *Script) heldBytes() int64 { return s.Host.Bridge.HeldBytes(s.Feature, s.Host.World) }

// worldFor returns the world. Where that is out of reach, it raises an error that names what wanted it.
func (s *Script) worldFor(L *lua.LState, what string) *runtime.World {
	switch {
	case s.isStopped():
		sandbox.Raise(L, "%s: %s is switched off", what, s.Feature)
	case s.Phase == Migrating:
		sandbox.Raise(L, "%s is not available in migrate; build the new data from the old alone", what)
	case !s.inPlay() && s.Spec:
		sandbox.Raise(L, "%s is not available while the file loads; use it inside it() or before_each()", what)
	case !s.inPlay():
		sandbox.Raise(L, "%s is not available while the feature loads; use it in a callback, such as action.run", what)
	}
	return s.Host.World
}

// StateTable returns the table that define.state gives. It always shows the data of the script's current world.
func (s *Script) StateTable() lua.LValue { return value.Deferred("state", s.findState) }

func (s *Script) findState(L *lua.LState) (*value.Bridge, *plain.Table) {
	if L == nil {
		return s.Host.Bridge, &plain.Table{}
	}
	state := s.worldFor(L, "the content of state").State(s.Feature)
	return s.Host.Bridge, cmp.Or(state, &plain.Table{})
}

// maxCachedIDs bounds Script.ids, since a script can make up names without end.
const maxCachedIDs = 4096

// id returns the full ID that a name means in this script.
func (s *Script) id(name string) string {
	if id, ok := s.ids[name]; ok {
		return id
	}
	id := schema.ID(s.Namespace, name)
	if s.ids == nil {
		s.ids = map[string]string{}
	}
	if len(s.ids) < maxCachedIDs {
		s.ids[name] = id
	}
	return id
}

// origin returns the calling line, as the owner of something added to the world.
func (s *Script) origin(L *lua.LState) *def.Origin {
	at := sandbox.Caller(L)
	o := s.origins[at]
	if o == nil {
		o = &def.Origin{Feature: s.Feature, File: at.File, Line: at.Line}
		s.origins[at] = o
	}
	return o
}

// Relocate updates the lines that the world remembers, after an edit that moved a file's code without changing it.
// The map leads from each line of the previous text to that of the new one.
func (s *Script) Relocate(file string, lines map[int]int) {
	if s.moved == nil {
		s.moved = map[string]map[int]int{}
	}
	for first, latest := range s.moved[file] {
		s.moved[file][first] = lines[latest]
	}
	if s.moved[file] == nil {
		s.moved[file] = maps.Clone(lines)
	}

	moved := make(map[sandbox.Position]*def.Origin, len(s.origins))
	for _, o := range s.origins {
		if line, ok := lines[o.Line]; ok && o.File == file {
			o.Line = line
		}
		moved[sandbox.Position{File: o.File, Line: o.Line}] = o
	}
	s.origins = moved
}

// Fault turns an error of this script's state into a fault, with a suggestion if an undefined global caused it.
func (s *Script) Fault(err error) *def.Fault {
	f := Fault(err)
	f.Feature = s.Feature
	e, ok := errors.AsType[*sandbox.Error](err)
	if !ok {
		return f
	}
	s.undoIfRefused(f)
	if !e.Repeatable() && !s.Host.pure.forDisplay {
		s.Host.Unrepeatable = true
	}
	if e.Global != "" {
		var globals []string
		for key := range value.Pairs(nil, s.State.Globals()) {
			globals = append(globals, key.String())
		}
		if match := def.Suggest(e.Global, globals); match != "" {
			f.Word = e.Global
			f.Hint = fmt.Sprintf("did you mean %q?", match)
		}
	}
	// A file that does not compile has never run, and so has no calls to stop in.
	if calls := e.Activations(); calls != nil {
		s.Host.tellDebugger(f, calls)
	}
	return f
}

// Fault turns an error of the sandbox into a fault.
func Fault(err error) *def.Fault {
	e, ok := errors.AsType[*sandbox.Error](err)
	if !ok {
		return &def.Fault{Message: err.Error()}
	}
	f := &def.Fault{Origin: def.Origin{File: e.File, Line: e.Line}, Message: e.Message}
	for _, frame := range e.Trace {
		call := frame.String()
		if frame.Function != "" {
			call += " in " + frame.Function
		}
		f.Trace = append(f.Trace, call)
	}
	return f
}
