package flow_test

import (
	"maps"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/flow"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/generate"
)

// changes counts the changes to each table, by name.
type changes map[string]int

func (c changes) Change(_ sandbox.Position, name string)   { c[name]++ }
func (changes) Call(sandbox.Position, *lua.LFunction, int) {}
func (changes) MethodCall(sandbox.Position, string, int)   {}
func (changes) Module(sandbox.Position, *lua.LFunction, string) (lua.LValue, *sandbox.Chunk) {
	return nil, nil
}

// Whatever code comes between, a table is still known at the end of a function, and one of its own is not taken for it.
func TestATableIsFollowedPastAnyCode(t *testing.T) {
	for seed := range uint64(150) {
		for _, program := range []string{generate.Program(seed), generate.LibraryCalls(seed)} {
			source := generate.Prelude + `
				local outer_table, loaded_table = {}, {}
				local function setup() loaded_table.n = 1 end
				setup()
				return function(...)
					local alias, own_table = outer_table, {}
					do ` + program + `
					end
					alias.n, own_table.n = 1, loaded_table.n
				end`
			_, _, callbacks := load(t, seed, source)
			found := changes{}
			flow.Explore(callbacks, found)
			if found["outer_table"] != 1 || found["loaded_table"]+found["own_table"] > 0 {
				t.Fatalf("seed %d: the changes are %v, want one to outer_table and none to loaded_table or own_table", seed, found)
			}
		}
	}
}

// marks collects the strings that the method mark is given.
type marks map[string]flow.Certainty

func (m marks) Hear(call flow.Call) bool {
	if call.Method != "mark" {
		return false
	}
	for _, text := range call.Arguments[1].Texts() {
		m[text.Value] = max(m[text.Value], text.Certainty)
	}
	return true
}

func (marks) Module(sandbox.Position, *lua.LFunction, string) (lua.LValue, *sandbox.Chunk) {
	return nil, nil
}

// Whatever code comes between, a variable still has its strings at the end of a function, and no others.
func TestAStringIsFollowedPastAnyCode(t *testing.T) {
	for seed := range uint64(100) {
		source := generate.Prelude + `
			return function(game_object, ...)
				local fixed_name, chosen_name = "fixed", "replaced"
				if game_object.flag then chosen_name = "left" else chosen_name = "right" end
				do ` + generate.Program(seed) + `
				end
				game_object:mark(fixed_name)
				game_object:mark(chosen_name)
			end`
		chunk, state, callbacks := load(t, seed, source)
		found := marks{}
		flow.FindCalls(flow.Script{Callbacks: callbacks, Chunks: []*sandbox.Chunk{chunk}, Globals: state.Globals()}, found)
		if want := (marks{"fixed": flow.Certain, "left": flow.Likely, "right": flow.Likely}); !maps.Equal(found, want) {
			t.Fatalf("seed %d: found %v, want %v", seed, found, want)
		}
	}
}

// load runs a generated program's file, which returns its callbacks.
func load(t *testing.T, seed uint64, source string) (*sandbox.Chunk, *sandbox.State, []lua.LValue) {
	t.Helper()
	chunk, err := sandbox.Compile("program", []byte(source), sandbox.Limits{})
	if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	state := sandbox.New(sandbox.Config{})
	callbacks, err := state.Call(sandbox.LoadBudget, state.Load(chunk))
	if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	return chunk, state, callbacks
}
