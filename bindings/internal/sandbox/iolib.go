package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// ioLibrary has no files. It has the standard streams, because libraries take hold of them as they load.
// What is written to them is printed, a line at a time.
var ioLibrary = library{
	{"flush", Func(ioFlush)},
	{"stderr", newStream()},
	{"stdin", newStream()},
	{"stdout", newStream()},
	{"type", Func(ioType)},
	{"write", Func(ioWrite)},
}

// stream marks the userdata of a standard stream.
type stream struct{}

func (stream) String() string { return "a file" }

// newStream makes a stream that every State may share, since no script can reach its metatable.
func newStream() *lua.LUserData {
	methods := library{
		{"flush", Func(ioFlush)},
		{"setvbuf", Func(ioFlush)},
		{"write", Func(streamWrite)},
	}.table()
	events := library{
		{"__index", methods},
		{"__metatable", lua.LString("file")},
	}.table()
	return &lua.LUserData{Value: stream{}, Metatable: events}
}

func isStream(v lua.LValue) bool {
	data, ok := v.(*lua.LUserData)
	return ok && data.Value == any(stream{})
}

func ioFlush(L *lua.LState) int { return threadOf(L).pushResults(lua.LTrue) }

func ioType(L *lua.LState) int {
	t := threadOf(L)
	if isStream(t.valueArg(1)) {
		return t.pushResults(lua.LString("file"))
	}
	return t.pushResults(lua.LNil)
}

func ioWrite(L *lua.LState) int { return threadOf(L).write(1) }

func streamWrite(L *lua.LState) int {
	t := threadOf(L)
	if !isStream(L.Get(1)) {
		t.wrongType(1, "FILE*")
	}
	return t.write(2)
}

// write prints the lines that the arguments from the first on complete, and keeps the rest for later.
func (t *thread) write(first int) int {
	s := t.state
	for n := first; n <= t.L.GetTop(); n++ {
		for piece := range strings.Lines(t.stringArg(n)) {
			text, ended := strings.CutSuffix(piece, "\n")
			t.checkString(int64(len(s.unfinishedLine) + len(text)))
			t.allocate(int64(len(text)))
			s.unfinishedLine = append(s.unfinishedLine, text...)
			if ended {
				t.spend(printCost)
				t.finishLine("", "")
			}
		}
	}
	return t.pushResults(lua.LTrue)
}

// finishLine prints what has been written, and some more text, as one line. shown is that text as people read it.
func (t *thread) finishLine(text, shown string) {
	start := string(t.state.unfinishedLine)
	t.state.unfinishedLine = nil
	t.state.config.Print(t.L, start+text, start+shown)
}

// printUnfinishedLine is for the end of a call, so that no text is lost or waits for a later one.
func (s *State) printUnfinishedLine() {
	t := s.takeThread(callRole)
	finish := Func(func(*lua.LState) int {
		t.finishLine("", "")
		return 0
	})
	if t.start(finish, nil) == nil {
		s.recycle(t)
	}
}
