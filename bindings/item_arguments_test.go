package bindings_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lyrebird/lyrebird/bindings"
)

func TestWhatGiveAndEquipOnceIgnoredIsOnlyAWarning(t *testing.T) {
	const source = `define.item("sword", { fragments = { equippable = { slot = "hand" } } })
		define.experience("e", {})
		return { actions = { action.run(function(ctx)
			assert(ctx.owner:give("sword", 1, "quest"))
			assert(ctx.owner:give("sword", 1, { label = "quest", tags = {}, rarity = "common" }))
			assert(ctx.owner:equip("sword", "main_hand"))
			assert(ctx.owner:equip("sword", true))
			assert(ctx.owner:equip("sword", "hand"))
		end) } }`
	catalog := must(bindings.Open(bindings.Config{BuiltIn: fstest.MapFS{"m/feature.lua": {Data: []byte(source)}}}))
	game := startGame(t, catalog, bindings.GameConfig{})

	var lines []int
	for _, w := range game.Warnings() {
		lines = append(lines, w.Line)
	}
	if !slices.Equal(lines, []int{4, 5, 6, 7}) {
		t.Errorf("the warnings are of the lines %v, want 4 to 7", lines)
	}
	stacks := must(game.World().Inventory(game.World().Game()))
	if len(stacks) != 2 || !stacks[0].Equipped {
		t.Errorf("the stacks are %+v, want two, of which the first is worn", stacks)
	}
}

func TestAnEffectThatCannotWorkAsAnAffixGetsAWarning(t *testing.T) {
	const source = `define.attributes("body", { Power = 1 })
		define.effect("heal", {})
		define.effect("burn", { duration = 1, modifiers = { { attribute = "Power", add = { value = "Fire" } } } })
		define.item("ring", { fragments = { equippable = {}, stats = { affixes = {
			{ name = "Kind", effects = { "heal" } },
			{ name = "Warm", effects = { "burn" }, stats = { Fier = 1 } },
			{ name = "Hot", effects = { "burn" }, stats = { Fire = 1 } },
		} } } })
		define.experience("e", {})
		return {}`
	catalog := must(bindings.Open(bindings.Config{BuiltIn: fstest.MapFS{"m/feature.lua": {Data: []byte(source)}}}))
	warnings := catalog.Check()
	if len(warnings) != 2 || !strings.Contains(warnings[0].Message, "is instant") || !strings.Contains(warnings[1].Message, `"Fire"`) {
		t.Errorf("got %v", warnings)
	}
}
