package schema

import (
	"fmt"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Reader reads Lua values against types. It goes on after a fault, leaving the faulty part out, so that
// one pass finds them all.
type Reader struct {
	// Thread is the running script's, or nil. Reading is charged to its budget.
	Thread *lua.LState
	// Lines is the state that tracked the tables' lines, or nil.
	Lines  *sandbox.State
	Bridge *value.Bridge
	// Feature is what bare names mean, and Owner goes into each Callback.
	Feature string
	Owner   any
	// KeepRoot keeps an outermost record that lacks a required field. A whole definition must stay, so that its other
	// faults are found and nothing reports it as unknown.
	KeepRoot bool
	// Faults have a path, and a line where one is known.
	Faults def.Faults

	// path holds the keys that lead to the value that is being read.
	path []any
	// heir is the type of the definition that is being read, if that has a base.
	heir *Type
	// nodes counts the values that have been read.
	nodes int
}

const (
	maxNesting = 100
	maxNodes   = 1_000_000
	maxFaults  = 100
	// gaveUp is the count of nodes after a value was found too large. From there on, nothing is read or reported.
	gaveUp = 2 * maxNodes
	// nodeCost is the instructions that a script is charged for each value.
	nodeCost = 2
)

// Read returns the node of a value that stands at some line, or nil after a fault.
func (r *Reader) Read(t *Type, v lua.LValue, at sandbox.Position) *Node {
	r.nodes++
	if len(r.path) > maxNesting || r.nodes > maxNodes {
		return r.giveUp(at)
	}
	if r.Thread != nil {
		sandbox.Charge(r.Thread, nodeCost)
	} else if r.Lines != nil && value.IsDeferred(v) {
		return r.fail(at, "", "export a function that returns it", "the content of state is not available while the feature loads")
	}

	switch t.Shape {
	case Union:
		return r.readUnion(t, v, at)
	case List:
		return r.readList(t, v, at)
	case Map:
		return r.readMap(t, v, at)
	case Record:
		return r.readRecord(t, v, at)
	case Data, Payload:
		return r.readData(t, v, at)
	case Action:
		return r.readAction(t, v, at)
	case Raw:
		return &Node{Type: t, At: at, Value: v}
	}
	if scalar := r.scalar(t, v); scalar != nil {
		return &Node{Type: t, At: at, Value: scalar}
	}
	return r.mismatch(t, v, at)
}

// MustRead returns the node of a float64, a string or a bool that Go code gives. It panics if the type refuses it.
func MustRead(t *Type, constant any) *Node {
	var v lua.LValue
	switch constant := constant.(type) {
	case float64:
		v = lua.LNumber(constant)
	case string:
		v = lua.LString(constant)
	case bool:
		v = lua.LBool(constant)
	default:
		panic(fmt.Sprintf("schema: %v is of the type %T, and not a float64, a string or a bool", constant, constant))
	}

	var r Reader
	n := r.Read(t, v, sandbox.Position{})
	if n == nil {
		panic("schema: " + r.Faults.Error())
	}
	return n
}

// giveUp reports a value that is too large, once.
func (r *Reader) giveUp(at sandbox.Position) *Node {
	if r.nodes > gaveUp {
		return nil
	}
	const stepsShown = 3
	r.nodes = gaveUp
	r.path = r.path[:min(len(r.path), stepsShown)]
	return r.fail(at, "", "a table must not hold itself", "the value is too large, or nested too deeply")
}

// within reads with one more step on the path.
func (r *Reader) within(key any, read func()) {
	depth := len(r.path)
	r.path = append(r.path, key)
	read()
	r.path = r.path[:min(depth, len(r.path))] // giveUp may have cut it shorter
}

// readChild reads a part of a table. It adds it to the parent's children, or if it is faulty, to what that has lost.
func (r *Reader) readChild(parent *Node, key any, t *Type, v lua.LValue, at sandbox.Position) {
	r.within(key, func() {
		if v == lua.LFalse && r.takesAway(t) {
			parent.Children = append(parent.Children, &Node{Key: key, Type: takenAway, At: at, Value: false})
			return
		}
		child := r.Read(t, v, at)
		if child == nil {
			parent.Lost = append(parent.Lost, labelOf(key))
			return
		}
		child.Key = key
		parent.Children = append(parent.Children, child)
	})
}

// lineOf returns the line of a field, or of its table, or else the line given.
func (r *Reader) lineOf(t *lua.LTable, key lua.LValue, fallback sandbox.Position) sandbox.Position {
	if r.Lines == nil {
		return fallback
	}
	if at, ok := r.Lines.FieldPosition(t, key); ok {
		return at
	}
	if at, ok := r.Lines.TablePosition(t); ok {
		return at
	}
	return fallback
}

// report places a fault at the value that is being read. It returns nil, which is the node of a faulty value.
func (r *Reader) report(at sandbox.Position, f *def.Fault) *Node {
	path := ""
	for _, key := range r.path {
		path = join(path, labelOf(key))
	}
	f.Origin = def.Origin{Path: path, File: at.File, Line: at.Line}
	if len(r.Faults) < maxFaults {
		r.Faults = append(r.Faults, f)
	}
	return nil
}

// fail is [Reader.report] for a fault that has no code.
func (r *Reader) fail(at sandbox.Position, word, hint, format string, args ...any) *Node {
	return r.report(at, &def.Fault{Message: fmt.Sprintf(format, args...), Hint: hint, Word: word})
}

// mismatch reports a value that is not of its type.
func (r *Reader) mismatch(t *Type, v lua.LValue, at sandbox.Position) *Node {
	f := &def.Fault{Code: def.WrongValue, Message: fmt.Sprintf("expected %s, found %s", t.Expectation(), value.Describe(v))}
	switch v := v.(type) {
	case lua.LString:
		f.Word = string(v)
		f.Suggestion = def.Suggest(f.Word, t.allWords())
		if f.Suggestion != "" {
			f.Hint = didYouMean(f.Suggestion)
		} else if literalOf(f.Word).Type() != lua.LTString {
			f.Hint = "write it without quotes"
		}
	case lua.LNumber:
		if !geom.IsFinite(float64(v)) {
			f.Hint = "the number is not finite: look for a division by zero"
		}
	}
	return r.report(at, f)
}

// allWords returns the type's words, and those of its choices.
func (t *Type) allWords() []string {
	words := slices.Clone(t.Words)
	for _, choice := range t.Choices {
		words = append(words, choice.Words...)
	}
	return words
}

// literalOf returns the finite number or the boolean that a text spells, or else the text.
func literalOf(text string) lua.LValue {
	if x, err := strconv.ParseFloat(text, 64); err == nil && geom.IsFinite(x) {
		return lua.LNumber(x)
	}
	if text == "true" || text == "false" {
		return lua.LBool(text == "true")
	}
	return lua.LString(text)
}

func didYouMean(meant string) string { return fmt.Sprintf("did you mean %q?", meant) }
