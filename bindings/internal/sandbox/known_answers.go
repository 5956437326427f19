package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/syntax"
)

// Types do not show how gopher-lua encodes or runs an instruction, and the sandbox's loop and compiler rely on both.
// So [Verify] compiles and runs these small programs, and compares the outcome with the known one.

// decoded is an instruction as the sandbox reads it. For a jump, b is the distance.
type decoded struct{ op, a, b, c int }

func decode(i peek.Instruction) decoded {
	switch {
	case i.Jumps():
		return decoded{op: i.Op(), a: i.A(), b: i.Jump()}
	case i.Op() == lua.OP_LOADK || i.Op() == lua.OP_GETGLOBAL:
		return decoded{op: i.Op(), a: i.A(), b: i.Bx()}
	}
	return decoded{op: i.Op(), a: i.A(), b: i.B(), c: i.C()}
}

// knownSource uses each kind of operand, and each kind of jump. It compiles to knownCode.
const knownSource = `
	local t = { 7 }
	for i = 1, 2 do
		if i < 2 then t.x = i + 7 end
	end
	return t, next`

var knownCode = []decoded{
	{lua.OP_NEWTABLE, 0, 1, 0},
	{lua.OP_LOADK, 1, 0, 0},
	{lua.OP_SETLIST, 0, 1, 1},
	{lua.OP_LOADK, 1, 1, 0},
	{lua.OP_LOADK, 2, 2, 0},
	{lua.OP_LOADK, 3, 1, 0},
	{lua.OP_FORPREP, 1, 5, 0},
	{lua.OP_LT, 0, 4, peek.ConstantBit | 2},
	{lua.OP_JMP, 0, 3, 0},
	{lua.OP_LOADK, 5, 3, 0},
	{lua.OP_ADD, 6, 4, peek.ConstantBit},
	{lua.OP_SETTABLEKS, 0, 5, 6},
	{lua.OP_FORLOOP, 1, -6, 0},
	{lua.OP_MOVE, 1, 0, 0},
	{lua.OP_GETGLOBAL, 2, 4, 0},
	{lua.OP_RETURN, 1, 3, 0},
	{lua.OP_RETURN, 0, 1, 0},
}

// verifyEncoding reads what gopher-lua's compiler makes of knownSource, and runs none of it.
func verifyEncoding() error {
	tree, fault := syntax.Parse(knownSource)
	if fault != nil {
		return fmt.Errorf("its syntax tree (%s)", fault.Message)
	}
	proto, err := lua.Compile(tree.Body, "known")
	if err != nil {
		return fmt.Errorf("its compiler (%w)", err)
	}
	return compareCode(proto.Code)
}

func compareCode(code []uint32) error {
	same := func(word uint32, want decoded) bool { return decode(peek.Instruction(word)) == want }
	if !slices.EqualFunc(code, knownCode, same) {
		return errors.New("the encoding of instructions")
	}
	return nil
}

// knownAnswers mix the instructions that the sandbox leaves to gopher-lua with those that it runs itself.
// The answer is a program's results, with a space between them.
var knownAnswers = []struct{ subject, source, answer string }{
	{
		subject: "jumps and loops",
		source: `
			local sum, n = 0, 0
			for i = 1, 4 do sum = sum + i end
			for i = 9, 1, -4 do sum = sum * 10 + i end
			for i = 1, 0 do sum = -1 end
			repeat n = n + 1 until n >= 3
			while true do if n > 5 then break end n = n + 2 end
			for word in ("a bb ccc"):gmatch("%a+") do n = n * 10 + #word end
			local none, a, b
			a = none or sum
			b = none and sum
			return sum, n, a, b, not none, "a" < "b", "b" < "a", "a" <= "b", "b" <= "a"`,
		answer: "10951 7123 10951 nil true true false true false",
	},
	{
		subject: "calls and closures",
		source: `
			local function depth(n) if n == 0 then return 0 end return 1 + depth(n - 1) end
			local function tail(n, ...) if n == 0 then return ... end return tail(n - 1, n, ...) end
			local function old(...) return arg.n, arg[2] end
			local counters = {}
			for i = 1, 2 do counters[i] = function() i = i + 10 return i end end
			counters[1]()
			local a, b = old("x", "y", "z")
			return depth(50), counters[1](), counters[2](), a, b, tail(3)`,
		answer: "50 21 12 3 y 1 2 3",
	},
	{
		subject: "tables",
		source: `
			local list = { ` + strings.Repeat("0, ", 51) + `52, unpack({ 53, 54 }) }
			local t = { "first", z = 1, [true] = 2 }
			t.a, t[1e6], t.z = 3, 4, nil
			global = ""
			for k, v in pairs(t) do global = global .. tostring(k) .. "=" .. v .. ";" end
			return #list, list[52], list[54], global, ("abc"):upper()`,
		answer: "54 52 54 1=first;1000000=4;true=2;a=3; ABC",
	},
	{
		subject: "metamethods and arithmetic",
		source: `
			local function second(_, b) return b end
			local meta = { __index = second, __add = second, __sub = second, __mul = second, __div = second, __call = second }
			meta.__unm, meta.__len, meta.__eq = function() return "unm" end, function() return 9 end, second
			meta.__newindex = function(t, k, v) rawset(t, k, v + 1) end
			local o, twin, zero, index = setmetatable({}, meta), setmetatable({}, meta), 0, 1
			o.set, o[index] = 1, 2
			return o.key, o[7], o.set, o[1], o + 1, o - 2, o * 3, o / 4, o(5), -o, #o, o == twin, o ~= twin, 1 / (zero * -1)`,
		answer: "key 7 2 3 1 2 3 4 5 unm 9 true false inf",
	},
	{
		subject: "coroutines and errors",
		source: `
			local resume = coroutine.wrap(function(a)
				local b, c = coroutine.yield(a + 1)
				local _, d = pcall(coroutine.yield, b + c)
				return coroutine.yield(d)
			end)
			local _, problem = pcall(function() local t; return t.x end)
			return resume(1), resume(2, 3), resume(6), resume(7), problem`,
		answer: "2 5 6 7 known:7: attempt to index local 't' (a nil value)",
	},
}

// verifyAnswers runs the programs under a budget that ends a loop gone wrong. No limit that depends on the machine applies.
func verifyAnswers() error {
	limits := Limits{CallInstructions: 20_000, CallTime: -1, MemoryBytes: -1}
	s := New(Config{Limits: limits})
	for _, known := range knownAnswers {
		if got := s.answer(known.source); got != known.answer {
			return fmt.Errorf("how it runs %s (a test gave %.200q, not %q)", known.subject, got, known.answer)
		}
	}
	return nil
}

// answer returns a program's results as text, or else its error.
func (s *State) answer(source string) string {
	chunk, failure := compile("known", source, s.config.Limits)
	if failure != nil {
		return failure.Error()
	}
	results, err := s.Call(CallBudget, s.Load(chunk))
	if err != nil {
		return err.Error()
	}
	words := make([]string, len(results))
	for i, v := range results {
		text, isText := asString(v)
		if !isText {
			text = v.String()
		}
		words[i] = text
	}
	return strings.Join(words, " ")
}
