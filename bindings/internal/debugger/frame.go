package debugger

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Frame is a call on a stack, or stands for what the game does where no script runs.
type Frame struct {
	ID   int
	Name string
	// Place is nil if it has no line.
	Place *Place

	stop *Stop
	// call is nil unless it is that of a function. The script is the one that its expressions run in, and is nil if there is none.
	call   *sandbox.Activation
	script *api.Script
	// missing holds the globals that its last expression reads, and that are nil.
	missing []string
}

// Stack returns the frames of a thread, innermost first. Those of the main thread go through all the features that called each other.
func (s *Stop) Stack(thread int) ([]*Frame, error) {
	if s.stacks[thread] != nil {
		return s.stacks[thread], nil
	}
	task, err := s.taskOf(thread)
	if err != nil {
		return nil, err
	}
	var frames []*Frame
	if task == nil {
		frames = s.runningFrames()
	} else {
		frames = s.framesOf(task.Activations())
	}

	if s.frames == nil {
		s.frames = map[int]*Frame{}
		s.stacks = map[int][]*Frame{}
	}
	for _, f := range frames {
		f.ID = s.newReference()
		s.frames[f.ID] = f
	}
	s.stacks[thread] = frames
	return frames, nil
}

func (s *Stop) newReference() int {
	s.track.debugger.lastReference++
	return s.track.debugger.lastReference
}

// runningFrames returns at least one.
func (s *Stop) runningFrames() []*Frame {
	t, p := s.track, s.point
	calls := slices.Clone(p.failed)
	for i := range slices.Backward(t.calls) {
		calls = append(calls, t.stackAt(i).Activations()...)
	}
	frames := s.framesOf(calls)

	switch {
	case p.kind == atFault && p.failed == nil:
		return append([]*Frame{s.frameAt("a function that has returned", p.fault.Origin)}, frames...)
	case len(frames) > 0:
		return frames
	case len(calls) > 0:
		return []*Frame{s.frameAt("a line of the console", def.Origin{})}
	case p.cause != "":
		return []*Frame{s.frameAt(p.cause, t.locate(p.cause))}
	case p.kind == afterTick:
		return []*Frame{s.frameAt("between two ticks", def.Origin{})}
	}
	return []*Frame{s.frameAt("the game, with no script running", def.Origin{})}
}

// framesOf leaves out the calls that the debugger passes over.
func (s *Stop) framesOf(calls []sandbox.Activation) (frames []*Frame) {
	for _, call := range calls {
		proto := call.Function()
		file := s.track.debugger.functionOf(proto).file
		if file == nil {
			continue
		}
		script := call.State().Host.(*api.Script)
		frames = append(frames, &Frame{
			Name:   cmp.Or(rewrite.InfoOf(proto).Name, fmt.Sprintf("function of %s at line %d", script.Feature, proto.LineDefined)),
			Place:  &Place{Source: file.Source, Line: max(call.Line(), 1)},
			stop:   s,
			call:   &call,
			script: script,
		})
	}
	return frames
}

// frameAt returns a frame that is no call. It is in the feature of a place, or failing that, in the last one.
func (s *Stop) frameAt(name string, at def.Origin) *Frame {
	f := &Frame{Name: name, stop: s}
	for _, script := range s.track.scripts() {
		f.script = script
		if script.Feature == at.Feature {
			break
		}
	}
	if session := s.track.session(); session != nil && at.Line > 0 {
		if text, found := session.TextOf(at.File); found {
			f.Place = &Place{Source: Source{Name: at.File, Text: text}, Line: at.Line}
		}
	}
	return f
}

// locate returns where an effect or an ability is defined.
func (t *Track) locate(id string) def.Origin {
	feature, _, _ := strings.Cut(id, ":")
	for _, kind := range []string{"effect", "ability"} {
		at := def.Fault{Origin: def.Origin{Feature: feature, Kind: kind, ID: id}}
		t.session().Locate(&at)
		if at.File != "" {
			return at.Origin
		}
	}
	return def.Origin{}
}

// frame returns one that Stack has. The ID 0 stands for the innermost of the main thread.
func (s *Stop) frame(id int) (*Frame, error) {
	if id == 0 {
		return s.runningFrames()[0], nil
	}
	if s.frames[id] == nil {
		return nil, fmt.Errorf("there is no frame %d at this stop; ask for the stack again", id)
	}
	return s.frames[id], nil
}
