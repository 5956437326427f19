package bindings_test

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// These tests change gopher-lua's variables, so none of them is parallel.

// setting returns a function that sets a variable until the end of a test.
func setting[T any](variable *T, value T) func(*testing.T) {
	return func(t *testing.T) {
		standard := *variable
		*variable = value
		t.Cleanup(func() { *variable = standard })
	}
}

func errorOf[T any](_ T, err error) error { return err }

func failureOf[T any](_ T, faults def.Faults) error {
	if faults.Failed() {
		return faults
	}
	return nil
}

func TestEveryWayIntoLuaRefusesAChangedVariableOfGopherLua(t *testing.T) {
	catalog := open(t, map[string]string{"tiny/feature.lua": `define.experience("tiny", {}) return {}`}, bindings.Limits{})
	var tape bytes.Buffer
	if err := startGame(t, catalog, bindings.GameConfig{Record: &tape}).StopRecording(); err != nil {
		t.Fatal(err)
	}
	recording, err := bindings.ReadRecording(&tape)
	if err != nil {
		t.Fatal(err)
	}
	game := startGame(t, catalog, bindings.GameConfig{})
	bundle := catalog.Bundle()
	unlimited := bindings.Limits{CallTime: -1}

	for variable, set := range map[string]func(*testing.T){
		"CompatVarArg":    setting(&lua.CompatVarArg, false),
		"FieldsPerFlush":  setting(&lua.FieldsPerFlush, 10),
		"MaxArrayIndex":   setting(&lua.MaxArrayIndex, 1000),
		"MaxTableGetLoop": setting(&lua.MaxTableGetLoop, 5),
		"LTrue":           setting(&lua.LTrue, false),
		"LFalse":          setting(&lua.LFalse, true),
		"LNil":            setting(&lua.LNil, nil),
	} {
		t.Run(variable, func(t *testing.T) {
			set(t)
			for way, err := range map[string]error{
				"Open":       errorOf(bindings.Open(bindings.Config{})),
				"OpenBundle": errorOf(bindings.OpenBundle(bundle, bindings.Config{Limits: unlimited})),
				"RunLua":     bindings.RunLua("empty.lua", nil, unlimited, io.Discard),
				"Replay":     failureOf(recording.Replay(bindings.ReplayConfig{})),
				"Start":      failureOf(catalog.Start(bindings.GameConfig{})),
				"Check":      failureOf(0, catalog.Check()),
				"Show":       failureOf(catalog.Show("tiny", bindings.GameConfig{})),
				"Loot":       failureOf(catalog.Loot("tiny", bindings.GameConfig{})),
				"Pack":       failureOf(catalog.Pack("tiny", t.TempDir())),
				"Test":       catalog.Test(bindings.TestConfig{}, func(bindings.TestResult) {}),
				"Reload":     failureOf(0, game.Reload(catalog)),
			} {
				if err == nil || !strings.Contains(err.Error(), "lua."+variable+" is ") || !strings.Contains(err.Error(), "leave it") {
					t.Errorf("%s gave %v", way, err)
				}
			}
			isFault := func(e event.Event) bool { return e.Kind == event.Fault }
			if !slices.ContainsFunc(game.World().Events(), isFault) {
				t.Error("the refused reload is not among the events")
			}
		})
	}

	if faults := game.Reload(catalog); faults.Failed() {
		t.Errorf("with the variables restored, a reload gave %v", faults)
	}
}

func TestAHostMaySetTheOtherVariablesOfGopherLua(t *testing.T) {
	setting(&lua.RegistrySize, 1)(t)
	setting(&lua.RegistryGrowStep, 0)(t)
	setting(&lua.CallStackSize, 1)(t)
	setting(&lua.LuaPathDefault, "elsewhere/?.lua")(t)
	setting(&lua.LuaDirSep, "!")(t)
	const source = `
		local function depth(n) if n == 0 then return 0 end return 1 + depth(n - 1) end
		print(depth(3000), select("#", unpack({}, 1, 7000)), package.path:find("elsewhere"), package.config:sub(1, 1))`
	var out strings.Builder
	if err := bindings.RunLua("deep.lua", []byte(source), bindings.Limits{CallTime: -1}, &out); err != nil {
		t.Fatal(err)
	}
	if want := "3000\t7000\tnil\t/\n"; out.String() != want {
		t.Errorf("it printed %q, not %q", out.String(), want)
	}
}
