package api

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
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

// give is entity:give.
func (c Call) give() int {
	of := c.item(1)
	count := c.count(2, 0, 1)
	hasOptions := c.meansOptions(3, kinds.ItemOptions.Type)
	if of.Serial != 0 {
		return c.moveStack(of, count, hasOptions)
	}
	c.charge(min(count, 1000))
	if !hasOptions {
		return c.received(c.world().Give(c.self(), of, count))
	}
	options := kinds.ItemOptions.Decode(c.read(3, kinds.ItemOptions.Type))
	return c.received(c.world().GiveWith(c.self(), of.Item, count, options))
}

// moveStack is entity:give for a stack.
func (c Call) moveStack(of def.ItemHandle, count int, hasOptions bool) int {
	if hasOptions && len(c.read(3, kinds.ItemOptions.Type).Items()) > 0 {
		c.Reject(3, "left out when a stack is moved")
	}
	c.charge(1)
	if c.given(2) {
		return c.received(c.world().GiveSome(c.self(), of, count))
	}
	return c.received(c.world().Give(c.self(), of, count))
}

// drop is entity:drop.
func (c Call) drop() int {
	var pickup string
	var count int
	switch c.Arg(2).Type() {
	case lua.LTTable:
		options := c.read(2, kinds.ThrowOptions)
		pickup = options.Text("pickup")
		count = options.Int("count")
	case lua.LTNumber:
		c.Reject(2, "a table such as { count = 2 }, or a pickup's name")
	default:
		pickup = c.optionalDefinition(2)
	}
	c.charge(spawnCost)
	if count > 0 {
		return c.dropped(c.world().DropSome(c.self(), c.item(1), count, pickup))
	}
	return c.dropped(c.world().Drop(c.self(), c.item(1), pickup))
}

// dropped raises an error, or returns a pickup, or nil and the reason for a refusal.
func (c Call) dropped(pickup def.Entity, refusal string, err error) int {
	c.check(err)
	if refusal != "" {
		return c.refuse(refusal)
	}
	return c.Return(c.entityValue(pickup))
}

// equip is entity:equip.
func (c Call) equip() int {
	of := c.item(1)
	slot, isText := c.Arg(2).(lua.LString)
	// Scripts could once pass anything here, and no item then had a list of slots. So only for such a one is a wrong slot an error.
	if c.given(2) && (!isText || !c.takesSlot(of, string(slot))) {
		c.noteMisfit(2, "one of the item's slots")
		slot = ""
	}
	return c.accepted(c.world().EquipIn(c.self(), of, string(slot)))
}

// takesSlot reports whether a slot is for the world to judge: it is the item's, or the item has a list of them or cannot be worn.
func (c Call) takesSlot(of def.ItemHandle, slot string) bool {
	stacks, err := c.world().Inventory(c.self())
	c.check(err)
	c.charge(len(stacks))
	for _, s := range stacks {
		isMeant := s.Handle.Serial == of.Serial || of.Serial == 0 && s.Handle.Item == of.Item
		if isMeant && s.Definition != nil && s.Definition.Equippable != nil {
			return len(s.Definition.Equippable.Slots) > 0 || s.Slot == slot
		}
	}
	return true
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
				"Given a stack, moves it here, or `count` of it. The refusal is `full`, or `missing` if the stack has fewer.",
			Call.give),
		Function("take(item: string|Item, count?: integer): true?, string?",
			"Destroys some of an item, all or none, what is worn last. The refusal is `missing`.",
			func(c Call) int {
				return c.accepted(c.world().Take(c.self(), c.item(1), c.count(2, 0, 1)))
			}),
		Function("import_item(data: table): true?, (Item|string)?",
			"Adds what `item:export` returned, with nothing rolled again, and also returns the stack. The refusal is `full`.",
			func(c Call) int {
				if !c.given(1) {
					c.Reject(1, "a table")
				}
				data := c.payload(1)
				stack, refusal, err := c.world().ImportItem(c.self(), data)
				count, _ := data.Field("count").(float64)
				c.charge(int(max(0, min(count, 1000))))
				return c.received(stack, refusal, err)
			}),
		Function("drop(item: string|Item, options?: ThrowOptions|string): Entity?, string?",
			"Throws a whole stack, or `count` of an item, on the ground ahead, and returns its pickup. "+
				"A name stands for `pickup`. The refusal is `missing`.",
			Call.drop),
		Function("take_all()",
			"Destroys all its items, worn and dormant ones too.",
			func(c Call) int {
				stacks, _ := c.world().Inventory(c.self()) // TakeAll tells if it is gone
				c.charge(changeCost * len(stacks))
				return c.done(c.world().TakeAll(c.self()))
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
		Function("equip(item: string|Item, slot?: string): true?, string?",
			"Wears an item, in place of what is in its slot: the one named, or else the first of its own that is free, "+
				"or else the first. The refusal is `missing` or `not_equippable`.",
			Call.equip),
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
