package sandbox_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

func TestOversizedSourcesAreRefused(t *testing.T) {
	var distinct strings.Builder
	for i := range 100_000 {
		fmt.Fprint(&distinct, i, ",")
	}
	for name, c := range map[string]struct{ source, limit string }{
		"size":      {strings.Repeat(" ", 4<<20+1), sandbox.LimitSource},
		"braces":    {"x = " + strings.Repeat("{", 900_000) + strings.Repeat("}", 900_000), sandbox.LimitComplexity},
		"sum":       {"x = x" + strings.Repeat(" + x", 40_000), sandbox.LimitComplexity},
		"fields":    {"x = x" + strings.Repeat(".x", 40_000), sandbox.LimitComplexity},
		"elseifs":   {"if x then " + strings.Repeat("elseif x then ", 40_000) + "end", sandbox.LimitComplexity},
		"locals":    {strings.Repeat("local x ", 300), sandbox.LimitComplexity},
		"arguments": {"f(x" + strings.Repeat(", x", 600) + ")", sandbox.LimitComplexity},
		"functions": {strings.Repeat("f = function() end ", 20_000), sandbox.LimitComplexity},
		"branches":  {strings.Repeat("if true then end ", 50_000), sandbox.LimitComplexity},
		"jump":      {"for i = 1, 2 do " + strings.Repeat("f() ", 70_000) + "end", sandbox.LimitComplexity},
		"constants": {"x = {" + distinct.String() + "}", sandbox.LimitComplexity},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := sandbox.Compile("test.lua", []byte(c.source), sandbox.Limits{})
			if e := fault(t, err); e.Limit != c.limit || e.Line != 1 || !strings.Contains(e.Message, "limit") {
				t.Errorf("limit %q: %v", e.Limit, e)
			}
		})
	}
}

func TestBudgetIsExactAndTrackingIsFree(t *testing.T) {
	count := func(budget int64, track bool) lua.LValue {
		s := sandbox.New(sandbox.Config{Limits: sandbox.Limits{LoadInstructions: budget, CallTime: -1}})
		s.Track(track)
		_, err := s.Call(sandbox.LoadBudget, load(t, s, "n = 0 while true do n = n + 1 end"))
		if e := fault(t, err); e.Limit != sandbox.LimitLoadBudget || !e.Repeatable() {
			t.Fatal(err)
		}
		return s.Globals().RawGetString("n")
	}
	// A turn is a read, an addition, a write and a jump.
	short, long := count(10_000, false).(lua.LNumber), count(14_000, false).(lua.LNumber)
	if long-short != 1000 || count(10_000, true) != short {
		t.Errorf("%v turns, %v on the larger budget, %v while tracking", short, long, count(10_000, true))
	}
}

func TestNestedCallsHaveTheirOwnBudgets(t *testing.T) {
	s := sandbox.New(sandbox.Config{Limits: sandbox.Limits{CallInstructions: 1000, CallTime: -1}})
	s.Globals().RawSetString("call", sandbox.Func(func(L *lua.LState) int {
		_, err := s.Call(sandbox.CallBudget, L.Get(1))
		L.Push(lua.LBool(err == nil))
		return 1
	}))
	s.Globals().RawSetString("work", sandbox.Func(func(L *lua.LState) int {
		sandbox.Charge(L, 2000)
		return 0
	}))
	_, err := s.Call(sandbox.CallBudget, load(t, s, `
		for _ = 1, 10 do
			assert(call(function() for _ = 1, 400 do end end))
			assert(not call(function() pcall(work) end))
		end
		local function forever() if not call(forever) then error("deep") end end
		assert(not call(forever))`))
	if err != nil {
		t.Error(err)
	}
}

func TestMemoryIsCountedAcrossCalls(t *testing.T) {
	s := sandbox.New(sandbox.Config{Limits: sandbox.Limits{MemoryBytes: 8 << 20, CallTime: -1}})
	leak := run(t, s, `local kept = {} return function() kept[#kept + 1] = ("x"):rep(10000) .. #kept end`)[0]
	for calls := 1; calls < 2000; calls++ {
		if _, err := s.Call(sandbox.CallBudget, leak); err != nil {
			if e := fault(t, err); e.Limit != sandbox.LimitMemory || e.Repeatable() || calls < 700 {
				t.Errorf("after %d calls: %v", calls, err)
			}
			return
		}
	}
	t.Error("20 MB were kept under a limit of 8 MB")
}

func TestMemoryLimitIgnoresGarbageAndOthers(t *testing.T) {
	ballast := make([]byte, 16<<20)
	s := sandbox.New(sandbox.Config{Limits: sandbox.Limits{MemoryBytes: 1 << 20, CallTime: -1}})
	run(t, s, `local big, copies, seen = ("x"):rep(100000), {}, {}
		for i = 1, 100 do copies[i] = big end
		for i = 101, 20000 do copies[i] = seen end
		for i = 1, 30000 do
			local garbage = { i, name = "n" .. i }
			seen[garbage.name], seen["n" .. i - 1] = true, nil
		end`)
	runtime.KeepAlive(ballast)
}

func TestUpdatingDuringATraversalFillsNoGap(t *testing.T) {
	for _, body := range []string{"k = 6e7 t[k] = 1", "local k = 6e7 t[k] = 1", "for _ = 1, 2 do t[k] = 1 k = 6e7 end"} {
		s := sandbox.New(sandbox.Config{})
		run(t, s, "local t = { 1 } for k in pairs(t) do "+body+" end assert(#t == 1 and t[6e7] == 1)")
	}
}
