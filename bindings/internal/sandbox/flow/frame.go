package flow

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
)

// frame is one reading of a function.
type frame struct {
	*explorer
	*function
	// loading is set within the top level of a module that a callback is the first to require.
	loading   bool
	registers []slot
	pc        int
	// open is the register of the latest call or ... that gave any number of values.
	open int
	// result is what the returns so far give. It is unsure if any of them gives something unknown, such as a copy.
	result *guess
	unsure bool
	// branches is used only in a search.
	branches
}

func (f *frame) get(register int) slot {
	if register < len(f.registers) {
		return f.registers[register]
	}
	return slot{}
}

func (f *frame) set(register int, s slot) {
	for len(f.registers) <= register {
		f.registers = append(f.registers, slot{})
	}
	f.registers[register] = s
	if !f.loading {
		f.reach(s.guess)
	}
}

// fill sets the registers from first to last.
func (f *frame) fill(first, last int, s slot) {
	for register := first; register <= last; register++ {
		f.set(register, s)
	}
}

func (f *frame) operand(index int) slot {
	if index&peek.ConstantBit != 0 {
		return f.constant(index &^ peek.ConstantBit)
	}
	return f.get(index)
}

func (f *frame) constant(index int) slot {
	v := f.proto.Constants[index]
	if v.Type() == lua.LTFunction {
		return slot{guess: f.guessOf(v)} // a helper of the rewritten code
	}
	return slot{constant: v, guess: f.literal(index)}
}

func (f *frame) upvalue(index int) slot {
	if f.search != nil {
		return f.searchUpvalue(index)
	}
	return f.heldUpvalue(index)
}

// heldUpvalue returns what an upvalue holds now, or held when its closure was made.
func (f *frame) heldUpvalue(index int) slot {
	if f.value == nil {
		return slot{guess: f.captured[index].guess, name: cmp.Or(f.captured[index].name, f.proto.DbgUpvalues[index])}
	}
	return slot{guess: f.guessOf(f.value.Upvalues[index].Value()), name: f.proto.DbgUpvalues[index]}
}

func (f *frame) at() sandbox.Position {
	return sandbox.Position{File: f.proto.SourceName, Line: f.proto.DbgSourcePositions[f.pc]}
}

// read goes through the instructions once, and returns the function's first result.
func (f *frame) read() *guess {
	f.steps += len(f.proto.Code)
	for ; f.pc < len(f.proto.Code); f.pc++ {
		f.step(peek.Instruction(f.proto.Code[f.pc]))
	}
	if f.unsure {
		return nil
	}
	return f.result
}

// step updates what is known of the registers for one instruction.
func (f *frame) step(i peek.Instruction) {
	a := i.A()
	switch i.Op() {
	case lua.OP_MOVE, lua.OP_MOVEN, lua.OP_TESTSET:
		f.set(a, f.get(i.B()))
	case lua.OP_LOADK:
		f.set(a, f.constant(i.Bx()))
	case lua.OP_LOADNIL:
		f.fill(a, i.B(), slot{constant: lua.LNil})
	case lua.OP_GETUPVAL:
		f.set(a, f.upvalue(i.B()))
	case lua.OP_GETGLOBAL:
		name := f.proto.Constants[i.Bx()]
		f.set(a, slot{guess: f.field(f.guessOf(f.globals), name), name: name.String()})
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS:
		f.set(a, f.index(f.get(i.B()), f.operand(i.C())))
	case lua.OP_SELF:
		f.lookUpMethod(a, f.get(i.B()), f.operand(i.C()))
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		f.store(f.get(a), f.operand(i.B()), f.operand(i.C()))
	case lua.OP_NEWTABLE:
		f.set(a, f.newTable())
	case lua.OP_CLOSURE:
		f.closure(a, f.proto.FunctionPrototypes[i.Bx()])
	case lua.OP_CALL, lua.OP_TAILCALL:
		f.callAt(i)
	case lua.OP_RETURN:
		if i.B() != 1 {
			f.addResult(f.get(a))
		}
	case lua.OP_TFORLOOP:
		// With pairs, ipairs and next, the second of a loop's three values is its table.
		f.fill(a+3, a+2+i.C(), slot{})
		f.set(a+4, f.index(f.get(a+1), slot{}))
	case lua.OP_FORPREP:
		f.fill(a, a+3, slot{})
	case lua.OP_JMP:
		f.enterLoop(i)
	case lua.OP_VARARG:
		f.open = a
		f.fill(a, a+max(i.B()-2, 0), slot{constant: lua.LNil}) // it may well give nothing
	case lua.OP_LOADBOOL, lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_MOD, lua.OP_POW,
		lua.OP_UNM, lua.OP_NOT, lua.OP_LEN, lua.OP_CONCAT:
		f.set(a, slot{})
	}
}

