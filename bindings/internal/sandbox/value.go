package sandbox

import (
	"maps"
	"math"
	"strconv"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/number"
)

// TypeName is Lua's type.
func TypeName(v lua.LValue) string { return orNil(v).Type().String() }

// FormatNumber writes x as Lua 5.1 does, with 14 significant digits.
func FormatNumber(x float64) string { return number.Format(x) }

// ToString is Lua's tostring. It may run a __tostring metamethod.
func ToString(L *lua.LState, v lua.LValue) string {
	t := threadOf(L)
	text, ok := asString(t.toString(orNil(v)))
	if !ok {
		t.raise("'__tostring' must return a string")
	}
	return text
}

func (t *thread) toString(v lua.LValue) lua.LValue {
	if method := t.metamethod(v, "__tostring"); !isNil(method) {
		return t.call(method, v)
	}
	switch v := v.(type) {
	case lua.LString:
		return v
	case lua.LNumber:
		t.charge(numberCost)
		return lua.LString(number.Format(float64(v)))
	case lua.LBool, *lua.LNilType:
		return lua.LString(v.String())
	}
	t.charge(serialCost)
	return lua.LString(TypeName(v) + ": #" + strconv.Itoa(t.state.serials.of(v)))
}

// What it costs to turn a value into text, in instructions.
const (
	numberCost = 4
	serialCost = 30
)

// serials numbers objects in the order that they are first shown. It stands in
// for their addresses, which differ from run to run.
type serials struct {
	numbers map[any]serial
	last    int
	sweepAt int
}

type serial struct {
	number int
	// object returns nil once it has been collected.
	object func() lua.LValue
}

func (s *serials) of(v lua.LValue) int {
	key, object := holdWeakly(v)
	if key == nil {
		return 0
	}
	if known, ok := s.numbers[key]; ok {
		return known.number
	}

	if s.numbers == nil {
		s.numbers = map[any]serial{}
	}
	if len(s.numbers) >= s.sweepAt {
		maps.DeleteFunc(s.numbers, func(_ any, entry serial) bool { return entry.object() == nil })
		s.sweepAt = 2*len(s.numbers) + 1024
	}
	s.last++
	s.numbers[key] = serial{number: s.last, object: object}
	return s.last
}

// holdWeakly returns a key for an object, and a way back to it. Neither keeps it alive, so showing one does not.
func holdWeakly(v lua.LValue) (key any, object func() lua.LValue) {
	switch v := v.(type) {
	case *lua.LTable:
		return weakOf(v)
	case *lua.LFunction:
		return weakOf(v)
	case *lua.LUserData:
		return weakOf(v)
	case *lua.LState:
		return weakOf(v)
	}
	return nil, nil
}

func weakOf[T any](pointer *T) (key any, object func() lua.LValue) {
	held := weak.Make(pointer)
	return held, func() lua.LValue {
		if p := held.Value(); p != nil {
			return any(p).(lua.LValue)
		}
		return nil
	}
}

func isNil(v lua.LValue) bool {
	_, ok := v.(*lua.LNilType)
	return ok
}

// asString accepts a string or a number.
func asString(v lua.LValue) (string, bool) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		return number.Format(float64(v)), true
	}
	return "", false
}

// asNumber accepts a number or a string that spells one.
func asNumber(v lua.LValue) (float64, bool) {
	switch v := v.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		return number.Parse(string(v))
	}
	return 0, false
}

// metamethod ignores any __metatable field, and returns lua.LNil for none.
func (t *thread) metamethod(v lua.LValue, event string) lua.LValue {
	return t.L.GetMetaField(v, event)
}

// call calls fn on this thread, where it cannot pause, for one result.
func (t *thread) call(fn lua.LValue, args ...lua.LValue) lua.LValue {
	L := t.L
	t.charge(callCost)
	L.Push(fn)
	for _, arg := range args {
		L.Push(arg)
	}
	L.Call(len(args), 1)
	result := L.Get(-1)
	L.Pop(1)
	return result
}

// callCost bounds loops in which Go calls Go and no instruction runs.
const callCost = 2

// smallNumbers holds the commonest numbers ready as values, since putting a number in an interface allocates.
var smallNumbers = func() (numbers [1024]lua.LValue) {
	for n := range numbers {
		numbers[n] = lua.LNumber(n)
	}
	return numbers
}()

// boxInt makes a value of n, without allocating if it is small.
func boxInt(n int) lua.LValue {
	if uint(n) < uint(len(smallNumbers)) {
		return smallNumbers[n]
	}
	return lua.LNumber(n)
}

// box makes a value of x, and seldom allocates.
func (s *State) box(x float64) lua.LValue {
	if math.Signbit(x) {
		return s.numbers.Box(x)
	}
	return s.boxResult(x)
}

// boxResult is box for the result of an instruction, where gopher-lua turns -0 into 0.
func (s *State) boxResult(x float64) lua.LValue {
	if n := int(x); uint(n) < uint(len(smallNumbers)) && float64(n) == x {
		return smallNumbers[n]
	}
	return s.numbers.Box(x)
}
