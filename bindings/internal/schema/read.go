package schema

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Reader reads Lua values against types. It goes on after a fault, leaving the faulty part out, so that
// one pass finds them all.
type Reader struct {
	// Thread is the running script's, or nil.
	Thread *lua.LState
	// Lines is the state that tracked the tables' lines, or nil.
	Lines  *sandbox.State
	Bridge *value.Bridge
	// Feature is what bare names mean, and Owner goes into each Callback.
	Feature string
	Owner   any
	// KeepRoot keeps an outermost record that lacks a required field.
	KeepRoot bool
	// Faults have a path, and a line where one is known.
	Faults def.Faults

	path  []any
	nodes int
}

// Made is the Value of the userdata that an action function returns.
type Made struct {
	Node *Node
	Used bool
}

func (m *Made) String() string { return "an action" }

const (
	maxNesting = 100
	maxNodes   = 1_000_000
	maxWhole   = 1 << 31
)

func (r *Reader) fail(at sandbox.Position, word, hint, format string, args ...any) *Node {
	return r.report(at, &def.Fault{Message: fmt.Sprintf(format, args...), Hint: hint, Word: word})
}

// report places a fault at the value that is being read. It returns nil, which is the node of a faulty value.
func (r *Reader) report(at sandbox.Position, f *def.Fault) *Node {
	path := ""
	for _, key := range r.path {
		path = join(path, (&Node{Key: key}).Label())
	}
	f.Origin = def.Origin{Path: path, File: at.File, Line: at.Line}
	const mostFaults = 100
	if len(r.Faults) < mostFaults {
		r.Faults = append(r.Faults, f)
	}
	return nil
}

// unknownField returns the fault of a name that is none of some fields. Meant is the one that it resembles, or empty.
func unknownField(name, meant string, fields []string) *def.Fault {
	f := &def.Fault{Code: def.UnknownField, Message: fmt.Sprintf("unknown field %q", name), Word: name, Suggestion: meant}
	if meant != "" {
		f.Hint = fmt.Sprintf("did you mean %q?", meant)
	} else {
		f.Hint = "the fields are " + strings.Join(fields, ", ")
	}
	return f
}

func (r *Reader) mismatch(t *Type, v lua.LValue, at sandbox.Position) *Node {
	var hint, word, match string
	if s, ok := v.(lua.LString); ok {
		word = string(s)
		allowed := t.Words
		for _, choice := range t.Choices {
			allowed = append(slices.Clip(allowed), choice.Words...)
		}
		number, notNumber := strconv.ParseFloat(word, 64)
		match = def.Suggest(word, allowed)
		if match != "" {
			hint = fmt.Sprintf("did you mean %q?", match)
		} else if notNumber == nil && geom.IsFinite(number) || word == "true" || word == "false" {
			hint = "write it without quotes"
		}
	} else if x, ok := v.(lua.LNumber); ok && !geom.IsFinite(float64(x)) {
		hint = "the number is not finite: look for a division by zero"
	}
	message := fmt.Sprintf("expected %s, found %s", t.Expectation(), value.Describe(v))
	return r.report(at, &def.Fault{Code: def.WrongValue, Message: message, Hint: hint, Word: word, Suggestion: match})
}

// Read returns the node of a value that stands at some line, or nil after a fault.
func (r *Reader) Read(t *Type, v lua.LValue, at sandbox.Position) *Node {
	if r.nodes++; len(r.path) > maxNesting || r.nodes > maxNodes {
		if r.nodes > 2*maxNodes {
			return nil
		}
		r.nodes, r.path = 2*maxNodes, r.path[:min(len(r.path), 3)]
		return r.fail(at, "", "a table must not hold itself", "the value is too large, or nested too deeply")
	}
	if r.Thread != nil {
		sandbox.Charge(r.Thread, 2)
	} else if r.Lines != nil && value.IsDeferred(v) {
		return r.fail(at, "", "export a function that returns it", "the content of state is not available while the feature loads")
	}
	switch t.Kind {
	case Union:
		return r.union(t, v, at)
	case List:
		return r.list(t, v, at)
	case Map:
		return r.entries(t, v, at)
	case Record:
		return r.record(t, v, at)
	case Data, Payload:
		return r.data(t, v, at)
	case Raw:
		return &Node{Type: t, At: at, Value: v}
	case Action:
		if u, ok := v.(*lua.LUserData); ok {
			if made, ok := u.Value.(*Made); ok {
				if made.Used = true; made.Node == nil {
					return nil // its faults are reported already
				}
				return made.Node.Clone()
			}
		}
		return r.mismatch(t, v, at)
	}
	if scalar := r.scalar(t, v); scalar != nil {
		return &Node{Type: t, At: at, Value: scalar}
	}
	return r.mismatch(t, v, at)
}

var handleNames = map[Kind]string{Entity: "entity", Item: "item"}

