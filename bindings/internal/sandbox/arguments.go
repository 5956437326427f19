package sandbox

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/number"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
)

// Arguments and results of library functions, with Lua 5.1's conversions.

// badArgument raises Lua's error for the nth argument. If that is nil, the report says where it came from.
func (t *thread) badArgument(n int, problem string) {
	e := t.argumentFault(n, problem)
	if n <= t.L.GetTop() && isNil(t.L.Get(n)) {
		e.nameNil(argumentSource(t.L, n))
	}
	panic(e)
}

// argumentFault counts as Lua does in its messages, where a method's self is no argument.
func (t *thread) argumentFault(n int, problem string) *Error {
	callee := operandAt(peek.Top(t.L).Parent, -1)
	if callee.Name == "" {
		callee.Name = "?"
	}
	if callee.Kind == "method" {
		n--
		if n == 0 {
			return t.newError(fmt.Sprintf("calling '%s' on bad self (%s)", callee.Name, problem))
		}
	}
	return t.newError(fmt.Sprintf("bad argument #%d to '%s' (%s)", n, callee.Name, problem))
}

func (t *thread) wrongType(n int, want string) {
	got := "no value"
	if n <= t.L.GetTop() {
		got = TypeName(t.L.Get(n))
	}
	t.badArgument(n, want+" expected, got "+got)
}

// ArgumentName says where the script got the running Go function's nth
// argument, as in "local 'target'". It is empty if the value has no name.
func ArgumentName(L *lua.LState, n int) string {
	if source := argumentSource(L, n); source.Kind != "" {
		return nameOf(source)
	}
	return ""
}

// WrittenArguments returns how many of the running Go function's arguments the script wrote out, with any self.
// A last call or ... counts as one, whatever it gave. Those of a metamethod, an iterator or a function that a library
// calls back count as none, and those that pcall or a coroutine passes on all count.
func WrittenArguments(L *lua.LState) int {
	caller := peek.Top(L).Parent
	if caller == nil {
		if role := threadOf(L).role; role == protectedRole || role == coroutineRole {
			return L.GetTop()
		}
		return 0
	}
	site := siteOf(caller)
	if site == nil || site.Arguments == nil {
		return 0
	}
	written := len(site.Arguments)
	if callee := peek.Registers(L)[peek.Top(L).Base]; callee.Type() != lua.LTFunction {
		written++ // an object that is called is its own first argument
	}
	return min(written, L.GetTop())
}

// argumentSource returns the variable or field that the caller wrote as the nth argument, or the zero Operand.
func argumentSource(L *lua.LState, n int) rewrite.Operand {
	if site := siteOf(peek.Top(L).Parent); site != nil && n >= 1 && n <= len(site.Arguments) {
		return site.Arguments[n-1]
	}
	return rewrite.Operand{}
}

// argument is LState.Get without its other kinds of index.
func (t *thread) argument(n int) lua.LValue {
	registers := peek.Registers(t.L)
	i := peek.Top(t.L).LocalBase + n - 1
	if i < len(registers) {
		return registers[i]
	}
	return lua.LNil
}

// valueArg accepts any value, even nil, but not a missing one.
func (t *thread) valueArg(n int) lua.LValue {
	if n > t.L.GetTop() {
		t.badArgument(n, "value expected")
	}
	return t.L.Get(n)
}

func (t *thread) tableArg(n int) *lua.LTable {
	table, ok := t.argument(n).(*lua.LTable)
	if !ok {
		t.wrongType(n, "table")
	}
	return table
}

func (t *thread) functionArg(n int) *lua.LFunction {
	fn, ok := t.L.Get(n).(*lua.LFunction)
	if !ok {
		t.wrongType(n, "function")
	}
	return fn
}

func (t *thread) stringArg(n int) string {
	s, ok := asString(t.L.Get(n))
	if !ok {
		t.wrongType(n, "string")
	}
	return s
}

func (t *thread) numberArg(n int) float64 {
	x, ok := t.toNumber(t.argument(n))
	if !ok {
		t.wrongType(n, "number")
	}
	return x
}

// toNumber is asNumber, and charges for parsing a string.
func (t *thread) toNumber(v lua.LValue) (float64, bool) {
	if x, ok := v.(lua.LNumber); ok {
		return float64(x), true
	}
	return t.parseNumber(v)
}

func (t *thread) parseNumber(v lua.LValue) (float64, bool) {
	if s, ok := v.(lua.LString); ok {
		t.charge(numberCost + int64(len(s))/4)
	}
	return asNumber(v)
}

// intArg truncates a number, and clamps it so that the sum of two results cannot overflow.
func (t *thread) intArg(n int) int {
	const bound = math.MaxInt / 4
	return int(max(-bound, min(number.Int(t.numberArg(n)), bound)))
}

func (t *thread) omitted(n int) bool { return isNil(t.L.Get(n)) }

func (t *thread) optionalInt(n, fallback int) int {
	if t.omitted(n) {
		return fallback
	}
	return t.intArg(n)
}

func (t *thread) optionalString(n int, fallback string) string {
	if t.omitted(n) {
		return fallback
	}
	return t.stringArg(n)
}

// pushResults pushes a function's results and returns their number.
func (t *thread) pushResults(results ...lua.LValue) int {
	for _, v := range results {
		t.L.Push(v)
	}
	return len(results)
}

// pushPair is pushResults for iterators, whose two arguments it can overwrite.
func (t *thread) pushPair(a, b lua.LValue) int {
	if args := t.arguments(1); len(args) == 2 {
		args[0], args[1] = a, b
		return 2
	}
	return t.pushResults(a, b)
}

// reserveResults charges for n results, and refuses more than a stack holds.
func (t *thread) reserveResults(n int, what string) {
	if n > maxResults {
		t.raiseLimit(LimitStack, "too many results to %s: the limit is %d values; use a loop instead", what, maxResults)
	}
	t.charge(int64(n))
}
