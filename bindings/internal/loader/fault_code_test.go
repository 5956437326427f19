package loader_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// codedMistake is a feature's file with one mistake, and what a program may rely on in its fault.
type codedMistake struct {
	name, lua                string
	code                     def.FaultCode
	word, within, suggestion string
}

// coinTable declares an item, and a loot table that drops it.
const coinTable = `define.item("coin") define.loot("purse", { entries = { item = "coin" } }) `

var codedMistakes = []codedMistake{
	{
		name:       "a misspelled definition",
		lua:        `define.effect("burn") define.pickup("p", { effect = "brun" })`,
		code:       def.UnknownName,
		word:       "brun",
		suggestion: "mod:burn",
	},
	{
		name:       "a misspelled tag",
		lua:        `define.tags({ "Burning" }) define.effect("e", { tags = "Burnin" })`,
		code:       def.UnknownName,
		word:       "Burnin",
		suggestion: "Burning",
	},
	{
		name: "an unknown attribute",
		lua:  `define.effect("e", { modifiers = { attribute = "Mana", add = 1 } })`,
		code: def.UnknownName,
		word: "Mana",
	},
	{
		name: "a misspelled rarity",
		lua: `define.item("i", { fragments = { stats = {
			rarities = { name = "rare" }, affixes = { name = "sharp", rarities = "rar" } } } })`,
		code:       def.UnknownName,
		word:       "rar",
		suggestion: "rare",
	},
	{
		name:       "a misspelled type of structure",
		lua:        `define.structure_types({ "wall" }) define.structure("s", { type = "wal", size = vec3(1, 1, 1) })`,
		code:       def.UnknownName,
		word:       "wal",
		suggestion: "wall",
	},
	{
		name:       "a misspelled type of field",
		lua:        `define.kind("quest", { fields = { reward = "numbr" } })`,
		code:       def.UnknownName,
		word:       "numbr",
		suggestion: "number",
	},
	{
		name:       "a misspelled kind",
		lua:        `define.efect("e")`,
		code:       def.UnknownName,
		word:       "efect",
		suggestion: "effect",
	},
	{
		name:       "a patch of a misspelled definition",
		lua:        `define.effect("burn") define.patch("effect", "brun", { path = "period", set = 1 })`,
		code:       def.UnknownName,
		word:       "brun",
		suggestion: "mod:burn",
	},
	{
		name:       "a misspelled field",
		lua:        `define.effect("e", { duraton = 1 })`,
		code:       def.UnknownField,
		word:       "duraton",
		suggestion: "duration",
	},
	{
		name:       "a misspelled field of a component",
		lua:        `define.component("c", { fields = { speed = 1 } }) define.pawn("p", { components = { c = { sped = 2 } } })`,
		code:       def.UnknownField,
		word:       "sped",
		within:     "mod:c",
		suggestion: "speed",
	},
	{
		name:       "a misspelled field of a fragment",
		lua:        `define.fragment("f", { fields = { speed = 1 } }) define.item("i", { fragments = { f = { sped = 2 } } })`,
		code:       def.UnknownField,
		word:       "sped",
		within:     "mod:f",
		suggestion: "speed",
	},
	{
		name:   "a weight for no entry",
		lua:    coinTable + `define.pawn("p", { components = { ["lyrebird:loot"] = { table = "purse", weights = { gem = 2 } } } })`,
		code:   def.UnknownEntry,
		word:   "gem",
		within: "mod:purse",
	},
	{
		name: "a value of the wrong type",
		lua:  `define.effect("e", { period = true })`,
		code: def.WrongValue,
	},
	{
		name:       "a misspelled word",
		lua:        `define.ability("a", { policy = "hodl" })`,
		code:       def.WrongValue,
		word:       "hodl",
		suggestion: "hold",
	},
	{
		name: "a number that only the linker finds out of range",
		lua:  `define.effect("e", { chance = 2 })`,
		code: def.WrongValue,
	},
	{
		name: "a loot table without entries",
		lua:  `define.loot("l")`,
		code: def.UnusablePool,
	},
	{
		name: "a pool of weights and chances",
		lua:  coinTable + `define.loot("l", { entries = { { item = "coin", weight = 1 }, { item = "coin", chance = 0.5 } } })`,
		code: def.UnusablePool,
	},
	{
		name: "tags that no item has",
		lua:  `define.tags({ "Gem" }) define.loot("l", { entries = { any_item = "Gem" } })`,
		code: def.NoMatchingItem,
	},
}

func TestMistakesHaveTheirCodes(t *testing.T) {
	for _, mistake := range codedMistakes {
		t.Run(mistake.name, func(t *testing.T) {
			files := fstest.MapFS{"mod/feature.lua": {Data: []byte(mistake.lua + " return {}")}}
			catalog, err := loader.Open(loader.Roots{BuiltIn: files})
			if err != nil {
				t.Fatal(err)
			}
			faults := catalog.Check()
			if len(faults) != 1 {
				t.Fatalf("want one fault, got:\n%v", faults)
			}

			f := faults[0]
			got := []string{string(f.Code), f.Word, f.Within, f.Suggestion}
			want := []string{string(mistake.code), mistake.word, mistake.within, mistake.suggestion}
			if !slices.Equal(got, want) {
				t.Errorf("Code, Word, Within and Suggestion are %q, want %q, in: %v", got, want, f)
			}
		})
	}
}

var codeConstant = regexp.MustCompile(`(\w+) FaultCode = "(\w+)"`)

func TestEveryCodeIsTestedAndInTheManual(t *testing.T) {
	constants := codeConstant.FindAllStringSubmatch(readText(t, "../../../runtime/def/fault_code.go"), -1)
	if len(constants) == 0 {
		t.Fatal("codeConstant finds no codes")
	}
	manual := readText(t, "../../../docs/embedding.md")
	for _, constant := range constants {
		name, code := constant[1], def.FaultCode(constant[2])
		if !slices.ContainsFunc(codedMistakes, func(m codedMistake) bool { return m.code == code }) {
			t.Errorf("def.%s needs a case in codedMistakes", name)
		}
		if !strings.Contains(manual, "| `def."+name+"` |") {
			t.Errorf("def.%s needs a row in docs/embedding.md", name)
		}
	}
}

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
