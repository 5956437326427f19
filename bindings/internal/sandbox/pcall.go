package sandbox

import lua "github.com/yuin/gopher-lua"

func basePcall(L *lua.LState) int {
	t := threadOf(L)
	fn := t.valueArg(1)
	inner := t.state.takeThread(protectedRole)
	return t.await(inner, inner.start(fn, t.arguments(2)), finishPcall)
}

// finishPcall is the finisher of pcall.
func finishPcall(t, inner *thread, err *Error) {
	if err != nil {
		t.pushResults(lua.LFalse, t.catch(err))
		return
	}
	t.L.Push(lua.LTrue)
	t.push(inner.results())
	t.state.recycle(inner)
}

func baseXpcall(L *lua.LState) int {
	t := threadOf(L)
	x := &xpcall{handler: t.valueArg(2)}
	inner := t.state.takeThread(protectedRole)
	return t.await(inner, inner.start(L.Get(1), nil), x.finish)
}

// xpcall is a call of xpcall that is under way.
type xpcall struct{ handler lua.LValue }

// finish is its finisher.
func (x *xpcall) finish(t, inner *thread, err *Error) {
	if err == nil {
		finishPcall(t, inner, nil)
		return
	}
	t.pushResults(lua.LFalse, t.handle(x.handler, err))
}

// handle returns what a handler of xpcall makes of an error.
func (t *thread) handle(handler lua.LValue, failure *Error) lua.LValue {
	s := t.state
	defer func(outer *Error) { s.handling = outer }(s.handling)
	s.handling = failure
	result, err := t.protectedCall(handler, t.catch(failure))
	if err != nil {
		t.catch(err)
		return lua.LString("error in error handling")
	}
	return result
}

// catch returns the value of an error that a script is about to handle. It
// raises the error again if the call's budget is gone.
func (t *thread) catch(err *Error) lua.LValue {
	t.spend(errorCost + threadCost)
	t.state.caught = err
	return err.Value
}

// protectedCall calls fn for one result, where it can fail but cannot pause.
func (t *thread) protectedCall(fn lua.LValue, args ...lua.LValue) (lua.LValue, *Error) {
	t.charge(callCost)
	inner := t.state.takeThread(callRole)
	if err := inner.start(fn, args); err != nil {
		return nil, err
	}
	result := inner.L.Get(1)
	t.state.recycle(inner)
	return result, nil
}