// enterLoop sets the variables of a generic for, whose instruction comes after the body that uses them.
func (f *frame) enterLoop(jump peek.Instruction) {
	target := f.pc + 1 + jump.Jump()
	if target <= f.pc || target >= len(f.proto.Code) {
		return
	}
	// Other jumps lead there too, from the end of the body. They find the variables as they are about to be anyway.
	loop := peek.Instruction(f.proto.Code[target])
	if loop.Op() == lua.OP_TFORLOOP {
		f.step(loop)
	}
}

// addResult notes what one return statement gives.
func (f *frame) addResult(result slot) {
	f.unsure = f.unsure || result.guess == nil && result.constant == nil
	if f.search != nil {
		f.result = union(f.result, result.guess)
	} else {
		f.result = cmp.Or(f.result, result.guess)
	}
}

// newTable follows only the tables that loading would make. One that a callback makes concerns only a search.
func (f *frame) newTable() slot {
	if f.search != nil {
		return f.newDraft()
	}
	if f.loading {
		return slot{guess: &guess{lazy: true}}
	}
	return slot{}
}

// closure reads the instructions that follow, which list what the new function captures.
func (f *frame) closure(register int, proto *lua.FunctionProto) {
	made := &function{proto: proto, globals: f.globals}
	for range proto.NumUpvalues {
		f.pc++
		source := peek.Instruction(f.proto.Code[f.pc])
		if source.Op() == lua.OP_MOVE {
			made.captured = append(made.captured, f.get(source.B()))
		} else {
			made.captured = append(made.captured, f.upvalue(source.B()))
		}
	}
	if f.search != nil {
		f.search.closures = append(f.search.closures, made)
	}
	f.set(register, slot{guess: &guess{functions: []*function{made}}})
}

// keyOf returns nil for a key that is not known.
func keyOf(key slot) lua.LValue {
	if key.constant == lua.LNil {
		return nil
	}
	return key.constant
}

func (f *frame) index(object, key slot) slot {
	content := f.field(object.guess, keyOf(key))
	if content == nil {
		return slot{}
	}
	if name, ok := key.constant.(lua.LString); ok {
		return slot{guess: content, name: object.name + "." + string(name)}
	}
	if keyOf(key) == nil {
		content = content.withTexts(Possible)
	}
	return slot{guess: content, name: object.name + "[…]"}
}

func (f *frame) lookUpMethod(register int, object, name slot) {
	method := f.index(object, name)
	if (object.guess == nil || object.guess.isOfGame) && name.constant != nil {
		method.method = name.constant.String()
	}
	f.set(register, method)
	f.set(register+1, object)
}

// store follows an assignment to a field. In play that may be a change to report, and while loading it fills a lazy table.
func (f *frame) store(object, key, content slot) {
	switch {
	case f.search != nil:
		f.searchStore(object, key, content)
	case object.guess == nil:
	case !f.loading:
		if object.guess.keeps(keyOf(key)) {
			f.observer.Change(f.at(), object.name)
		}
	case object.guess.lazy && keyOf(key) != nil:
		object.guess.remember(key.constant, content.guess)
	}
}

// SetsField reports whether any code of a chunk gives a table a field of some name.
func SetsField(chunk *sandbox.Chunk, name string) bool {
	key := lua.LString(name)
	for _, proto := range chunk.Functions() {
		for _, site := range rewrite.InfoOf(proto).Sites {
			if site != nil && site.Table != nil && site.Table.Fields[key] != 0 {
				return true
			}
		}
		for _, word := range proto.Code {
			i := peek.Instruction(word)
			stores := i.Op() == lua.OP_SETTABLE || i.Op() == lua.OP_SETTABLEKS
			if stores && i.B()&peek.ConstantBit != 0 && proto.Constants[i.B()&^peek.ConstantBit] == key {
				return true
			}
		}
	}
	return false
}
