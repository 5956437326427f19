package sandbox_test

import (
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

func TestASpentBudgetNamesWhatSpentIt(t *testing.T) {
	const loop = "; look for a loop that never ends"
	const numbers = "local t = {} for i = 1, 3000 do t[i] = i * 7919 % 3001 end\n"
	for source, want := range map[string]string{
		"while true do end":                                          loop,
		"while true do print('x') end":                               loop,
		"while true do pcall(error) end":                             loop,
		"while true do coroutine.wrap(function() end)() end":         loop,
		"local t = {} while true do table.insert(t, 1) end":          loop,
		"table.sort({ 1, 2 }, function() while true do end end)":     loop,
		"local s = ('x'):rep(1e5) while true do end":                 loop,
		"local s = ('x'):rep(1e7)":                                   "much of it on calls of string.rep;",
		"local rep = string.rep for _ = 1, 99 do rep('x', 1e5) end":  "much of it on calls of string.rep;",
		"string.find(('a'):rep(200), '.-.-.-b')":                     "much of it on calls of string.find;",
		"string.gsub(('a'):rep(5e4), '.', function(c) return c end)": "much of it on calls of string.gsub;",
		"local t = {} for i = 1, 9000 do table.insert(t, 1, i) end":  "much of it on shifting a long list in table.insert",
		numbers + "for _ = 1, 99 do table.concat(t) end":             "much of it on calls of table.concat;",
		numbers + "table.sort(t, function(a, b) return a < b end)":   "much of it on calls of table.sort;",
		"local s = '' for _ = 1, 9000 do s = s .. 'x' end":           "much of it on joining long strings with ..;",
		"local s = ('x'):rep(6e6)\nfor _ = 1, 9000 do end":           "much of it on calls of string.rep at test.lua:1;",
		"local t = {} for i = 1, 999 do t[-i] = 1 end\n" +
			"for _ = 1, 999 do t[next(t)] = nil end": "much of it on passing a table's removed keys",
	} {
		s := sandbox.New(sandbox.Config{Limits: sandbox.Limits{CallInstructions: 100_000, CallTime: -1}})
		_, err := s.Call(sandbox.CallBudget, load(t, s, source))
		if e := fault(t, err); e.Limit != sandbox.LimitBudget || !strings.Contains(e.Message, want) {
			t.Errorf("%s:\n got %s\nwant %s", source, e.Message, want)
		}
	}
}
