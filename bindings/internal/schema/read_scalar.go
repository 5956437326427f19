package schema

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// handleNames holds what plain data calls the handles of each shape.
var handleNames = map[Shape]string{Entity: "entity", Item: "item"}

// scalar returns the Value of a node without children, or nil if the Lua value is not of the type.
func (r *Reader) scalar(t *Type, v lua.LValue) any {
	switch t.Shape {
	case Number:
		if x, ok := v.(lua.LNumber); ok && t.allows(float64(x)) {
			return float64(x)
		}
	case Boolean:
		if b, ok := v.(lua.LBool); ok {
			return bool(b)
		}
	case String:
		if s, ok := v.(lua.LString); ok && (t.Words == nil || slices.Contains(t.Words, string(s))) {
			return string(s)
		}
	case Name:
		if s, ok := v.(lua.LString); ok && s != "" {
			return r.fullName(t, string(s))
		}
	case Function:
		if Callable(v) {
			return &Callback{Owner: r.Owner, Function: v}
		}
	case Vector:
		if vector, ok := VectorOf(r.Thread, v); ok && vector.IsFinite() {
			return vector
		}
	case Entity, Item:
		ref := value.RefOf(v)
		if ref != nil && ref.Bridge == r.Bridge && plain.TypeName(ref.Handle) == handleNames[t.Shape] {
			return ref.Handle
		}
	}
	return nil
}

func (r *Reader) fullName(t *Type, name string) string {
	if t.Bare || slices.Contains(t.Words, name) {
		return name
	}
	return ID(r.Feature, name)
}

// maxWhole bounds whole numbers, so that they fit an int on any machine.
const maxWhole = 1 << 31

// allows reports whether a number is in the type's range.
func (t *Type) allows(x float64) bool {
	switch {
	case t.Positive && x <= 0, t.NotNegative && x < 0:
		return false
	case t.Whole:
		return x == math.Floor(x) && math.Abs(x) < maxWhole
	}
	return geom.IsFinite(x) || t.Unbounded && math.IsInf(x, 1)
}

// Callable reports whether a value is a function, or a table that can be called, as a spy can.
func Callable(v lua.LValue) bool {
	if t, ok := v.(*lua.LTable); ok {
		meta, ok := t.Metatable.(*lua.LTable)
		return ok && meta.RawGetString("__call") != lua.LNil
	}
	return v.Type() == lua.LTFunction
}

// axisKeys holds the two keys that each axis may have, three places apart.
var axisKeys = []lua.LValue{lua.LNumber(1), lua.LNumber(2), lua.LNumber(3), lua.LString("x"), lua.LString("y"), lua.LString("z")}

// VectorOf returns the vector of a vec3, or of a table with three numbers in a list or as x, y and z.
func VectorOf(L *lua.LState, v lua.LValue) (geom.Vec3, bool) {
	t, ok := v.(*lua.LTable)
	if !ok {
		return value.VectorOf(v)
	}

	var axes [3]float64
	var given [3]bool
	for key, item := range value.Pairs(L, t) {
		i := slices.Index(axisKeys, key)
		x, isNumber := item.(lua.LNumber)
		if i < 0 || !isNumber {
			return geom.Vec3{}, false
		}
		axes[i%3] = float64(x)
		given[i%3] = true
	}
	return geom.Vec3{X: axes[0], Y: axes[1], Z: axes[2]}, given == [3]bool{true, true, true}
}
