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

func (t *thread) newCoroutine() *thread {
	fn, ok := t.L.Get(1).(*lua.LFunction)
	if !ok || fn.IsG {
		t.badArgument(1, "Lua function expected")
	}
	t.spend(threadCost)
	co := t.state.newThread(coroutineRole)
	co.body, co.status = fn, suspended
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

// proceed starts or resumes a suspended coroutine.
func (t *thread) proceed(args []lua.LValue) *Error {
	t.status = normal
	if body := t.body; body != nil {
		t.body = nil
		return t.start(body, args)
	}
	return t.resume(args)
}

// handOver pushes onto resumer what the coroutine yielded or returned.
func (t *thread) handOver(resumer *thread) {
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
	return t.give(t.newCoroutine().L)
}

func coroutineResume(L *lua.LState) int {
	t := threadOf(L)
	co := t.coroutineArg()
	if co.status != suspended {
		return t.give(lua.LFalse, lua.LString("cannot resume "+t.statusOf(co)+" coroutine"))
	}
	return t.await(co, co.proceed(t.arguments(2)), finishResume)
}

func finishResume(t, co *thread, err *Error) {
	if err != nil {
		co.status = dead
		t.give(lua.LFalse, t.catch(err))
		return
	}
	t.L.Push(lua.LTrue)
	co.handOver(t)
}

func coroutineWrap(L *lua.LState) int {
	t := threadOf(L)
	return t.give(L.NewClosure(resumeWrapped, t.newCoroutine().L))
}

func resumeWrapped(L *lua.LState) int {
	t, co := threadOf(L), threadOf(L.Get(lua.UpvalueIndex(1)).(*lua.LState))
	if co.status != suspended {
		t.raise("cannot resume %s coroutine", t.statusOf(co))
	}
	return t.await(co, co.proceed(t.arguments(1)), finishWrapped)
}

func finishWrapped(t, co *thread, err *Error) {
	if err == nil {
		co.handOver(t)
		return
	}
	co.status = dead
	// Lua puts the resumer's line before the value; the report keeps its own.
	if text, ok := asString(err.Value); ok && t.state.meter.spent == nil {
		passed := *err
		passed.Value = t.newError(text).Value
		err = &passed
	}
	panic(err)
}

func coroutineYield(L *lua.LState) int {
	t := threadOf(L)
	switch owner, blocked := t.pausable(coroutineRole); {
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
		return t.give(co.L)
	}
	return t.give(lua.LNil)
}

func coroutineStatus(L *lua.LState) int {
	t := threadOf(L)
	return t.give(lua.LString(t.statusOf(t.coroutineArg())))
}
