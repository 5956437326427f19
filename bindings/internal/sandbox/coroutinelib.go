package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

var coroutineLibrary = library{
	{"create", Func(coroutineCreate)},
	{"resume", Func(coroutineResume)},
	{"running", Func(coroutineRunning)},
	{"status", Func(coroutineStatus)},
	{"wrap", Func(coroutineWrap)},
	{"yield", Func(coroutineYield)},
}

// A coroutine is normal from when it is resumed until it yields or ends, even
// while its task waits.
const (
	suspended = "suspended"
	normal    = "normal"
	dead      = "dead"
)

// newCoroutine makes a suspended coroutine of the first argument.
func (t *thread) newCoroutine() *thread {
	fn, ok := t.L.Get(1).(*lua.LFunction)
	if !ok || fn.IsG {
		t.badArgument(1, "Lua function expected")
	}
	t.spend(threadCost)
	co := t.state.newThread(coroutineRole)
	co.body = fn
	co.status = suspended
	return co
}

func (t *thread) coroutineArg() *thread {
	L, ok := t.L.Get(1).(*lua.LState)
	if !ok {
		t.badArgument(1, "coroutine expected")
	}
	return threadOf(L)
}

// coroutine returns the coroutine that t is part of, or nil.
func (t *thread) coroutine() *thread {
	for t != nil && t.role == protectedRole {
		t = t.caller
	}
	if t == nil || t.role != coroutineRole {
		return nil
	}
	return t
}

func (t *thread) statusOf(co *thread) string {
	if co == t.coroutine() {
		return "running"
	}
	return co.status
}

// runCoroutine starts or resumes a suspended coroutine.
func (t *thread) runCoroutine(args []lua.LValue) *Error {
	if current := t.state.current; current != nil {
		RefuseLook(current.L, "resume a coroutine")
	}
	t.status = normal
	if body := t.body; body != nil {
		t.body = nil
		return t.start(body, args)
	}
	return t.resume(args)
}

// passResults pushes onto resumer what the coroutine yielded or returned.
func (t *thread) passResults(resumer *thread) {
	if t.pause == yielding {
		t.status = suspended
		resumer.push(t.yielded)
		t.yielded = nil
		return
	}
	t.status = dead
	resumer.push(t.results())
	t.L.SetTop(0)
}

func coroutineCreate(L *lua.LState) int {
	t := threadOf(L)
	return t.pushResults(t.newCoroutine().L)
}

func coroutineResume(L *lua.LState) int {
	t := threadOf(L)
	co := t.coroutineArg()
	if co.status != suspended {
		return t.pushResults(lua.LFalse, lua.LString("cannot resume "+t.statusOf(co)+" coroutine"))
	}
	return t.await(co, co.runCoroutine(t.arguments(2)), finishResume)
}

// finishResume is the finisher of coroutine.resume.
func finishResume(t, co *thread, err *Error) {
	if err != nil {
		co.status = dead
		t.pushResults(lua.LFalse, t.catch(err))
		return
	}
	t.L.Push(lua.LTrue)
	co.passResults(t)
}

func coroutineWrap(L *lua.LState) int {
	t := threadOf(L)
	return t.pushResults(L.NewClosure(resumeWrapped, t.newCoroutine().L))
}

// resumeWrapped is the function that coroutine.wrap returns. Its upvalue is the coroutine.
func resumeWrapped(L *lua.LState) int {
	t := threadOf(L)
	co := threadOf(L.Get(lua.UpvalueIndex(1)).(*lua.LState))
	if co.status != suspended {
		t.raise("cannot resume %s coroutine", t.statusOf(co))
	}
	return t.await(co, co.runCoroutine(t.arguments(1)), finishWrapped)
}

// finishWrapped is the finisher of resumeWrapped. It raises the coroutine's error in the resumer.
func finishWrapped(t, co *thread, err *Error) {
	if err == nil {
		co.passResults(t)
		return
	}
	co.status = dead
	// Lua puts the resumer's line before the value; the report keeps its own.
	if text, ok := asString(err.Value); ok && t.state.meter.halted == nil {
		passed := *err
		passed.Value = t.newError(text).Value
		err = &passed
	}
	panic(err)
}

func coroutineYield(L *lua.LState) int {
	t := threadOf(L)
	owner, blocked := t.pausable(coroutineRole)
	switch {
	case owner == nil:
		t.raise("attempt to yield from outside a coroutine; to let game time pass, use wait")
	case blocked:
		t.raise("attempt to yield across metamethod/C-call boundary")
	}
	t.yielded = slices.Clone(t.arguments(1))
	return t.suspend(yielding)
}

func coroutineRunning(L *lua.LState) int {
	t := threadOf(L)
	if co := t.coroutine(); co != nil {
		return t.pushResults(co.L)
	}
	return t.pushResults(lua.LNil)
}

func coroutineStatus(L *lua.LState) int {
	t := threadOf(L)
	return t.pushResults(lua.LString(t.statusOf(t.coroutineArg())))
}
