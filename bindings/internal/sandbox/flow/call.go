package flow

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
)

// nameOf names a standard function or a helper, which all scripts share under whatever name.
func nameOf(fn *lua.LFunction) string {
	switch fn {
	case sandbox.Helper(rewrite.Store):
		return "(store)"
	case sandbox.Helper(rewrite.Record):
		return "(record)"
	}
	return sandbox.StandardName(fn)
}

// callAt follows a call instruction.
func (f *frame) callAt(i peek.Instruction) {
	a := i.A()
	last := a + i.B() - 1
	if i.B() == 0 {
		last = f.open
	}
	var arguments []slot
	for register := a + 1; register <= last; register++ {
		arguments = append(arguments, f.get(register))
	}
	results := f.call(f.get(a), arguments)
	f.open = a
	for n := range max(i.C()-1, 1) {
		f.set(a+n, nth(results, n))
	}
}

func nth(slots []slot, n int) slot {
	if n < len(slots) {
		return slots[n]
	}
	return slot{}
}

// given counts arguments up to the last that may not be nil.
func given(arguments []slot) int {
	n := len(arguments)
	for n > 0 && arguments[n-1].constant == lua.LNil {
		n--
	}
	return n
}

// call returns the results, if it is known which function is called.
func (f *frame) call(callee slot, arguments []slot) (results []slot) {
	if callee.method != "" && f.search != nil {
		return f.report(Call{Method: callee.method, IsOnGame: nth(arguments, 0).guess != nil}, arguments)
	}
	if callee.method != "" {
		f.observer.MethodCall(f.at(), callee.method, given(arguments))
	}
	candidates := callee.guess.orEmpty()
	for _, fn := range candidates.functions {
		results = f.callFunction(fn, callee.name, arguments)
	}
	for _, table := range candidates.tables {
		for _, fn := range f.guessOf(event(table, "__call")).orEmpty().functions {
			results = f.callFunction(fn, callee.name, append([]slot{callee}, arguments...))
		}
	}
	if len(candidates.functions)+len(candidates.tables) > 1 {
		return nil
	}
	return results
}

// callFunction reads a Lua function, or models what a standard one does. Any other Go function goes to the observer.
func (f *frame) callFunction(fn *function, name string, arguments []slot) []slot {
	f.steps++
	if fn.proto != nil {
		return []slot{{guess: f.enter(fn, arguments, f.loading), name: cmp.Or(name, "function") + "()"}}
	}
	first, second := nth(arguments, 0), nth(arguments, 1)
	switch nameOf(fn.value) {
	case "(store)":
		f.store(first, second, nth(arguments, 2))
	case "(record)":
		return []slot{f.record(arguments)}
	case "rawset", "table.insert", "table.remove", "table.sort":
		if table := first.guess.orEmpty(); !f.loading && (table.lazy || table.tables != nil) {
			f.observer.Change(f.at(), first.name)
		}
	case "rawget":
		return []slot{f.index(first, second)}
	case "pairs", "ipairs":
		return []slot{{name: nameOf(fn.value)}, first}
	case "next":
		return []slot{{}, f.index(first, slot{})}
	case "assert":
		return []slot{first}
	case "pcall":
		if len(arguments) > 0 {
			return append([]slot{{}}, f.protectedCall(first, arguments[1:])...)
		}
	case "xpcall":
		if f.search != nil {
			f.protectedCall(first, nil)
		}
	case "setmetatable":
		// The new object is not followed, so any of its methods may be called.
		f.reach(f.field(second.guess, nil))
		f.reach(f.field(f.field(second.guess, lua.LString("__index")), nil))
		return []slot{first}
	case "":
		f.observer.Call(f.at(), fn.value, given(arguments))
		if results := f.report(Call{Function: fn.value}, arguments); results != nil {
			return results
		}
		if module, ok := first.constant.(lua.LString); ok {
			return []slot{f.module(fn.value, string(module))}
		}
	}
	return nil
}

// protectedCall follows a call whose errors the script catches.
func (f *frame) protectedCall(callee slot, arguments []slot) []slot {
	if f.search != nil && !f.search.protected {
		f.search.protected = true
		defer func() { f.search.protected = false }()
	}
	return f.call(callee, arguments)
}

// record is a table constructor that has only named fields.
func (f *frame) record(contents []slot) slot {
	table := f.newTable()
	for n, key := range rewrite.InfoOf(f.proto).Sites[f.pc].Table.Shape.Keys {
		f.store(table, slot{constant: key}, nth(contents, n))
	}
	return table
}

// module returns the result of a call with a constant string, if it is one of require.
func (f *frame) module(callee *lua.LFunction, name string) slot {
	loaded, code := f.observer.Module(f.at(), callee, name)
	if code == nil {
		return slot{guess: f.guessOf(loaded), name: name}
	}
	if _, read := f.modules[code]; !read {
		f.modules[code] = nil // for modules that require each other
		f.modules[code] = f.enter(&function{proto: code.Functions()[0], globals: f.globals}, nil, true)
	}
	return slot{guess: f.modules[code], name: name}
}
