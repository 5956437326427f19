package api

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

var newVector = Function("vec3(x?: number, y?: number, z?: number): vec3", "Makes a vector. Parts left out are 0.", func(c Call) int {
	var axes [3]float64
	for i := range axes {
		if c.given(i + 1) {
			axes[i] = c.number(i + 1)
		}
	}
	return c.Return(value.Vector(geom.Vec3{X: axes[0], Y: axes[1], Z: axes[2]}))
})

// thisVector returns the vector that a member was reached through.
func (c Call) thisVector() geom.Vec3 {
	v, _ := value.VectorOf(c.L.Get(1))
	return v
}

// describeVector describes vectors, and fills in their metatable.
func describeVector() *Object {
	o := &Object{
		Name:  "vec3",
		Class: "vec3",
		Colon: true,
		is:    isUserData[*geom.Vec3],
		Doc:   "An immutable vector, with `+`, `-`, `==`, and `*` and `/` by a number. X is forward and Z is up.",
		Members: []*Member{
			property("x: number", "",
				func(c Call) lua.LValue { return lua.LNumber(c.thisVector().X) }),
			property("y: number", "",
				func(c Call) lua.LValue { return lua.LNumber(c.thisVector().Y) }),
			property("z: number", "",
				func(c Call) lua.LValue { return lua.LNumber(c.thisVector().Z) }),
			Function("length(): number", "",
				func(c Call) int {
					return c.Return(lua.LNumber(c.thisVector().Length()))
				}),
			Function("distance(other: vec3): number", "",
				func(c Call) int {
					return c.Return(lua.LNumber(c.thisVector().Sub(c.vector(1)).Length()))
				}),
			Function("dot(other: vec3): number", "",
				func(c Call) int {
					return c.Return(lua.LNumber(c.thisVector().Dot(c.vector(1))))
				}),
			Function("cross(other: vec3): vec3", "",
				func(c Call) int {
					return c.Return(value.Vector(c.thisVector().Cross(c.vector(1))))
				}),
			Function("normalized(): vec3",
				"The zero vector stays zero.",
				func(c Call) int {
					return c.Return(value.Vector(c.thisVector().Normalized()))
				}),
			Function("angles(): number, number",
				"The yaw and pitch that face along it.",
				func(c Call) int {
					yaw, pitch := c.thisVector().Angles()
					return c.Return(lua.LNumber(yaw), lua.LNumber(pitch))
				}),
			Function("rotated(yaw: number, pitch?: number): vec3",
				"From the frame of an entity with this aim to the world's.",
				func(c Call) int {
					pitch := 0.0
					if c.given(2) {
						pitch = c.number(2)
					}
					return c.Return(value.Vector(c.thisVector().Rotate(c.number(1), pitch)))
				}),
		},
	}
	o.Build(vectorOperators())
	*value.VectorMetatable = *o.metatable
	return o
}

// operand is one side of an operator on vectors.
type operand struct {
	vector             geom.Vec3
	number             float64
	isVector, isNumber bool
}

func operandOf(v lua.LValue) operand {
	vector, isVector := value.VectorOf(v)
	number, isNumber := v.(lua.LNumber)
	return operand{vector: vector, number: float64(number), isVector: isVector, isNumber: isNumber}
}

// operator makes an arithmetic metamethod. apply reports whether the operands suit it; the verb and hint are for when they don't.
func operator(verb, hint string, apply func(a, b operand) (geom.Vec3, bool)) lua.LGFunction {
	return func(L *lua.LState) int {
		result, ok := apply(operandOf(L.Get(1)), operandOf(L.Get(2)))
		if !ok {
			sandbox.Raise(L, "cannot %s %s and %s; %s", verb, value.Describe(L.Get(1)), value.Describe(L.Get(2)), hint)
		}
		L.Push(value.Vector(result))
		return 1
	}
}

// vectorOperators returns the metamethods of vectors.
func vectorOperators() map[string]lua.LGFunction {
	return map[string]lua.LGFunction{
		"__add": operator("add", "both must be vectors", func(a, b operand) (geom.Vec3, bool) {
			return a.vector.Add(b.vector), a.isVector && b.isVector
		}),
		"__sub": operator("subtract", "both must be vectors", func(a, b operand) (geom.Vec3, bool) {
			return a.vector.Sub(b.vector), a.isVector && b.isVector
		}),
		"__mul": operator("multiply", "one must be a number; for two vectors use dot or cross", func(a, b operand) (geom.Vec3, bool) {
			if a.isNumber {
				a, b = b, a
			}
			return a.vector.Scale(b.number), a.isVector && b.isNumber
		}),
		"__div": operator("divide", "divide a vector by a number", func(a, b operand) (geom.Vec3, bool) {
			quotient := geom.Vec3{X: a.vector.X / b.number, Y: a.vector.Y / b.number, Z: a.vector.Z / b.number}
			return quotient, a.isVector && b.isNumber
		}),
		"__unm": operator("negate", "", func(a, _ operand) (geom.Vec3, bool) {
			return geom.Vec3{}.Sub(a.vector), true
		}),
		"__eq": func(L *lua.LState) int {
			a, _ := value.VectorOf(L.Get(1))
			b, _ := value.VectorOf(L.Get(2))
			L.Push(lua.LBool(a == b))
			return 1
		},
		"__tostring": func(L *lua.LState) int {
			L.Push(lua.LString(value.Describe(L.Get(1))))
			return 1
		},
		"__newindex": func(L *lua.LState) int {
			sandbox.Raise(L, "a vec3 cannot be changed; make a new one with vec3(x, y, z)")
			return 0
		},
	}
}
