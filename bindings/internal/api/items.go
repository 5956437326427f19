package api

import (
	"cmp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// item returns an argument that is an item's name, or one stack of it.
func (c Call) item(i int) def.ItemHandle {
	if ref := value.RefOf(c.Arg(i)); ref != nil && ref.Bridge == c.Host.Bridge {
		if h, ok := ref.Handle.(def.ItemHandle); ok {
			return h
		}
	}
	if c.Arg(i).Type() != lua.LTString {
		c.Reject(i, "an item, or its name")
	}
	return def.ItemHandle{Item: c.definition(i)}
}

// optionalDefinition returns the full ID of a name, or "" if none was given.
func (c Call) optionalDefinition(i int) string {
	if !c.given(i) {
		return ""
	}
	return c.definition(i)
}

// itemValue gives lua.LNil for a handle that names no stack.
func (s *Script) itemValue(h def.ItemHandle) lua.LValue {
	if h.Serial == 0 {
		return lua.LNil
	}
	return s.Host.Bridge.Handle(h)
}

// stacks returns a list of some of the entity's stacks.
func (c Call) stacks(keep func(def.Stack) bool) int {
	list, err := c.world().Inventory(c.self())
	c.check(err)
	c.charge(len(list))
	list = slices.DeleteFunc(list, func(s def.Stack) bool { return !keep(s) })
	return c.Return(value.List(list, func(s def.Stack) lua.LValue { return c.itemValue(s.Handle) }))
}

// meansOptions reports whether an argument is meant as a table of some type, even if it has faults. One that is not gets a
// warning, since scripts could once pass anything there.
func (c Call) meansOptions(i int, t *schema.Type) bool {
	if table, ok := c.Arg(i).(*lua.LTable); ok {
		empty := true
		for key := range value.Pairs(c.L, table) {
			if t.Field(key.String()) != nil || def.Suggest(key.String(), t.FieldNames()) != "" {
				return true
			}
			empty = false
		}
		if empty {
			return true
		}
	}
	if c.given(i) {
		c.noteMisfit(i, "a table with "+strings.Join(t.FieldNames(), ", "))
	}
	return false
}

// give is entity:give.
func (c Call) give() int {
	of := c.item(1)
	if of.Serial != 0 && c.given(2) {
		c.Reject(2, "left out when a stack is moved")
	}
	count := c.count(2, 0, 1)
	c.charge(min(count, 1000))
	if of.Serial != 0 || !c.meansOptions(3, kinds.ItemOptions.Type) {
		return c.received(c.world().Give(c.self(), of, count))
	}
	options := kinds.ItemOptions.Decode(c.read(3, kinds.ItemOptions.Type))
	return c.received(c.world().GiveWith(c.self(), of.Item, count, options))
}

// received is accepted, with the stack as a further result.
func (c Call) received(stack def.ItemHandle, refusal string, err error) int {
	results := c.accepted(refusal, err)
	if refusal != "" {
		return results
	}
	return results + c.Return(c.itemValue(stack))
}

// entityItems lists the members for an entity's inventory, equipment and quick bar, and those of pickups.
func entityItems() []*Member {
	return []*Member{
		Function("give(item: string|Item, count?: integer, options?: ItemOptions): true?, (Item|string)?",
			"Makes some of an item, all or none, and also returns the stack. What the options give is not rolled. "+
				"Given a stack, moves it here. The refusal is `full`.",
			Call.give),
		Function("take(item: string|Item, count?: integer): true?, string?",
			"Destroys some of an item, all or none, what is worn last. The refusal is `missing`.",
			func(c Call) int {
				return c.accepted(c.world().Take(c.self(), c.item(1), c.count(2, 0, 1)))
			}),
		Function("drop(item: string|Item, pickup?: string): Entity?, string?",
			"Throws a whole stack on the ground ahead, and returns its pickup. The refusal is `missing`.",
			func(c Call) int {
				pickup := c.optionalDefinition(2)
				c.charge(spawnCost)
				dropped, refusal, err := c.world().Drop(c.self(), c.item(1), pickup)
				c.check(err)
				if refusal != "" {
					return c.refuse(refusal)
				}
				return c.Return(c.entityValue(dropped))
			}),
		Function("drop_all(pickup?: string): Entity[]",
			"Throws each of its stacks on the ground around it, dormant ones too, and returns their pickups.",
			func(c Call) int {
				pickups, err := c.world().DropAll(c.self(), c.optionalDefinition(1))
				c.check(err)
				c.charge(spawnCost * len(pickups))
				return c.entities(pickups)
			}),
		Function("count(item: string|Item): integer",
			"How many it has.",
			func(c Call) int {
				count, err := c.world().Count(c.self(), c.item(1))
				c.check(err)
				return c.Return(lua.LNumber(count))
			}),
		Function("items(): Item[]",
			"Its stacks, oldest first.",
			func(c Call) int {
				return c.stacks(func(def.Stack) bool { return true })
			}),
		Function("equipment(): Item[]",
			"Those that it wears.",
			func(c Call) int {
				return c.stacks(func(s def.Stack) bool { return s.Equipped })
			}),
		Function("equip(item: string|Item): true?, string?",
			"Wears an item, in place of what is in its slot. The refusal is `missing` or `not_equippable`.",
			func(c Call) int {
				return c.accepted(c.world().Equip(c.self(), c.item(1)))
			}),
		Function("unequip(item: string|Item): true?, string?",
			"Takes it off. The refusal is `missing` or `not_equipped`.",
			func(c Call) int {
				return c.accepted(c.world().Unequip(c.self(), c.item(1)))
			}),
		Function("use(item: string|Item): true?, string?",
			"Uses one up. The refusal is `missing`, `not_consumable`, or its effect's, and then it is kept.",
			func(c Call) int {
				return c.accepted(c.world().Use(c.self(), c.item(1)))
			}),
		Function("quick_bar(): (Item|false)[], integer?",
			"What is in each quick slot, and which one is selected.",
			func(c Call) int {
				items, selected, err := c.world().QuickBar(c.self())
				c.check(err)
				results := c.Return(value.List(items, func(h def.ItemHandle) lua.LValue {
					if h.Serial == 0 {
						return lua.LFalse
					}
					return c.itemValue(h)
				}))
				if selected > 0 {
					results += c.Return(lua.LNumber(selected))
				}
				return results
			}),
		Function("set_quick_slot(slot: integer, item?: string|Item): true?, string?",
			"Puts an item that it has in a quick slot, or empties that.",
			func(c Call) int {
				var of def.ItemHandle
				if c.given(2) {
					of = c.item(2)
				}
				return c.accepted(c.world().SetQuickSlot(c.self(), c.count(1, 1, 0), of))
			}),
		Function("select_quick_slot(slot: integer): true?, string?",
			"Takes off the selected slot's item, and then wears this one's.",
			func(c Call) int {
				return c.accepted(c.world().SelectQuickSlot(c.self(), c.count(1, 1, 0)))
			}),
		Function("cycle_quick_bar(direction?: 1|-1): true?, string?",
			"Selects the next slot that is not empty. The refusal is `empty`.",
			func(c Call) int {
				return c.accepted(c.world().CycleQuickBar(c.self(), c.given(1) && c.number(1) < 0))
			}),
		Function("spin(rate: number)",
			"For a pickup: turns at these degrees a second, from where it is.",
			func(c Call) int {
				return c.done(c.world().Spin(c.self(), c.number(1)))
			}),
		Function("bob(amplitude: number, rate: number)",
			"For a pickup: bobs from where it is. The rate is in radians a second.",
			func(c Call) int {
				return c.done(c.world().Bob(c.self(), c.number(1), c.number(2)))
			}),
	}
}

// describeItemHandle describes a stack of an item.
func describeItemHandle() *Object {
	part := func(signature, doc string, get func(Call, def.Stack) lua.LValue) *Member {
		return property(signature, doc, func(c Call) lua.LValue {
			stack, _ := c.world().Stack(handle[def.ItemHandle](c))
			return get(c, stack)
		})
	}
	definition := func(s def.Stack) *def.Item { return cmp.Or(s.Definition, &def.Item{}) }
	return describeHandle[def.ItemHandle]("item", "Item", "One stack of an item. Once it is gone, only `id` is left.",
		part("id: string",
			"Its definition's.",
			func(_ Call, s def.Stack) lua.LValue { return lua.LString(s.Handle.Item) }),
		part("name: string",
			"What players call it, or else its ID.",
			func(_ Call, s def.Stack) lua.LValue { return lua.LString(cmp.Or(definition(s).Name, s.Handle.Item)) }),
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
			"Where it is worn.",
			func(_ Call, s def.Stack) lua.LValue {
				return optionalText(cmp.Or(definition(s).Equippable, &def.Equippable{}).Slot)
			}),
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
		Function("has_tag(tag: string): boolean",
			"Whether its definition has the tag, or one below it.",
			func(c Call) int {
				stack, _ := c.world().Stack(handle[def.ItemHandle](c))
				return c.answer(c.world().TagsMatch(definition(stack).Tags, c.Text(1)))
			}),
		Function("fragment(name: string): table?",
			"The live fields of a feature's own fragment, or nil.",
			func(c Call) int {
				stack, _ := c.world().Stack(handle[def.ItemHandle](c))
				fields, _ := stack.Fragments.Field(c.definition(1)).(*plain.Table)
				return c.Return(c.Host.Bridge.Live(fields, c.Text(1)))
			}),
	)
}

// worldPickups lists the world's members for pickups.
func worldPickups() []*Member {
	return []*Member{
		Function("spawn_pickup(pickup: string, options?: DropOptions): Entity",
			"Makes a pickup, at rest.",
			func(c Call) int {
				c.charge(spawnCost)
				pickup, err := c.world().SpawnPickup(c.definition(1), kinds.DropOptions.Decode(c.options(2, kinds.DropOptions.Type)))
				c.check(err)
				return c.Return(c.entityValue(pickup))
			}),
	}
}
