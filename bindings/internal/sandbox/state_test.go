package sandbox_test

import (
	"slices"
	"sync"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

func TestStatesAreIsolated(t *testing.T) {
	chunk, err := sandbox.Compile("test.lua", []byte(`
		assert(leaked == nil and ("a"):upper() == "A" and "1" + 1 == 2 and math.pi > 3 and getfenv(shared) == _G)
		assert(tostring({}) == "table: #1" and not pcall(setfenv, shared, {}))
		local first = math.random()
		math.randomseed(5)
		leaked, string.upper, math.pi, getmetatable("").__add = true, nil, 0, nil
		getmetatable("").__index = {}
		setmetatable(_G, { __index = function() return true end })
		setfenv(0, {})
		return first`), sandbox.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	shared, firsts := sandbox.Func(func(*lua.LState) int { return 0 }), make([]lua.LValue, 16)
	var group sync.WaitGroup
	for i := range firsts {
		group.Go(func() {
			s := sandbox.New(sandbox.Config{})
			s.Globals().RawSetString("shared", shared)
			if results, err := s.Call(sandbox.CallBudget, s.Load(chunk)); err != nil {
				t.Error(err)
			} else {
				firsts[i] = results[0]
			}
		})
	}
	group.Wait()
	if len(slices.Compact(firsts)) != 1 {
		t.Errorf("the first random numbers differ: %v", firsts)
	}
}

func TestGlobalsAreLeanAndOrdered(t *testing.T) {
	const source = `local names = {} for name in pairs(_G) do names[#names + 1] = name end return table.concat(names, " ")`
	got := run(t, sandbox.New(sandbox.Config{}), source)[0]
	const want = "_VERSION assert collectgarbage error getfenv getmetatable ipairs load loadstring module next pairs pcall print " +
		"rawequal rawget rawset require select setfenv setmetatable tonumber tostring type unpack xpcall " +
		"_G coroutine debug io math os package string table"
	if got.String() != want {
		t.Error(got)
	}
}

type fixedStream struct{ value uint64 }

func (f *fixedStream) Uint64() uint64   { return f.value }
func (f *fixedStream) Seed(seed uint64) { f.value = -seed }

func TestHostSuppliesTimeAndChance(t *testing.T) {
	stream := &fixedStream{}
	run(t, sandbox.New(sandbox.Config{Random: func() sandbox.Random { return stream }, Clock: func() float64 { return 2.5 }}), `
		assert(os.clock() == 2.5 and os.time() == 2)
		assert(math.random() == 0 and math.random(6) == 1 and math.random(-3, 3) == -3)
		math.randomseed(1)
		assert(math.random() < 1 and math.random(6) == 6 and math.random(-3, 3) == 3)`)
}

// The manual lists each of these.
func TestDifferencesFromLua(t *testing.T) {
	run(t, sandbox.New(sandbox.Config{}), `
		assert(#setmetatable({}, { __len = function() return 5 end }) == 5)
		local order = {}
		for key in pairs({ name = 1, [0] = 1, [20240131] = 1, [1001] = 1, "a" }) do order[#order + 1] = key end
		assert(table.concat(order, " ") == "1 1001 20240131 name 0")
		assert(debug.getinfo(1, "f").func == nil and io.open == nil)
		local weak = setmetatable({ {} }, { __mode = "v" })
		collectgarbage()
		assert(weak[1] and collectgarbage("count") == 0)
		local zero = 0
		assert(tostring(zero * -1) == "0" and tostring(zero / zero) == "nan")
		assert(coroutine.wrap(function() pcall(coroutine.yield, 1) end)() == 1)
		assert(("a\0b"):match("\0(.)") == "b" and ("%s"):format("a\0b") == "a\0b")
		local pairs_ = {}
		for i = 1, 100 do pairs_[i] = { key = i % 3, order = i } end
		table.sort(pairs_, function(a, b) return a.key < b.key end)
		for i = 2, 100 do
			local a, b = pairs_[i - 1], pairs_[i]
			assert(a.key < b.key or a.order < b.order)
		end`)
}

// backed is a Proxy over an ordinary table.
type backed struct{ table *lua.LTable }

func (b backed) Get(_ *lua.LState, key lua.LValue) lua.LValue         { return b.table.RawGet(key) }
func (b backed) Set(_ *lua.LState, key, value lua.LValue)             { b.table.RawSet(key, value) }
func (b backed) Len(*lua.LState) int                                  { return b.table.Len() }
func (b backed) Next(_ *lua.LState, key lua.LValue) (k, v lua.LValue) { return b.table.Next(key) }

func TestProxyLooksLikeATable(t *testing.T) {
	data := backed{&lua.LTable{Metatable: lua.LNil}}
	writer, reader := sandbox.New(sandbox.Config{}), sandbox.New(sandbox.Config{})
	writer.Globals().RawSetString("p", sandbox.NewProxy(data))
	run(t, writer, `
		local key = "y"
		p.x, p[key], p[1] = 1, 2, "c"
		rawset(p, 2, "gone")
		table.insert(p, "a")
		table.insert(p, 1, "b")
		assert(table.remove(p, 3) == "gone")
		table.sort(p)
		for k, v in pairs(p) do p[k] = v end
		assert(not pcall(setmetatable, p, {}) and not pcall(function() p[nil] = 1 end))`)
	adopted := run(t, reader, "p = { stale = true } return p")[0].(*lua.LTable)
	if sandbox.ProxyOf(adopted) != nil {
		t.Error("an ordinary table has a proxy")
	}
	sandbox.Adopt(adopted, data)
	if sandbox.ProxyOf(adopted) != data {
		t.Error("an adopted table has the wrong proxy")
	}
	run(t, reader, `
		assert(type(p) == "table" and getmetatable(p) == nil and p.stale == nil)
		assert(#p == 3 and p.x == 1 and rawget(p, "y") == 2 and next(p) == 1 and table.maxn(p) == 3)
		assert(table.concat(p) == "abc" and select(3, unpack(p)) == "c")
		local seen = ""
		for k in pairs(p) do seen = seen .. k end
		for _, v in ipairs(p) do seen = seen .. v end
		assert(seen == "123yxabc", seen)`)
}
