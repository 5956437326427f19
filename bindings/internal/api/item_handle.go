package api

import (
	"cmp"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// describeItemHandle describes a stack of an item.
func describeItemHandle() *Object {
	o := &Object{
		Name:    "item",
		Class:   "Item",
		Doc:     "One stack of an item. Once it is gone, only `id` and `key` are left, and its functions refuse with `missing`.",
		Colon:   true,
		Members: slices.Concat(itemProperties(), itemFunctions()),
		is:      isHandle[def.ItemHandle],
	}
	return o.Build(map[string]lua.LGFunction{
		// A redirect changes the item that a stack's handles name, so only their serials count.
		"__eq": func(L *lua.LState) int {
			a, b := value.RefOf(L.Get(1)), value.RefOf(L.Get(2))
			L.Push(lua.LBool(a.Bridge == b.Bridge && a.Handle.(def.ItemHandle).Serial == b.Handle.(def.ItemHandle).Serial))
			return 1
		},
		"__tostring": func(L *lua.LState) int {
			L.Push(lua.LString("item handle"))
			return 1
		},
	})
}

// stack describes the stack that a member was reached through.
func (c Call) stack() def.Stack {
	stack, _ := c.world().Stack(handle[def.ItemHandle](c))
	return stack
}

// itemOf returns a stack's definition, or an empty one if it is dormant or gone.
func itemOf(s def.Stack) *def.Item { return cmp.Or(s.Definition, &def.Item{}) }

func itemProperties() []*Member {
	part := func(signature, doc string, get func(Call, def.Stack) lua.LValue) *Member {
		return property(signature, doc, func(c Call) lua.LValue { return get(c, c.stack()) })
	}
	return []*Member{
		part("id: string",
			"Its definition's.",
			func(_ Call, s def.Stack) lua.LValue { return lua.LString(s.Handle.Item) }),
		property("key: string",
			"What widgets and screens know the stack by.",
			func(c Call) lua.LValue { return lua.LString(strconv.FormatUint(handle[def.ItemHandle](c).Serial, 10)) }),
		part("name: string",
			"What `rename` gave it, or else what players call its item, or else its ID.",
			func(_ Call, s def.Stack) lua.LValue {
				return lua.LString(cmp.Or(s.Name, itemOf(s).Name, s.Handle.Item))
			}),
		part("description: string?",
			"Its definition's.",
			func(_ Call, s def.Stack) lua.LValue { return optionalText(itemOf(s).Description) }),
		property("exists: boolean", "",
			func(c Call) lua.LValue {
				_, exists := c.world().Stack(handle[def.ItemHandle](c))
				return lua.LBool(exists)
			}),
		part("count: integer", "",
			func(_ Call, s def.Stack) lua.LValue { return lua.LNumber(s.Count) }),
		part("holder: Entity?",
			"The entity or pickup that has it.",
			func(c Call, s def.Stack) lua.LValue { return c.entityValue(s.Holder) }),
		part("equipped: boolean", "",
			func(_ Call, s def.Stack) lua.LValue { return lua.LBool(s.Equipped) }),
		part("slot: string?",
			"Where it is worn, or else the first of its slots.",
			func(_ Call, s def.Stack) lua.LValue { return optionalText(s.Slot) }),
		part("stats: table<string, number>",
			"A copy of what it rolled, with its affixes.",
			func(c Call, s def.Stack) lua.LValue {
				return c.Host.Bridge.Fresh(cmp.Or(s.Stats, &plain.Table{}))
			}),
		part("level: number?",
			"It is 1 unless it was given.",
			func(_ Call, s def.Stack) lua.LValue {
				if s.Level == 0 {
					return lua.LNil
				}
				return lua.LNumber(s.Level)
			}),
		part("rarity: string?", "",
			func(_ Call, s def.Stack) lua.LValue { return optionalText(s.Rarity) }),
		part("affixes: string[]", "",
			func(_ Call, s def.Stack) lua.LValue { return value.Strings(s.Affixes) }),
	}
}

func itemFunctions() []*Member {
	return []*Member{
		Function("has_tag(tag: string): boolean",
			"Whether its definition has the tag, or one below it.",
			func(c Call) int {
				return c.answer(c.world().TagsMatch(itemOf(c.stack()).Tags, c.Text(1)))
			}),
		Function("fragment(name: string): table?",
			"The live fields of a feature's own fragment, or nil.",
			func(c Call) int {
				fields, _ := c.stack().Fragments.Field(c.definition(1)).(*plain.Table)
				return c.Return(c.Host.Bridge.Live(fields, c.Text(1)))
			}),
		Function("split(count: integer): Item?, string?",
			"Makes a new stack of so many of its items, in the same inventory. The refusal is `full`, or `missing` if none would be left.",
			func(c Call) int {
				c.number(1)
				c.charge(spawnCost)
				part, refusal, err := c.world().SplitStack(handle[def.ItemHandle](c), c.count(1, 1, 0))
				c.check(err)
				if refusal != "" {
					return c.refuse(refusal)
				}
				return c.Return(c.itemValue(part))
			}),
		Function("merge(other: Item): true?, (integer|string)?",
			"Takes what fits from another stack in the same inventory, and also returns how many. The refusal is `different` or `missing`.",
			func(c Call) int {
				other := schema.As[def.ItemHandle](c.read(1, &schema.Type{Shape: schema.Item}))
				moved, refusal, err := c.world().MergeStacks(handle[def.ItemHandle](c), other)
				results := c.accepted(refusal, err)
				if refusal != "" {
					return results
				}
				return results + c.Return(lua.LNumber(moved))
			}),
		Function("set_stat(name: string, value: number): true?, string?",
			"Sets a stat, which may be a new one. If it is worn, its wearer changes at once.",
			func(c Call) int {
				c.charge(c.stack().Stats.Size())
				return c.accepted(c.world().SetStat(handle[def.ItemHandle](c), c.Text(1), c.number(2), c.origin(c.L)))
			}),
		Function("rename(text?: string): true?, string?",
			"Gives it a name of its own, of up to 200 characters. Without one, it has its item's again.",
			func(c Call) int {
				var name string
				if c.given(1) {
					name = c.Text(1)
				}
				return c.accepted(c.world().RenameStack(handle[def.ItemHandle](c), name))
			}),
		Function("export(): table?, string?",
			"A copy of it as plain data, for `entity:import_item`. An entity or a handle in a fragment is an error.",
			func(c Call) int {
				data, refusal, err := c.world().ExportItem(handle[def.ItemHandle](c))
				c.check(err)
				if refusal != "" {
					return c.refuse(refusal)
				}
				c.charge(spawnCost + countValues(data))
				return c.Return(c.Host.Bridge.Fresh(data))
			}),
	}
}

// countValues counts those of a table, at any depth, in which no table is held twice.
func countValues(t *plain.Table) int {
	count := t.Size()
	for _, v := range t.All() {
		if inner, ok := v.(*plain.Table); ok {
			count += countValues(inner)
		}
	}
	return count
}
