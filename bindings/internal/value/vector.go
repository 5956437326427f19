package value

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// VectorMetatable is the metatable of all vectors. Package api, which defines their members, fills it in.
var VectorMetatable = NewTable(0, 12)

// Vector returns the Lua value of a vector.
func Vector(v geom.Vec3) lua.LValue {
	// The userdata and the vector that it points to take one allocation.
	both := &struct {
		lua.LUserData
		vector geom.Vec3
	}{vector: v}
	both.Value = &both.vector
	both.Metatable = VectorMetatable
	return &both.LUserData
}

// VectorOf returns the vector behind a value.
func VectorOf(v lua.LValue) (vector geom.Vec3, ok bool) {
	if u, isUserData := v.(*lua.LUserData); isUserData {
		if held, isVector := u.Value.(*geom.Vec3); isVector {
			return *held, true
		}
	}
	return vector, false
}

// FormatVector writes a vector as the call that makes it. Adding 0 turns -0 into 0.
func FormatVector(v geom.Vec3) string {
	return "vec3(" + sandbox.FormatNumber(v.X+0) + ", " + sandbox.FormatNumber(v.Y+0) + ", " + sandbox.FormatNumber(v.Z+0) + ")"
}
