package peek

import (
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Loop runs a thread from its innermost frame until it yields, or until base or its last frame returns.
type Loop = func(L *lua.LState, base *Frame)

// operations are gopher-lua's own, by opcode. Each returns 1 when the loop must end.
//
//go:linkname operations github.com/yuin/gopher-lua.jumpTable
var operations [lua.OP_NOP + 1]func(L *lua.LState, i Instruction, base *Frame) int

// Registry holds the registers of all of a thread's frames. Those from Top on are not live.
type Registry struct {
	Array []lua.LValue
	Top   int
}

// Set writes a register that Array has room for, and makes it live.
func (r *Registry) Set(index int, v lua.LValue) {
	r.Array[index] = v
	if index >= r.Top {
		r.Top = index + 1
	}
}

// Operand returns the constant or the register of a frame that a B or C operand names.
func (r *Registry) Operand(f *Frame, index int) lua.LValue {
	if index&ConstantBit != 0 {
		return f.Fn.Proto.Constants[index&^ConstantBit]
	}
	return r.Array[f.LocalBase+index]
}

// Cut makes top the first register that is not live. The caller has written those below it.
func (r *Registry) Cut(top int) {
	for i := r.Top - 1; i >= top; i-- {
		r.Array[i] = nil
	}
	r.Top = top
}

// stack is what lua.Options.MinimizeStackMemory keeps frames in.
type stack struct {
	segments []*[lua.FramesPerSegment]Frame
	segIdx   uint16
	segSp    uint8
}

// grow doubles the room for segments, up to a limit on their number.
func (s *stack) grow(limit int) {
	s.segments = append(s.segments, make([]*[lua.FramesPerSegment]Frame, min(len(s.segments), limit-len(s.segments)))...)
}

// Machine is the inside of a thread, for a Loop.
type Machine struct {
	*Registry
	thread   *lua.LState
	stack    *stack
	frame    **Frame
	upvalues **lua.Upvalue
}

// Drive makes loop the interpreter of a thread that was made with MinimizeStackMemory.
func Drive(L *lua.LState, loop Loop) Machine {
	*at[Loop](L, loopOffset) = loop
	return Machine{
		Registry: *at[*Registry](L, registryOffset),
		thread:   L,
		stack:    (*stack)(at[[2]unsafe.Pointer](L, stackOffset)[1]), // the data word of an interface
		frame:    at[*Frame](L, frameOffset),
		upvalues: at[*lua.Upvalue](L, upvaluesOffset),
	}
}

// Frame returns the thread's innermost frame, as [Top] does.
func (m *Machine) Frame() *Frame { return *m.frame }

// Execute has gopher-lua run the instruction that the innermost frame has just passed, and reports whether the loop must end.
func (m *Machine) Execute(i Instruction, base *Frame) bool {
	return operations[i.Op()](m.thread, i, base) == 1
}

// RunGo has gopher-lua run the innermost frame, which is that of a Go function.
func (m *Machine) RunGo() { stockLoop(m.thread, nil) }

// HasUpvalues reports whether a closure still points into the registers.
func (m *Machine) HasUpvalues() bool { return *m.upvalues != nil }

// Reserve keeps room for lua.FramesPerSegment more frames, up to a limit on them all, so that a thread can start with little.
func (m *Machine) Reserve(limit int) {
	if s := m.stack; int(s.segIdx)+1 == len(s.segments) {
		s.grow(limit / lua.FramesPerSegment)
	}
}

// Push begins a call of fn, which is in a register with its arguments after it. It returns nil if the stack would have to grow.
func (m *Machine) Push(fn *lua.LFunction, register, arguments, results int) *Frame {
	s := m.stack
	if s.segSp >= lua.FramesPerSegment {
		return nil
	}
	f := &s.segments[s.segIdx][s.segSp]
	f.Idx = int(s.segIdx)*lua.FramesPerSegment + int(s.segSp)
	f.Fn = fn
	f.Parent = *m.frame
	f.Pc = 0
	f.TailCall = 0
	f.Base = register
	f.LocalBase = register + 1
	f.ReturnBase = register
	f.NArgs = arguments
	f.NRet = results

	s.segSp++
	*m.frame = f
	return f
}

// Pop ends the innermost call.
func (m *Machine) Pop() {
	f := *m.frame
	*m.frame = f.Parent
	if m.stack.segSp > 0 {
		m.stack.segSp--
		return
	}
	// The frame is the last of the segment before, and gopher-lua pools the empty one.
	stack := reflect.NewAt(stackType, unsafe.Pointer(m.stack)).Interface()
	stack.(interface{ SetSp(int) }).SetSp(f.Idx)
}

// Numbers boxes numbers in blocks, as gopher-lua does, so that few of them allocate. The zero value is ready.
type Numbers struct {
	block *[32]float64
	left  uint8
}

// Box returns x as a value.
func (n *Numbers) Box(x float64) lua.LValue {
	if n.left == 0 {
		n.block = new([32]float64)
		n.left = 32
	}
	n.left--
	cell := &n.block[n.left%32]
	*cell = x

	// An interface is a type and a pointer. This one gets the type of a number, and points into the block.
	v := lua.LValue(lua.LNumber(0))
	(*[2]unsafe.Pointer)(unsafe.Pointer(&v))[1] = unsafe.Pointer(cell)
	return v
}
