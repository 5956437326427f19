package sandbox_test

import (
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

func shout(L *lua.LState) int {
	L.Push(lua.LString(strings.ToUpper(L.Get(2).String())))
	return 1
}

func TestOnlyFixedFieldsSkipAnIndexFunction(t *testing.T) {
	s, host := sandbox.New(sandbox.Config{}), &lua.LState{}
	meta, results := host.CreateTable(0, 1), host.CreateTable(0, 1)
	meta.RawSetString("__index", sandbox.Func(shout))
	results.RawSetString("known", lua.LString("fixed"))
	sandbox.SetFixedFields(meta, results)
	s.Globals().RawSetString("object", &lua.LUserData{Metatable: meta})
	run(t, s, `
		assert(object.known == "fixed" and object.other == "OTHER")
		assert(setmetatable({}, { __index = coroutine.wrap(function() return "mine" end) }).print == "mine")
		assert(setmetatable({}, { __index = ("a"):gmatch(".") }).print == "a")`)
}

func TestATaskStartsCleanAfterADroppedOne(t *testing.T) {
	s, _ := waitingState(sandbox.Config{})
	for depth := range 20 {
		s.Globals().RawSetString("depth", lua.LNumber(depth))
		dropped := s.NewTask(load(t, s, `
			function down(n) if n == 0 then wait() error("woken") end down(n - 1) end
			down(depth)`))
		if done, err := dropped.Resume(); done || err != nil {
			t.Fatal(done, err)
		}
		dropped.Drop()
		next := s.NewTask(load(t, s, `wait()`))
		if done, err := next.Resume(); done || err != nil || len(next.Traceback()) != 1 {
			t.Fatal(done, err, next.Traceback())
		}
		if done, err := next.Resume(); !done || err != nil {
			t.Fatal(done, err)
		}
	}
}

// The loop hands over to gopher-lua where frames or registers must grow, so each kind of call is tried at every depth
// of a fresh thread, in frames of several sizes.
func TestCallsAtEveryDepth(t *testing.T) {
	s := sandbox.New(sandbox.Config{})
	s.Globals().RawSetString("shout", sandbox.Func(shout))
	run(t, s, `
		local function three(a, b) return a, b, "c" end
		local shouting = setmetatable({}, { __index = shout, __add = type })
		local function work()
			local list = { 3, 1, 2 }
			table.sort(list, function(a, b) return tostring(a) < tostring(b) end)
			local a, b, c, d = three(1)
			assert(a == 1 and b == nil and c == "c" and d == nil)
			local x, y, z = coroutine.yield(list[1])
			assert(x == "x" and y == nil and z == nil)
			assert(shouting.word == "WORD" and shouting + 1 == "table")
			local text = ""
			for i, v, none in ipairs(list) do text = text .. i .. v % 2 .. tostring(none) end
			for k in pairs({ p = 1, q = 2 }) do text = text .. k end
			return text .. select("#", select(2, unpack(list)))
		end
		for locals = 0, 6 do
			local descend = assert(loadstring([[
				local work, descend = ...
				function descend(n)
					]] .. ("local pad = n "):rep(locals) .. [[
					if n == 0 then return (work()) end
					return descend(n - 1) .. ""
				end
				return descend]]))(work)
			for depth = 0, 70 do
				local resume = coroutine.wrap(descend)
				assert(resume(depth) == 1)
				assert(resume("x") == "11nil20nil31nilpq2")
			end
		end`)
}

func TestTheStackGrowsToItsLimit(t *testing.T) {
	run(t, sandbox.New(sandbox.Config{}), `
		local depth = 0
		local function down() depth = depth + 1 down() end
		local _, message = pcall(down)
		assert(depth == 4000 and message:find("stack overflow"), depth)`)
}
