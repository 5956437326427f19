package sandbox_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/generate"
)

// idleHook lets everything run.
type idleHook struct{ instructions int }

func (*idleHook) Enter(*sandbox.State, *sandbox.Task)   {}
func (*idleHook) Leave(bool)                            {}
func (h *idleHook) Instruction(*lua.FunctionProto, int) { h.instructions++ }
func (*idleHook) Now() time.Time                        { return time.Now() }

func generatedPrograms() (sources []string) {
	for seed := range uint64(*programs) / 3 {
		sources = append(sources, generate.Program(*firstSeed+seed))
	}
	return sources
}

func TestATracerChangesNeitherResultsNorCosts(t *testing.T) {
	source := script(generatedPrograms())
	outcome := func(tracer *sandbox.Tracer) (string, int64) {
		var out strings.Builder
		state := sandbox.New(sandbox.Config{
			Limits: sandbox.Limits{LoadInstructions: 500_000_000, CallTime: -1},
			Print:  func(_ *lua.LState, text, _ string) { out.WriteString(text + "\n") },
			Port:   &sandbox.Port{Tracer: tracer},
		})
		run(t, state, source)
		return out.String(), state.LastCost()
	}
	hook := &idleHook{}
	plain, plainCost := outcome(nil)
	traced, tracedCost := outcome(&sandbox.Tracer{Hook: hook})
	if plain != traced || plainCost != tracedCost || hook.instructions == 0 {
		t.Errorf("same output: %v; cost %d, and traced %d with %d heard", plain == traced, plainCost, tracedCost, hook.instructions)
	}
}

// At each emit, the programs print the locals of its caller in place of its arguments.
func TestLocalsAreThoseOfRealLua(t *testing.T) {
	const showLocals = `
function emit()
  local found = {}
  for name, value in pairs(locals()) do
    if name:sub(1, 1) ~= "(" and name ~= "arg" then found[#found + 1] = name .. "=" .. type(value[1]) end
  end
  table.sort(found)
  print(table.concat(found, " "))
end
`
	const realLocals = `
function locals()
  local found = {}
  for n = 1, 255 do
    local name, value = debug.getlocal(3, n)
    if name then found[name] = { value } end
  end
  return found
end
`
	var body strings.Builder
	body.WriteString(generate.Prelude + showLocals)
	for i, source := range generatedPrograms() {
		fmt.Fprintf(&body, "print('program %d') pcall(assert(loadstring([====[%s]====])), 4, nil, 'v')\n", i, source)
	}
	want := strings.Split(strings.TrimSpace(outputOfRealLua(t, realLocals+body.String())), "\n")

	var got []string
	state := sandbox.New(sandbox.Config{
		Limits: sandbox.Limits{LoadInstructions: 500_000_000, CallTime: -1},
		Print:  func(_ *lua.LState, text, _ string) { got = append(got, text) },
	})
	state.Globals().RawSetString("locals", sandbox.Func(func(L *lua.LState) int {
		found := sandbox.NewTable(0, 0)
		for _, local := range state.Stack().Activations()[1].Locals() {
			box := sandbox.NewTable(1, 0)
			box.RawSetInt(1, local.Value)
			found.RawSetString(local.Name, box)
		}
		L.Push(found)
		return 1
	}))
	run(t, state, body.String())

	if !slices.ContainsFunc(want, func(line string) bool { return strings.Count(line, "=") > 5 }) {
		t.Fatal("the programs have too few locals to tell")
	}
	for i := range want {
		if i >= len(got) || got[i] != want[i] {
			t.Fatalf("after %q:\nsandbox: %q\nlua5.1:  %q", want[max(i-3, 0):i], got[min(i, len(got)-1)], want[i])
		}
	}
}
