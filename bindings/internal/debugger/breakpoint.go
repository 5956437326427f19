package debugger

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// Breakpoint stops at a line. It is set on one version of a file, and follows its line into any other.
type Breakpoint struct {
	ID int
	// Line is where it stops in that version, which may be after the one asked for.
	Line int
	// Problem is why it never stops, or nil.
	Problem error
	trigger

	// toldLine is where the editor last heard that it is.
	toldLine int
}

// BreakpointRequest asks for a breakpoint on a line.
type BreakpointRequest struct {
	Line int
	Trigger
}

// breakpointFile holds the breakpoints that were set on one version of a file.
type breakpointFile struct {
	text string
	list []*Breakpoint
}

// fileKey tells the breakpoints of a file on disk, whose text is empty here, from those of each version that is not on disk.
type fileKey struct{ identity, text string }

// SetBreakpoints replaces those of a source, and returns one for each request.
func (d *Debugger) SetBreakpoints(source Source, isOnDisk bool, requests []BreakpointRequest) []*Breakpoint {
	chunk, broken := sandbox.Compile(source.Name, []byte(source.Text), sandbox.Limits{SourceBytes: -1})
	f := &breakpointFile{text: source.Text}
	var all []*Breakpoint
	for _, request := range requests {
		d.lastID++
		b := &Breakpoint{ID: d.lastID, Line: request.Line}
		b.trigger, b.Problem = request.compile()
		if broken == nil && b.Problem == nil {
			b.Problem = b.findCode(chunk.Functions())
		}
		// One in a file that does not compile is kept, since the version before may be running, and the next may be fine.
		if b.Problem == nil {
			f.list = append(f.list, b)
		}
		if broken == nil {
			b.toldLine = b.Line
		} else if b.Problem == nil {
			b.Problem = fmt.Errorf("the file does not compile: %w", broken)
		}
		all = append(all, b)
	}

	key := fileKey{identity: identity(source.Name)}
	if !isOnDisk {
		key.text = source.Text
	}
	d.change(func(s *settings) {
		files := map[fileKey]*breakpointFile{}
		maps.Copy(files, s.files)
		files[key] = f
		s.files = files
	})
	return all
}

func (b *Breakpoint) findCode(functions []*lua.FunctionProto) error {
	line := lineWithCode(functions, b.Line)
	if line == 0 || b.Line < 1 {
		return errors.New("no code runs on this line, nor after it in its function")
	}
	b.Line = line
	return nil
}

// breakpointsAt returns those that a function meets at the start of a line.
func (d *Debugger) breakpointsAt(fn *function, line int) []*Breakpoint {
	f := fn.file
	if current := d.settings.Load(); f.settings != current {
		f.settings = current
		d.placeBreakpoints(f)
	}
	list := f.breakpoints[line]
	// A breakpoint on a function that fits on one line is meant for its calls, and not for the loading of the file.
	if len(list) > 0 && fn.proto.LineDefined == 0 {
		hasIt := func(inner *lua.FunctionProto) bool { return slices.Contains(linesThatStart(inner), line) }
		if slices.ContainsFunc(f.program.Functions[1:], hasIt) {
			return nil
		}
	}
	return list
}

// placeBreakpoints finds the line of each breakpoint in one version of its file.
func (d *Debugger) placeBreakpoints(f *file) {
	f.breakpoints = map[int][]*Breakpoint{}
	for key, set := range f.settings.files {
		if key.identity != f.identity {
			continue
		}
		_, isInEditor := f.OnDisk()
		for _, b := range set.list {
			line := b.Line
			if set.text != f.Text {
				line = followLine(set.text, f.Text, line)
			}
			if line != 0 {
				line = lineWithCode(f.program.Functions, line)
			}
			f.breakpoints[line] = append(f.breakpoints[line], b)
			if isInEditor && key.text == "" && line != b.toldLine {
				b.toldLine = line
				d.editor.Moved(b, line)
			}
		}
	}
}
