package debugger

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
	"github.com/lyrebird/lyrebird/bindings/internal/spec"
)

// Source is one version of a file. It need not be on disk: it may be built in, packed, recorded, or edited since.
type Source struct {
	// Name is the path that messages show.
	Name string
	Text string
}

// Place is a line of a source.
type Place struct {
	Source
	Line int
}

// OnDisk returns the absolute path of the file, if that has this very text.
func (s Source) OnDisk() (path string, ok bool) {
	path, err := filepath.Abs(s.Name)
	if err != nil {
		return "", false
	}
	text, err := os.ReadFile(path)
	return path, err == nil && string(text) == s.Text
}

// identity returns what all the paths of one file have in common. A name that is no file still gets one of its own.
func identity(name string) string {
	path, err := filepath.Abs(name)
	if err != nil {
		return name
	}
	// This also settles the case of the letters on Windows.
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	return path
}

// isHidden reports whether a file is none that a user wrote or could open: a line of the console, or the spec library.
func isHidden(name string) bool {
	return name == loader.ConsoleID || strings.HasPrefix(name, spec.LibraryPath)
}

// function is what the debugger has worked out about compiled code.
type function struct {
	proto *lua.FunctionProto
	// file is nil if the debugger passes over the function.
	file   *file
	starts []bool
}

// file is a source that has been compiled.
type file struct {
	Source
	identity string
	program  *rewrite.Program

	// breakpoints holds, by line, those of the settings that it was worked out for.
	breakpoints map[int][]*Breakpoint
	settings    *settings
}

func (d *Debugger) functionOf(proto *lua.FunctionProto) *function {
	if known := d.functions[proto]; known != nil {
		return known
	}
	program := rewrite.InfoOf(proto).Program
	if program.Text == "" || isHidden(proto.SourceName) {
		return &function{proto: proto} // a script may compile any number of these, so they are not kept
	}

	f := &file{Source: Source{Name: proto.SourceName, Text: program.Text}, identity: identity(proto.SourceName), program: program}
	for _, each := range program.Functions {
		d.functions[each] = &function{proto: each, file: f, starts: sandbox.LineStarts(each)}
	}
	return d.functions[proto]
}

// isShown reports whether a call is of a function that the debugger does not pass over.
func (d *Debugger) isShown(call sandbox.Activation) bool {
	return d.functionOf(call.Function()).file != nil
}

// linesThatStart returns those of a function at which it can stop.
func linesThatStart(proto *lua.FunctionProto) (lines []int) {
	for pc, starts := range sandbox.LineStarts(proto) {
		if starts {
			lines = append(lines, proto.DbgSourcePositions[pc])
		}
	}
	return lines
}

// lineWithCode returns the line at which a breakpoint on a line stops, or 0. That is the line itself if a function has code on
// it, and otherwise the next of the innermost function around it. The file's top level comes last, since a breakpoint on the
// head of a callback is meant for its calls.
func lineWithCode(functions []*lua.FunctionProto, line int) int {
	around := functions[0]
	for _, proto := range functions[1:] {
		if line < proto.LineDefined || line > proto.LastLineDefined {
			continue
		}
		if slices.Contains(linesThatStart(proto), line) {
			return line
		}
		around = proto // an inner function comes after those around it
	}
	later := slices.DeleteFunc(linesThatStart(around), func(start int) bool { return start < line })
	switch {
	case len(later) > 0:
		return slices.Min(later)
	case slices.Contains(linesThatStart(functions[0]), line):
		return line
	}
	return 0
}

// followLine returns where a line of one text is in another, or 0 if it is not there. An edited line keeps its place among
// those that were edited with it.
func followLine(from, to string, line int) int {
	// Spacing and the ends of lines differ between editors, and change no code.
	split := func(text string) (lines []string) {
		for line := range strings.Lines(text) {
			lines = append(lines, strings.TrimSpace(line))
		}
		return lines
	}
	index := line - 1
	shift := 0
	for _, edit := range lcs.DiffLines(split(from), split(to)) {
		switch {
		case index < edit.Start:
			return line + shift
		case index >= edit.End:
			shift = edit.ReplEnd - edit.End
		case edit.ReplStart == edit.ReplEnd:
			return 0
		default:
			return min(edit.ReplStart+index-edit.Start, edit.ReplEnd-1) + 1
		}
	}
	return line + shift
}
