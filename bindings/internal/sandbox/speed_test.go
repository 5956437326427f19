package sandbox_test

import (
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

func BenchmarkNew(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		sandbox.New(sandbox.Config{})
	}
}

func BenchmarkCall(b *testing.B) {
	s := sandbox.New(sandbox.Config{})
	fn := run(b, s, "return function() end")[0]
	b.ReportAllocs()
	for b.Loop() {
		if _, err := s.Call(sandbox.CallBudget, fn); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkResume(b *testing.B) {
	s := sandbox.New(sandbox.Config{})
	s.Globals().RawSetString("wait", sandbox.Waiter(func(*lua.LState) int { return sandbox.Suspend }))
	task := s.NewTask(load(b, s, "while true do wait() end"))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := task.Resume(); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkDrop(b *testing.B) {
	s := sandbox.New(sandbox.Config{})
	s.Globals().RawSetString("wait", sandbox.Waiter(func(*lua.LState) int { return sandbox.Suspend }))
	body := run(b, s, "return function() wait() end")[0]
	b.ReportAllocs()
	for b.Loop() {
		task := s.NewTask(body)
		if _, err := task.Resume(); err != nil {
			b.Fatal(err)
		}
		task.Drop()
	}
}
