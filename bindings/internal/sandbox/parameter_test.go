package sandbox_test

import (
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

func TestAFirstArgumentCountsAsIgnoredOnlyIfItIs(t *testing.T) {
	ignores := func(source string) bool {
		state := lua.NewState()
		defer state.Close()
		if err := state.DoString("local up = {} return " + source); err != nil {
			t.Fatal(err)
		}
		return sandbox.IgnoresFirstArgument(state.Get(1))
	}
	for _, body := range []string{
		"return P", "return 1, P", "local a, b = q, P", "return P.name", "return P[q]", "return up[P]", "return P:get()", "up.x = P",
		"up[P] = 1", "P.x = 1", "g = P", "up = P", "if P then g() end", "return q and P", "return P or q", "return not P", "return -P",
		"return #P", "return P + 1", "return 1 % P", "return 'a' .. P", "return P == q", "return q < P", "return 1 <= P", "P()",
		"return g(P)", "return { P }", "return { a = P }", "for i = 1, P do end", "for k in P do end", "while P do g() end",
		"return function() return P end", "return function() return function() return up, P end end",
	} {
		if ignores("function(P, q) " + body + " end") {
			t.Errorf("%s counts as ignoring P", body)
		}
		if !ignores("function(_, P, q) " + body + " end") {
			t.Errorf("%s counts as reading the argument before P", body)
		}
	}
	for source, want := range map[string]bool{
		"function() local a = g() return a.b end": true,
		"function(...) return ... end":            false,
		"function(_, ...) return ... end":         true,
		"print":                                   false,
	} {
		if ignores(source) != want {
			t.Errorf("for %s the answer is not %v", source, want)
		}
	}
}
