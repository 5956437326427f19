package api

import (
	"cmp"
	"fmt"

	"github.com/agnivade/levenshtein"
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// context is the ctx of a task. It stays readable after the task has ended.
type context struct {
	def.Task // a copy of what does not change
	script   *Script
	value    lua.LUserData
	own      map[string]lua.LValue // fields that the script added

	live      *def.Task     // the runtime's own, which is valid only while the body runs
	coroutine *sandbox.Task // nil until the body first runs
	wait      def.Wait      // the latest that the body asked for
	names     []string      // those of its alternatives, if it is a wait.any
	answer    *answer       // what the body goes on with, if that is not the world's to say
}

// contextOf returns the ctx of a task, which its activate and on_end share if they are of one script.
func (s *Script) contextOf(t *def.Task) *context {
	if c, ok := t.Data.(*context); ok && c.script == s {
		return c
	}
	c := &context{Task: *t, script: s}
	c.value = lua.LUserData{Value: c, Metatable: contextObject.metatable}
	if kept, ok := t.Data.(*plain.Table); ok {
		// The task was loaded from a save, which kept what Save returned.
		c.own = map[string]lua.LValue{}
		t.Data = nil
		for name, v := range kept.All() {
			c.own[fmt.Sprint(name)] = s.Host.Bridge.Fresh(v)
		}
	}
	if t.Data == nil {
		t.Data = c
	}
	return c
}

// Save returns the script's own fields that are plain data, for on_end after a load.
func (c *context) Save() *plain.Table {
	if len(c.own) == 0 {
		return nil
	}
	kept := &plain.Table{}
	for name, v := range c.own {
		if copied, bad := c.script.Host.Bridge.Copy(nil, v); bad == nil {
			kept.Set(name, copied)
		}
	}
	return kept
}

// Fields implements sandbox.Holder.
func (c *context) Fields() map[string]lua.LValue { return c.own }

// Close drops the Lua side of a task that has ended.
func (c *context) Close() {
	if c.coroutine != nil {
		c.coroutine.Drop()
	}
}

func (*context) String() string { return "a task's ctx" }

// userData returns what a userdata holds, if that is a T.
func userData[T any](v lua.LValue) (inner T, ok bool) {
	if u, isUserData := v.(*lua.LUserData); isUserData {
		inner, ok = u.Value.(T)
	}
	return inner, ok
}

func isUserData[T any](v lua.LValue) bool {
	_, ok := userData[T](v)
	return ok
}

// context returns the ctx that a member was reached through.
func (c Call) context() *context {
	ctx, _ := userData[*context](c.L.Get(1))
	return ctx
}

// optionalText gives lua.LNil for an empty string.
func optionalText(s string) lua.LValue {
	if s == "" {
		return lua.LNil
	}
	return lua.LString(s)
}

// describeContext describes the ctx of a task. A script may also keep fields of its own in it.
func describeContext() *Object {
	o := &Object{
		Name:  "ctx",
		Class: "Context",
		Colon: true,
		is:    isUserData[*context],
		Doc:   "What a task is given. Fields of your own last until `on_end`, and those that are plain data also through a save.",
		Members: []*Member{
			property("owner: Entity",
				"The caster, or `world.game` in a task that is no cast.",
				func(c Call) lua.LValue { return c.entityValue(c.context().Owner) }),
			property("ability: string?",
				"The ability's ID.",
				func(c Call) lua.LValue { return optionalText(c.context().Ability) }),
			property("level: number",
				"The level it was granted at.",
				func(c Call) lua.LValue { return lua.LNumber(c.context().Level) }),
			property("payload: table?",
				"That of `activate`, or of the triggering event.",
				func(c Call) lua.LValue {
					return c.Host.Bridge.Live(c.context().Payload, "payload")
				}),
			property("item: Item?",
				"The equipment that granted the ability.",
				func(c Call) lua.LValue { return c.itemValue(c.context().Item) }),
			property("event: string?",
				"The tag that triggered the cast.",
				func(c Call) lua.LValue { return optionalText(c.context().Event) }),
			property("restarted: boolean",
				"Whether a reload or a load started it in place of an earlier one.",
				func(c Call) lua.LValue { return lua.LBool(c.context().Restarted) }),
			property("loaded: boolean",
				"For an `action.run`: whether the load of a save started it.",
				func(c Call) lua.LValue { return lua.LBool(c.context().Loaded) }),
			property("active: boolean",
				"False once it has ended. A body that cancels itself runs on to its next wait.",
				func(c Call) lua.LValue {
					return lua.LBool(c.world().Running(c.context().Handle))
				}),
			Function("commit(): true?, string?, string[]?",
				"Pays the cost and starts the cooldown, or does neither.",
				func(c Call) int {
					return c.outcome(c.world().Commit(c.context().Handle))
				}),
			Function("hold(effect: string, options?: ApplyOptions): EffectHandle?, string?",
				"Applies an effect to the owner, at the task's level, until the task ends.",
				func(c Call) int {
					return c.applied(c.world().Hold(c.context().Handle, c.definition(1), c.application(2)))
				}),
		},
	}
	o.Other = func(c Call, name string) lua.LValue {
		if v := c.context().own[name]; v != nil {
			return v
		}
		if nearMiss(name, o) {
			return nil
		}
		return lua.LNil
	}
	o.setOther = func(c Call, name string, v lua.LValue) {
		sandbox.RefuseLook(c.L, "assign to a field of ctx")
		ctx := c.context()
		if ctx.own == nil {
			ctx.own = map[string]lua.LValue{}
		}
		ctx.own[name] = v
	}
	return o.Build(nil)
}

// nearMiss reports whether a name looks like a typo for one of an object's members.
func nearMiss(name string, o *Object) bool {
	match := def.Suggest(name, o.Names())
	if match == "" {
		return false
	}
	similarLength := len(name) >= len(match)-1 && len(name) <= len(match)+1
	return similarLength && name[0] == match[0] && levenshtein.ComputeDistance(name, match) <= 2
}

// execution is the ctx of an effect.
type execution struct {
	def.Execution
	value lua.LUserData
}

func (*execution) String() string { return "an effect's ctx" }

// executionValue copies an execution, since a script may keep its ctx after the call.
func executionValue(x *def.Execution) lua.LValue {
	e := &execution{Execution: *x}
	e.value = lua.LUserData{Value: e, Metatable: executionObject.metatable}
	return &e.value
}

// describeExecution describes the ctx of an effect's functions.
func describeExecution() *Object {
	part := func(signature, doc string, get func(Call, *execution) lua.LValue) *Member {
		return property(signature, doc, func(c Call) lua.LValue {
			x, _ := userData[*execution](c.L.Get(1))
			return get(c, x)
		})
	}
	o := &Object{
		Name:  "ctx",
		Class: "Execution",
		Colon: true,
		is:    isUserData[*execution],
		Doc:   "What an effect's functions are given.",
		Members: []*Member{
			part("target: Entity", "",
				func(c Call, x *execution) lua.LValue { return c.entityValue(x.Target) }),
			part("source: Entity",
				"It may be destroyed.",
				func(c Call, x *execution) lua.LValue { return c.entityValue(x.Source) }),
			part("effect: string",
				"The effect's ID, or the ability's in a cost or cooldown.",
				func(_ Call, x *execution) lua.LValue { return lua.LString(x.Effect) }),
			part("tags: string[]",
				"The effect's own tags.",
				func(_ Call, x *execution) lua.LValue { return value.Strings(x.Tags) }),
			Function("has_tag(tag: string): boolean",
				"Whether one of the effect's own tags is this tag, or below it.",
				func(c Call) int {
					x, _ := userData[*execution](c.L.Get(1))
					return c.answer(c.world().TagsMatch(x.Tags, c.Text(1)))
				}),
			part("item: Item?",
				"The item that is worn or used, or that the caller gave.",
				func(c Call, x *execution) lua.LValue { return c.itemValue(x.Item) }),
			part("level: number", "",
				func(_ Call, x *execution) lua.LValue { return lua.LNumber(x.Level) }),
			part("stacks: integer", "",
				func(_ Call, x *execution) lua.LValue { return lua.LNumber(x.Stacks) }),
			part("values: table<string, any>",
				"Those the caller gave.",
				func(c Call, x *execution) lua.LValue {
					x.Values = cmp.Or(x.Values, &plain.Table{})
					return c.Host.Bridge.Live(x.Values, "values")
				}),
			part("handle: EffectHandle?",
				"The application, once a lasting effect is on its target.",
				func(c Call, x *execution) lua.LValue {
					if x.Handle.Serial == 0 {
						return lua.LNil
					}
					return c.Host.Bridge.Handle(x.Handle)
				}),
			part("payload: table?",
				"The one the caller gave.",
				func(c Call, x *execution) lua.LValue { return c.Host.Bridge.Live(x.Payload, "payload") }),
		},
	}
	// A typo is an error, and so is owner, which only a task's ctx has. Other names read as nil.
	o.Other = func(_ Call, name string) lua.LValue {
		if nearMiss(name, o) || name == "owner" {
			return nil
		}
		return lua.LNil
	}
	return o.Build(nil)
}
