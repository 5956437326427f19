package sandbox

import (
	"reflect"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/indexed"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// Approximate sizes in bytes.
const (
	slotBytes     = 16
	tableBytes    = 144
	hashBytes     = 650 // a table's two maps, once it has a key
	entryBytes    = 110
	functionBytes = 64
	upvalueBytes  = 56
	iteratorBytes = 2000 // what a Go closure, like gmatch's, may hold unseen
	threadBytes   = 6000
	frameBytes    = 80
)

// liveBytes estimates what the globals, the tasks and the running code can reach,
// and what the host holds. It stops counting once it is past limit.
func (t *thread) liveBytes(limit int64) int64 {
	c := census{seen: map[uintptr]uint64{}}
	c.add(t.state.Globals())
	if held := t.state.config.Held; held != nil {
		c.bytes += held()
	}
	for _, task := range t.state.waiting {
		c.add(task.thread.L)
	}
	for ; t != nil; t = t.caller {
		c.add(t.L)
	}
	for len(c.pending) > 0 && c.bytes <= limit {
		last := len(c.pending) - 1
		v := c.pending[last]
		c.pending = c.pending[:last]
		c.visit(v)
	}
	return c.bytes
}

// Holder is the Value of a userdata on which scripts keep fields of their own.
type Holder interface {
	Fields() map[string]lua.LValue
}

// census is one walk over all that a State's scripts can reach, which adds up its size.
type census struct {
	bytes int64
	// seen has a bit for each 64 bytes of the heap, which is far smaller than a
	// set of millions of pointers.
	seen    map[uintptr]uint64
	pending []lua.LValue // those whose contents are yet to be visited
}

// firstSight marks an object as seen, and reports whether it is new. It must be a pointer or a string, to 64 bytes or more.
func (c *census) firstSight(object any) bool {
	block := reflect.ValueOf(object).Pointer() / 64
	word := c.seen[block/64]
	bit := uint64(1) << (block % 64)
	c.seen[block/64] = word | bit
	return word&bit == 0
}

// add counts a value, and queues it if it holds others.
func (c *census) add(value lua.LValue) {
	switch v := value.(type) {
	case lua.LNumber:
		c.bytes += 8
	case lua.LString:
		// Each use of a short string counts.
		if len(v) < 64 || c.firstSight(value) {
			c.bytes += slotBytes + int64(len(v))
		}
	case *lua.LUserData:
		c.bytes += functionBytes
		if _, holds := v.Value.(Holder); holds && c.firstSight(v) {
			c.pending = append(c.pending, v)
		}
	case *lua.LTable:
		if v != nil && c.firstSight(v) {
			storage := peek.Storage(v)
			c.bytes += tableBytes + slotBytes*int64(cap(storage.Array))
			if len(storage.Array) > 0 || storage.K2i != nil || storage.Dict != nil || !isNil(v.Metatable) {
				c.pending = append(c.pending, v)
			}
		}
	case *lua.LFunction, *lua.LState:
		if c.firstSight(v) {
			c.pending = append(c.pending, v)
		}
	}
}

// visit adds what a queued value holds.
func (c *census) visit(value lua.LValue) {
	switch v := value.(type) {
	case *lua.LTable:
		c.visitTable(peek.Storage(v))
	case *lua.LUserData:
		for name, field := range v.Value.(Holder).Fields() {
			c.bytes += entryBytes + int64(len(name))
			c.add(field)
		}
	case *lua.LFunction:
		c.bytes += functionBytes + upvalueBytes*int64(len(v.Upvalues))
		c.add(v.Env)
		for _, upvalue := range v.Upvalues {
			if upvalue != nil {
				c.add(upvalue.Value())
			}
		}
		if v.IsG && len(v.Upvalues) > 0 {
			c.bytes += iteratorBytes
		} else if !v.IsG && c.firstSight(v.Proto) {
			c.bytes += codeBytes(v.Proto)
		}
	case *lua.LState:
		registers := peek.Registers(v)
		c.bytes += threadBytes + slotBytes*int64(cap(registers))
		for _, register := range registers {
			c.add(register)
		}
		if top := peek.Top(v); top != nil {
			c.bytes += frameBytes * int64(top.Idx)
		}
		t := threadOf(v)
		c.add(t.body)
		if t.inner != nil {
			c.add(t.inner.L)
		}
	}
}

// visitTable adds a table's metatable, keys and values. hashBytes covers its first four keys.
func (c *census) visitTable(storage *peek.Table) {
	c.add(storage.Metatable)
	for _, v := range storage.Array {
		c.add(v)
	}
	if storage.K2i == nil && storage.Dict == nil {
		return
	}
	c.bytes += hashBytes + entryBytes*int64(max(len(storage.Keys)+indexed.Entries(storage)-4, 0))
	for _, key := range storage.Keys {
		c.add(key)
	}
	for _, v := range storage.Strdict {
		c.add(v)
	}
	for _, v := range storage.Dict {
		c.add(v)
	}
}

// codeBytes estimates the size of compiled code, which matters for scripts that keep calling loadstring.
func codeBytes(proto *lua.FunctionProto) int64 {
	bytes := 2000 + 64*int64(len(proto.Code))
	for _, constant := range proto.Constants {
		if s, ok := constant.(lua.LString); ok {
			bytes += int64(len(s))
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		bytes += codeBytes(inner)
	}
	return bytes
}
