package sandbox_test

import (
	"fmt"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// waitingState has a global wait, which suspends unless given "now". It counts
// the waits that started.
func waitingState(config sandbox.Config) (s *sandbox.State, started *int) {
	s, started = sandbox.New(config), new(int)
	s.Globals().RawSetString("wait", sandbox.Waiter(func(L *lua.LState) int {
		*started++
		if L.Get(1) == lua.LString("now") {
			L.Push(lua.LString("at once"))
			return 1
		}
		return sandbox.Suspend
	}))
	return s, started
}

func TestWaitsWorkWhereverACallDoes(t *testing.T) {
	for source, want := range map[string]string{
		`print(wait())`:                                                       "1 x",
		`local a, b, c = wait() print(c, a)`:                                  "nil 1",
		`print(wait("now"), (wait()))`:                                        "at once 1",
		`print((function() return wait() end)())`:                             "1 x",
		`print((function(...) return wait(...) end)(5, 6))`:                   "1 x",
		`print(pcall(wait))`:                                                  "true 1 x",
		`print(pcall(pcall, function() return wait() + wait() end))`:          "true true 3",
		`print((function() return pcall(wait) end)())`:                        "true 1 x",
		`print(pcall(function() error(wait() .. "!", 0) end))`:                "false 1!",
		`print(xpcall(function() error(wait() .. "a", 0) end, string.upper))`: "false 1A",
		`print(select(2, setmetatable({}, { __call = wait })()))`:             "x",
		`local co = coroutine.wrap(function() while true do coroutine.yield((wait())) end end)
		print(co(), co())`: "1 2",
		`print(coroutine.resume(coroutine.create(function() return pcall(wait) end)))`: "true true 1 x",
		`local co = coroutine.wrap(function() return pcall(function() wait() return coroutine.yield(7), (wait()) end) end)
		print(co(), co(8))`: "7 true 8 2",
		`local n = 0 local function add() n = n + wait() end add() pcall(error) add() print(n)`:                "3",
		`local function down(n) if n == 0 then return wait() end return down(n - 1) + 0 end print(down(1000))`: "1",
		`print("done") return wait()`: "done",
	} {
		var got string
		s, _ := waitingState(sandbox.Config{Print: func(_ *lua.LState, text, _ string) { got = strings.ReplaceAll(text, "\t", " ") }})
		task := s.NewTask(load(t, s, source))
		done, err := task.Resume()
		if done {
			t.Errorf("%s: did not wait: %v", source, err)
		}
		for n := 1; !done; n++ {
			done, err = task.Resume(lua.LNumber(n), lua.LString("x"))
		}
		if err != nil || got != want {
			t.Errorf("%s: printed %q with error %v, want %q", source, got, err, want)
		}
	}
}

func TestImpossibleWaitsFailBeforeStarting(t *testing.T) {
	for _, source := range []string{
		`return setmetatable({}, { __index = function() return wait() end }).x`,
		`return setmetatable({}, { __concat = function() assert(pcall(wait)) end }) .. "x"`,
		`table.sort({ 1, 2 }, wait)`,
		`string.gsub("a", ".", function() coroutine.wrap(function() wait() end)() end)`,
		`for _ in function() wait() end do end`,
	} {
		s, started := waitingState(sandbox.Config{})
		done, err := s.NewTask(load(t, s, source)).Resume()
		if !done || *started != 0 || !strings.Contains(fault(t, err).Message, "cannot wait inside a metamethod") {
			t.Errorf("%s: done %v after %d waits: %v", source, done, *started, err)
		}
	}
	s, started := waitingState(sandbox.Config{})
	_, err := s.Call(sandbox.CallBudget, load(t, s, "\nwait()"))
	if !strings.HasPrefix(fault(t, err).Error(), "test.lua:2: cannot wait here") || *started != 0 {
		t.Errorf("after %d waits: %v", *started, err)
	}
	_, err = s.NewTask(load(t, s, "coroutine.yield()")).Resume()
	if !strings.Contains(fault(t, err).Message, "use wait") {
		t.Error(err)
	}
}

func TestTracebackThroughWaits(t *testing.T) {
	s, _ := waitingState(sandbox.Config{})
	task := s.NewTask(load(t, s, `local function strike(target)
		wait()
		target.health = 0
	end
	local combo = coroutine.wrap(function()
		strike()
	end)
	combo()`))
	if done, err := task.Resume(); done {
		t.Fatal(err)
	}
	if got, want := lines(task.Traceback()), "2 strike, 6 , 8 main chunk"; got != want {
		t.Errorf("waiting at %q, want %q", got, want)
	}
	_, err := task.Resume()
	if got, want := lines(fault(t, err).Trace), "3 strike, 6 , 8 main chunk"; got != want {
		t.Errorf("failed at %q, want %q", got, want)
	}
}

func lines(trace []sandbox.Frame) string {
	var parts []string
	for _, f := range trace {
		parts = append(parts, fmt.Sprint(f.Line, " ", f.Function))
	}
	return strings.Join(parts, ", ")
}

func TestEachResumeHasAFreshBudget(t *testing.T) {
	s, _ := waitingState(sandbox.Config{Limits: sandbox.Limits{CallInstructions: 1000, CallTime: -1}})
	task := s.NewTask(load(t, s, "for n = 100, 2000, 100 do for _ = 1, n do end wait() end"))
	var resumes int
	var done bool
	var err error
	for ; !done; resumes++ {
		done, err = task.Resume()
	}
	if fault(t, err).Limit != sandbox.LimitBudget || resumes < 5 {
		t.Errorf("stopped after %d resumes: %v", resumes, err)
	}
}

func TestDroppedTaskKeepsItsClosuresAndEndsItsCoroutines(t *testing.T) {
	s, _ := waitingState(sandbox.Config{})
	task := s.NewTask(load(t, s, `local kept = "kept"
		function get() return kept end
		co = coroutine.create(function() wait() end)
		coroutine.resume(co)`))
	if done, err := task.Resume(); done {
		t.Fatal(err)
	}
	run(t, s, `assert(coroutine.status(co) == "normal" and not coroutine.resume(co))`)
	task.Drop()
	run(t, s, `local a, b = 1, 2 assert(get() == "kept" and coroutine.status(co) == "dead")`)
	if done, err := task.Resume(); !done || err == nil {
		t.Errorf("resuming a dropped task gave %v, %v", done, err)
	}
}

func TestTaskThatDropsItselfEndsAtItsNextWait(t *testing.T) {
	s, started := waitingState(sandbox.Config{})
	s.Globals().RawSetString("cancel", sandbox.Func(func(L *lua.LState) int {
		if done, err := sandbox.TaskOf(L).Resume(); done || err == nil {
			t.Errorf("resuming a running task gave %v, %v", done, err)
		}
		sandbox.TaskOf(L).Drop()
		return 0
	}))
	done, err := s.NewTask(load(t, s, `cancel() before = true pcall(wait) after = true`)).Resume()
	if !done || err != nil || *started != 0 {
		t.Errorf("done %v after %d waits: %v", done, *started, err)
	}
	run(t, s, "assert(before and not after)")
}

func TestTasksStartEachOther(t *testing.T) {
	s, _ := waitingState(sandbox.Config{})
	var inner *sandbox.Task
	s.Globals().RawSetString("spawn", sandbox.Func(func(L *lua.LState) int {
		inner = s.NewTask(L.Get(1))
		if done, err := inner.Resume(); done {
			t.Errorf("the inner task did not wait: %v", err)
		}
		return 0
	}))
	outer := s.NewTask(load(t, s, `
		log = ""
		spawn(function() log = log .. "a" wait() log = log .. "c" end)
		log = log .. "b" wait() log = log .. "d"`))
	if done, err := outer.Resume(); done {
		t.Fatal(err)
	}
	for _, task := range []*sandbox.Task{inner, outer} {
		if done, err := task.Resume(); !done || err != nil {
			t.Fatal(done, err)
		}
	}
	run(t, s, `assert(log == "abcd", log)`)
}
