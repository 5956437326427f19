package sandbox_test

import (
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

func TestErrorsNameTheCulprit(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{"wrold.spawn()", "1: attempt to index global 'wrold' (a nil value)"},
		{"local u = {}\nu.target.hp = 1", "2: attempt to index field 'target' (a nil value)"},
		{"local u, k\nu[k] = 1", "2: attempt to index local 'u' (a nil value)"},
		{"local u\n;(function() u:hit() end)()", "2: attempt to index upvalue 'u' (a nil value)"},
		{"local u = {}\nu:hit()", "2: attempt to call method 'hit' (a nil value)"},
		{"local u = {}\nreturn 1 +\nu.hp", "2: attempt to perform arithmetic on field 'hp' (a nil value)"},
		{"local n = 'x'\nreturn n % 2", "2: attempt to perform arithmetic on local 'n' (a string value)"},
		{"return 'a' .. name .. 'b'", "1: attempt to concatenate global 'name' (a nil value)"},
		{"return #items", "1: attempt to get length of global 'items' (a nil value)"},
		{"local hp\nreturn hp > 0", "2: attempt to compare number with nil: local 'hp' is nil"},
		{
			"local u = {}\nfor _ in pairs(u.bag) do end",
			"2: bad argument #1 to 'pairs' (table expected, got nil): field 'bag' is nil",
		},
		{
			"local t = {}\nfor _ in t do end",
			"2: attempt to call a table value; to loop over a table, write pairs(t) or ipairs(t)",
		},
		{"for _ = 1, count do end", "1: 'for' limit must be a number: global 'count' is nil"},
		{"local c = {}\nfor _ = c.a, 2 do end", "2: 'for' initial value must be a number: field 'a' is nil"},
		{"local c = {}\nfor _ = 1, 2, c.s do end", "2: 'for' step must be a number: field 's' is nil"},
		{"local c = {}\nfor _ = 1, c do end", "2: 'for' limit must be a number"},
		{"local c = {}\nc[c.id] = 1", "2: table index is nil: field 'id' is nil"},
		{"local c = {}\nrawset(c, c.id, 1)", "2: table index is nil: field 'id' is nil"},
		{"local c, k = {}, 'fire'\nreturn c[k].x", "2: attempt to index field '?' (a nil value): c[k] is nil"},
		{"local c = {}\nipairs(c.items)", "2: bad argument #1 to 'ipairs' (table expected, got nil): field 'items' is nil"},
		{"local c = {}\nreturn math.max(0, c.hp)", "2: bad argument #2 to 'max' (number expected, got nil): field 'hp' is nil"},
		{"local c = {}\ncoroutine.wrap(c.f)", "2: bad argument #1 to 'wrap' (Lua function expected): field 'f' is nil"},
		{"local t, k = {}\nt[k] = 1", "2: table index is nil: local 'k' is nil"},
		{"local function f() error('100%d', 2) end\nf()", "2: 100%d"},
		{"local _, e = pcall(function() error('first') end)\nerror(e, 0)", "1: first"},
		{"error({ message = 'told' })", "1: told"},
		{"error(setmetatable({}, { __tostring = function() return 's' end }))", "1: s"},
		{"error()", "1: error raised with a nil value and no message"},
		{"\ncheck({})", "2: bad argument #1 to check (string expected, got table)"},
		{"\ncrash()", "2: internal error: on purpose"},
	} {
		s := sandbox.New(sandbox.Config{})
		s.Globals().RawSetString("check", sandbox.Func(func(L *lua.LState) int { return len(L.CheckString(1)) }))
		s.Globals().RawSetString("crash", sandbox.Func(func(*lua.LState) int { panic("on purpose") }))
		_, err := s.Call(sandbox.CallBudget, load(t, s, c.source))
		if got := fault(t, err).Error(); got != "test.lua:"+c.want {
			t.Errorf("%q:\n got %s\nwant test.lua:%s", c.source, got, c.want)
		}
	}
}

func TestSyntaxErrorsNameTheCure(t *testing.T) {
	for source, want := range map[string]string{
		"function f()\nif x then\nend": "3: 'end' expected (to close 'function' at line 1) near '<eof>'",
		"t = {\na = 1\nb = 2 }":        "3: ',' or '}' expected near 'b'",
		"if a != b then end":           "1: 'then' expected near '!=': write ~=",
		"if a = b then end":            "1: 'then' expected near '=': compare with ==",
		"x += 1":                       "1: '=' expected near '+=': Lua has no +=",
		"goto done":                    "1: Lua 5.1 has no goto",
		"\r\n\r\nx = 'open\n'":         "3: unfinished string",
		"--[[ open\n\n":                "1: unfinished long comment",
		"x = 3x":                       "1: malformed number near '3x'",
		"break":                        "1: no loop to break",
		"function f() return ... end":  "1: cannot use '...' outside a vararg function",
		"return 1\nprint(2)":           "2: 'return' must be the last statement",
		"\xff\xfex\x00":                "1: the file is UTF-16; save it as UTF-8",
		"\x1bLuaQ":                     "1: unexpected symbol",
	} {
		_, err := sandbox.Compile("test.lua", []byte(source), sandbox.Limits{})
		if got := fault(t, err).Error(); !strings.HasPrefix(got, "test.lua:"+want) {
			t.Errorf("%q:\n got %s\nwant test.lua:%s", source, got, want)
		}
	}
}

func TestRethrowKeepsThePlaceAndAddsTheCaller(t *testing.T) {
	inner, outer := sandbox.New(sandbox.Config{}), sandbox.New(sandbox.Config{})
	failing := run(t, inner, "\n\nlocal function failing() error({ message = 'no' }) end return failing")[0]
	outer.Globals().RawSetString("other", sandbox.Func(func(L *lua.LState) int {
		if sandbox.Of(L) != outer || sandbox.Caller(L).Line != 1 || sandbox.ArgumentName(L, 1) != "" {
			t.Errorf("called at %v", sandbox.Caller(L))
		}
		_, err := inner.Call(sandbox.CallBudget, failing)
		sandbox.Rethrow(L, fault(t, err))
		return 0
	}))
	run(t, outer, `assert(select(2, pcall(other)) == "test.lua:3: no")`)
	_, err := outer.Call(sandbox.CallBudget, load(t, outer, "other()"))
	if e := fault(t, err); e.Line != 3 || lines(e.Trace) != "3 failing, 1 main chunk" {
		t.Errorf("%v with trace %s", e, lines(e.Trace))
	}
}

func TestCallingANonFunctionIsAnError(t *testing.T) {
	_, err := sandbox.New(sandbox.Config{}).Call(sandbox.CallBudget, nil)
	if got := fault(t, err).Error(); got != "attempt to call a nil value" {
		t.Error(got)
	}
}