// scalar returns nil if the value is not of the type.
func (r *Reader) scalar(t *Type, v lua.LValue) any {
	switch v := v.(type) {
	case lua.LNumber:
		if t.Kind == Number && t.allows(float64(v)) {
			return float64(v)
		}
	case lua.LBool:
		if t.Kind == Boolean {
			return bool(v)
		}
	case lua.LString:
		switch s, known := string(v), slices.Contains(t.Words, string(v)); {
		case known, t.Kind == String && t.Words == nil:
			return s
		case t.Kind != Name || s == "":
		case t.Of == "tag" || t.Of == "attribute" || t.Of == "feature":
			return s
		default:
			return ID(r.Feature, s)
		}
	}
	switch t.Kind {
	case Function:
		if Callable(v) {
			return &Callback{r.Owner, v}
		}
	case Vector:
		if vector, ok := VectorOf(r.Thread, v); ok && vector.IsFinite() {
			return vector
		}
	case Entity, Item:
		if ref := value.RefOf(v); ref != nil && ref.Bridge == r.Bridge && plain.TypeName(ref.Handle) == handleNames[t.Kind] {
			return ref.Handle
		}
	}
	return nil
}

func (t *Type) allows(x float64) bool {
	return (geom.IsFinite(x) || t.Unbounded && math.IsInf(x, 1)) && (!t.Positive || x > 0) && (!t.NotNegative || x >= 0) &&
		(!t.Whole || x == math.Floor(x) && math.Abs(x) < maxWhole)
}

// Callable reports whether a value is a function, or a table that can be called, as a spy can.
func Callable(v lua.LValue) bool {
	if t, ok := v.(*lua.LTable); ok {
		meta, ok := t.Metatable.(*lua.LTable)
		return ok && meta.RawGetString("__call") != lua.LNil
	}
	return v.Type() == lua.LTFunction
}

// VectorOf returns the vector of a vec3, or of a table with three numbers in a list or as x, y and z.
func VectorOf(L *lua.LState, v lua.LValue) (geom.Vec3, bool) {
	t, ok := v.(*lua.LTable)
	if !ok {
		return value.VectorOf(v)
	}
	var axes [3]float64
	given := 0
	for key, item := range value.Pairs(L, t) {
		i := slices.Index([]lua.LValue{lua.LNumber(1), lua.LNumber(2), lua.LNumber(3), lua.LString("x"), lua.LString("y"), lua.LString("z")}, key)
		x, isNumber := item.(lua.LNumber)
		if i < 0 || !isNumber {
			return geom.Vec3{}, false
		}
		axes[i%3], given = float64(x), given|1<<(i%3)
	}
	return geom.Vec3{X: axes[0], Y: axes[1], Z: axes[2]}, given == 0b111
}

func (r *Reader) union(t *Type, v lua.LValue, at sandbox.Position) *Node {
	table, isTable := v.(*lua.LTable)
	var keys []string
	for _, choice := range t.Choices {
		if choice.Kind != Record && r.scalar(choice, v) != nil {
			return r.Read(choice, v, at)
		}
		if choice.Kind != Record || !isTable {
			continue
		}
		i := slices.IndexFunc(choice.Fields, func(f Field) bool { return f.Required })
		if i < 0 || choice.Positional || r.has(table, choice.Fields[i].Name) {
			return r.Read(choice, v, at)
		}
		keys = append(keys, choice.Fields[i].Name)
	}
	if isTable {
		for key := range value.Pairs(r.Thread, table) {
			if match := def.Suggest(key.String(), keys); match != "" {
				return r.report(r.lineOf(table, key, at), unknownField(key.String(), match, keys))
			}
		}
	}
	return r.mismatch(t, v, at)
}

func (r *Reader) has(t *lua.LTable, name string) bool {
	if proxy := sandbox.ProxyOf(t); proxy != nil {
		return proxy.Get(r.Thread, lua.LString(name)) != lua.LNil
	}
	return t.RawGetString(name) != lua.LNil
}

func (r *Reader) data(t *Type, v lua.LValue, at sandbox.Position) *Node {
	table, isTable := v.(*lua.LTable)
	switch {
	case !isTable && (t.TableOnly || t.Kind == Payload):
		return r.mismatch(t, v, at)
	case t.Code && Callable(v):
		return &Node{Type: t, At: at, Value: &Callback{r.Owner, v}}
	case isTable && t.Kind == Data && (sandbox.ProxyOf(v) != nil || table.Metatable == nil || table.Metatable == lua.LNil):
		n, inner := &Node{Type: t, At: at}, data
		if t.Code {
			inner = code
		}
		r.checkRepeats(table)
		for k, item := range value.Pairs(r.Thread, table) {
			key, unfit := r.Bridge.Copy(r.Thread, k)
			if kind := plain.TypeName(key); unfit != nil || kind == "table" || kind == "vec3" {
				r.fail(at, "", "use a number or a string", "a key cannot be %s", value.Describe(k))
				continue
			}
			r.add(n, key, inner, item, r.lineOf(table, k, at))
		}
		return n
	}
	copied, unfit := r.Bridge.Copy(r.Thread, v)
	if unfit != nil {
		return r.fail(at, "", "", "%s %s", cmp.Or(strings.TrimPrefix(unfit.Path, "."), "it"), unfit.Problem)
	}
	return &Node{Type: t, At: at, Value: copied}
}

var code = &Type{Kind: Data, Code: true}
