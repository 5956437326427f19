package sandbox_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

func compile(t testing.TB, source string) *sandbox.Chunk {
	t.Helper()
	chunk, err := sandbox.Compile("test.lua", []byte(source), sandbox.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return chunk
}

func TestFingerprintSeesOnlyTokens(t *testing.T) {
	plain := compile(t, "f(a, 'b')").Fingerprint()
	for source, same := range map[string]bool{
		"\xef\xbb\xbf-- note\nf( a ,\r\n\t'b' ) --[[ more ]]": true,
		"f(a, b)":    false,
		"f(a, 'b ')": false,
		"f(a '', b)": false,
	} {
		if (compile(t, source).Fingerprint() == plain) != same {
			t.Errorf("%q: same fingerprint should be %v", source, same)
		}
	}
}

func TestWarnings(t *testing.T) {
	chunk := compile(t, `local count, cache = 0, {}
		count = 1
		function helper(n)
			count, n, cache.x = count + 1, 2, 3
			local cache
			cache = prnit(print, helper, prnit)
		end
		repeat local done = true until done`)
	var got []string
	for _, w := range chunk.Warnings(func(name string) bool { return name == "print" }) {
		got = append(got, fmt.Sprint(w.Line, w.Name, w.Kind))
	}
	want := []string{
		fmt.Sprint(3, "helper", sandbox.AssignedGlobal),
		fmt.Sprint(4, "count", sandbox.AssignedFileLocal),
		fmt.Sprint(6, "prnit", sandbox.UndefinedGlobal),
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTrackRecordsConstructors(t *testing.T) {
	const source = `return {
		cost = 1,
		tags = { "a",
			math
				.pi },
		["cost"] = 2,
	}`
	s := sandbox.New(sandbox.Config{})
	if _, ok := s.TablePosition(run(t, s, source)[0].(*lua.LTable)); ok {
		t.Error("a table was recorded before Track")
	}
	s.Track(true)
	outer := run(t, s, source)[0].(*lua.LTable)
	s.Track(false)
	tags := outer.RawGetString("tags").(*lua.LTable)
	line := func(p sandbox.Position, _ bool) int { return p.Line }
	got := []int{
		line(s.TablePosition(outer)), line(s.TablePosition(tags)), line(s.FieldPosition(outer, lua.LString("cost"))),
		line(s.FieldPosition(tags, lua.LNumber(1))),
		line(s.FieldPosition(tags, lua.LNumber(2))),
		line(s.FieldPosition(tags, lua.LNumber(3))),
	}
	if want := []int{1, 3, 6, 3, 4, 0}; !slices.Equal(got, want) {
		t.Errorf("lines %v, want %v", got, want)
	}
	s.Track(true)
	record := run(t, s, "\nreturn { a = 1,\nb = 2 }")[0].(*lua.LTable)
	if table, field := line(s.TablePosition(record)), line(s.FieldPosition(record, lua.LString("b"))); table != 2 || field != 3 {
		t.Errorf("a record is at line %d and its field at %d, want 2 and 3", table, field)
	}
	if got := fmt.Sprint(s.RepeatedKeys(outer)); got != "[{cost test.lua:2 test.lua:6}]" {
		t.Error(got)
	}
}

func TestRelocateMovesRunningCode(t *testing.T) {
	first := compile(t, "return function()\nlocal a = 1 error('x')\nend")
	second := compile(t, "-- note\nreturn function()\nlocal a = 1\nerror('x')\nend")
	third := compile(t, "\n\n\n\nreturn function() local a = 1 error('x') end")
	s := sandbox.New(sandbox.Config{})
	results, err := s.Call(sandbox.LoadBudget, s.Load(first))
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		old, fresh *sandbox.Chunk
		lines      map[int]int
		errorLine  int
	}{
		{first, second, map[int]int{1: 2, 2: 3, 3: 5}, 4},
		{second, third, map[int]int{2: 5, 3: 5, 4: 5, 5: 5}, 5},
		{third, compile(t, "return"), nil, 5},
		{third, first, map[int]int{5: 1}, 2},
	} {
		moved := s.Relocate(step.old, step.fresh)
		_, err := s.Call(sandbox.CallBudget, results[0])
		if !maps.Equal(moved, step.lines) || fault(t, err).Line != step.errorLine {
			t.Errorf("lines %v and %v, want %v and line %d", moved, err, step.lines, step.errorLine)
		}
	}
}
