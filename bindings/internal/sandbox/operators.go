package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/indexed"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/number"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
)

// helpers are the operations that compiled code leaves to Go.
var helpers = rewrite.Helpers{
	rewrite.Concat:   Func(concatenate),
	rewrite.Power:    arithmetic('^', "__pow"),
	rewrite.Modulo:   arithmetic('%', "__mod"),
	rewrite.Store:    Func(store),
	rewrite.Join:     Func(joinLists),
	rewrite.ForBound: Func(forBound),
	rewrite.Record:   Func(newRecord),
}

// stringArithmetic goes in the strings' metatable. Without it gopher-lua would
// read numeric strings by Go's rules, in which "010" is 8.
var stringArithmetic = library{
	{"__add", arithmetic('+', "__add")},
	{"__div", arithmetic('/', "__div")},
	{"__mul", arithmetic('*', "__mul")},
	{"__sub", arithmetic('-', "__sub")},
	{"__unm", Func(negateString)},
}

// arithmetic makes the function for an operator. It takes numbers and numeric strings, and otherwise tries the metamethod.
func arithmetic(operator byte, event string) *lua.LFunction {
	self := &lua.LFunction{IsG: true}
	self.GFunction = func(L *lua.LState) int {
		t := threadOf(L)
		a, b := t.argument(1), t.argument(2)
		if x, ok := t.toNumber(a); ok {
			if y, ok := t.toNumber(b); ok {
				if operator == '^' {
					t.charge(transcendentalCost)
				}
				return t.pushResults(t.state.box(rewrite.Calculate(operator, x, y)))
			}
		}
		for _, operand := range [...]lua.LValue{a, b} {
			if method := t.metamethod(operand, event); !isNil(method) && method != self {
				return t.pushResults(t.call(method, a, b))
			}
		}
		panic(t.arithmeticFault(peek.Top(L).Parent, a, b))
	}
	return self
}

func negateString(L *lua.LState) int {
	t := threadOf(L)
	x, ok := t.toNumber(L.Get(1))
	if !ok {
		panic(t.arithmeticFault(peek.Top(L).Parent, L.Get(1), lua.LNil))
	}
	return t.pushResults(t.state.box(-x))
}

func isText(v lua.LValue) bool {
	switch v.(type) {
	case lua.LString, lua.LNumber:
		return true
	}
	return false
}

// concatenate works from the right, joining each run of text at once.
func concatenate(L *lua.LState) int {
	t := threadOf(L)
	for last := L.GetTop(); last > 1; {
		operands := t.arguments(1)[:last]
		first := last
		for first > 1 && isText(operands[first-1]) && isText(operands[first-2]) {
			first--
		}
		if first == last {
			first--
			L.Replace(first, t.concatenateObjects(first))
		} else {
			operands[first-1] = t.join(operands[first-1:])
		}
		last = first
	}
	return t.pushResults(L.Get(1))
}

// join concatenates strings and numbers.
func (t *thread) join(parts []lua.LValue) lua.LString {
	var size int64
	for _, part := range parts {
		if s, ok := part.(lua.LString); ok {
			size += int64(len(s))
		} else {
			t.charge(numberCost)
		}
	}
	t.checkString(size)
	t.checkRoom(size)
	t.chargeFor(joiningStrings, size/bytesPerInstruction)

	var small [128]byte
	text := small[:0]
	if size > int64(len(small)) {
		return t.joinLarge(parts, int(size))
	}
	for _, part := range parts {
		if s, ok := part.(lua.LString); ok {
			text = append(text, s...)
		} else {
			text = number.Append(text, float64(part.(lua.LNumber)))
		}
	}
	t.checkString(int64(len(text)))
	return lua.LString(text)
}

// joinLarge copies each part only once.
func (t *thread) joinLarge(parts []lua.LValue, size int) lua.LString {
	b := builder{thread: t, charged: size}
	b.text.Grow(size + 24*len(parts))
	for _, part := range parts {
		s, _ := asString(part)
		b.write(s)
	}
	return b.result()
}

// concatenateObjects joins arguments n and n+1 by their __concat.
func (t *thread) concatenateObjects(n int) lua.LValue {
	a, b := t.L.Get(n), t.L.Get(n+1)
	for _, operand := range [...]lua.LValue{a, b} {
		if method := t.metamethod(operand, "__concat"); !isNil(method) {
			return t.call(method, a, b)
		}
	}
	if isText(a) {
		n++
	}
	panic(t.typeFault("concatenate", t.L.Get(n), operandAt(peek.Top(t.L).Parent, n-1)))
}

// store is an assignment to a table, with __newindex. Unlike gopher-lua's, it frees deleted keys and knows sparse indexes.
func store(L *lua.LState) int {
	t := threadOf(L)
	args := t.arguments(1)
	object := args[0]
	key := args[1]
	value := args[2]
	for hop := range lua.MaxTableGetLoop {
		table, isTable := object.(*lua.LTable)
		if isTable && isNil(table.Metatable) {
			t.rawSet(table, key, value)
			return 0
		}
		handler := t.metamethod(object, "__newindex")
		switch {
		case isTable && (isNil(handler) || proxyIn(table) != nil || !isNil(RawGet(table, key))):
			t.rawSet(table, key, value)
			return 0
		case isNil(handler) && hop == 0:
			panic(t.typeFault("index", object, operandAt(peek.Top(L).Parent, 0)))
		case isNil(handler):
			panic(t.typeFault("index", object, rewrite.Operand{}))
		case handler.Type() == lua.LTFunction:
			t.call(handler, object, key, value)
			return 0
		}
		object = handler
	}
	panic(t.metatableLoop("settable"))
}

func newRecord(L *lua.LState) int {
	t := threadOf(L)
	return t.pushResults(t.record(peek.Top(L).Parent, t.arguments(1)))
}

// record builds a table of named fields. The keys are in the site of the instruction that maker is running.
func (t *thread) record(maker *peek.Frame, values []lua.LValue) *lua.LTable {
	shape := siteOf(maker).Table.Shape
	t.charge(int64(len(values)))
	fields := make(map[string]lua.LValue, len(values))
	for i, value := range values {
		if !isNil(value) {
			fields[string(shape.Keys[i].(lua.LString))] = value
		}
	}
	table := newOrdered(fields, shape.Keys, shape.Places)
	if k := &t.state.tracker; k.on {
		k.record(table, origin{proto: maker.Fn.Proto, pc: maker.Index()})
	}
	if g := t.state.meter.guard; g != nil {
		g.add(table)
	}
	if l := t.state.activeLook(); l != nil {
		l.add(table)
	}
	return table
}

// joinLists is the helper [rewrite.Join].
func joinLists(L *lua.LState) int {
	t := threadOf(L)
	table := t.tableArg(1)
	offset := t.intArg(2)
	items := peek.Storage(t.tableArg(3)).Array
	t.allocate(int64(len(items)) * slotBytes)
	storage := peek.Storage(table)
	indexed.Extend(storage, offset+len(items))
	copy(storage.Array[offset:], items)
	return t.pushResults(table)
}

// forBound is the helper [rewrite.ForBound]. Unless it pushes a number, its result is its argument.
func forBound(L *lua.LState) int {
	if s, ok := L.Get(1).(lua.LString); ok {
		if x, ok := threadOf(L).toNumber(s); ok {
			L.Push(lua.LNumber(x))
		}
	}
	return 1
}
