package bindings_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/lyrebird/lyrebird/bindings"
)

func TestWhatGiveAndEquipOnceIgnoredIsOnlyAWarning(t *testing.T) {
	const source = `define.item("sword", { fragments = { equippable = { slot = "hand" } } })
		define.experience("e", {})
		return { actions = { action.run(function(ctx)
			assert(ctx.owner:give("sword", 1, "quest"))
			assert(ctx.owner:give("sword", 1, { from = "quest" }))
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
