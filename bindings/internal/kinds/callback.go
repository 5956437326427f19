package kinds

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Script turns the Lua functions of one script into the callbacks of def structs. It has a method for each signature.
// Package api implements it, and a script is the Owner of each [schema.Callback] that it declares.
type Script interface {
	Applied(lua.LValue) func(def.Entity, def.EffectHandle) error
	Applying(lua.LValue) func(def.Entity, *def.EffectSpec) (bool, error)
	Body(lua.LValue) def.Body
	CameraOffset(lua.LValue) func(u, intensity, amount float64, direction geom.Vec3) (def.View, error)
	CanActivate(lua.LValue) func(*def.Task) (bool, string, error)
	CanTake(lua.LValue) func(pawn, pickup def.Entity) (bool, error)
	Ended(lua.LValue) func(owner def.Entity, ability string, cancelled bool) error
	Execute(lua.LValue) func(*def.Execution) error
	Formula(lua.LValue) def.Formula
	IgnoresPlayer(render lua.LValue) bool
	Migrate(lua.LValue) func(*plain.Table, int) (*plain.Table, error)
	OnAttribute(lua.LValue) func(def.Entity, float64, float64) error
	OnChange(lua.LValue) func(*plain.Table, def.Entity) error
	OnCreate(lua.LValue) func(*plain.Table, def.ItemHandle) error
	OnCue(lua.LValue) def.CueFunc
	OnEnd(lua.LValue) func(*def.Task, bool) error
	OnEntity(lua.LValue) func(def.Entity) error
	OnEvent(lua.LValue) func(def.Entity, *plain.Table, string) error
	OnExecute(lua.LValue) func(def.Entity, float64, *def.Execution) error
	OnJoin(lua.LValue) func(def.Entity, def.Joining) error
	OnLeave(lua.LValue) func(def.Entity, def.Leaving) error
	OnRemove(lua.LValue) func(*def.Execution, string) error
	OnTag(lua.LValue) func(def.Entity, bool) error
	OnTick(lua.LValue) func(*plain.Table, def.Entity, float64) error
	OnUse(lua.LValue) func(def.Entity, def.ItemHandle) error
	Price(lua.LValue) func(def.Entity, *def.AbilitySpec) error
	Removed(lua.LValue) func(target def.Entity, effect, reason string) error
	Render(lua.LValue) func(*def.ScreenCall) (*plain.Table, error)
	Started(lua.LValue) func(owner def.Entity, ability string) error
	SwitchedOff(lua.LValue) func() error
}

// callback returns the type of a Lua function. The signature is for the editor, and adapt is a method of [Script].
func callback[F any](signature string, adapt func(Script, lua.LValue) F) Decoder[F] {
	t := &schema.Type{Shape: schema.Function, Title: signature}
	return decoder(t, func(n *schema.Node) F { return adapted(n, adapt) })
}

// adapted returns the Go form of a node that holds a Lua function.
func adapted[F any](n *schema.Node, adapt func(Script, lua.LValue) F) (f F) {
	if c := schema.As[*schema.Callback](n); c != nil {
		f = adapt(c.Owner.(Script), c.Function)
	}
	return f
}

// The callbacks that several kinds have.
var (
	task           = callback("fun(ctx: lyrebird.Context)", Script.Body)
	entityCallback = callback("fun(entity: lyrebird.Entity)", Script.OnEntity)
)
