package journal

import (
	"errors"
	"strings"
	"unicode"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Place returns an origin with its file and line, where they can be found.
func (j *Journal) Place(at *def.Origin) def.Origin {
	if at == nil {
		return def.Origin{}
	}
	f := def.Fault{Origin: *at}
	if f.File == "" && j.Locate != nil {
		j.Locate(&f)
	}
	return f.Origin
}

// Report records the error, if any, of the callback at a field of a definition.
func (j *Journal) Report(at *def.Origin, field string, err error) {
	if err != nil && !j.Muted {
		j.report(at, field, err)
	}
}

// report counts a fault, and adds an event for it unless it is a repeat. It is apart from Report so that the check for
// a nil error is inlined.
func (j *Journal) report(at *def.Origin, field string, err error) {
	f := j.FaultOf(at, field, err)
	j.Faults++

	// Messages that differ only in a number, such as an entity's, are one fault.
	key := f.String() + f.Subject() + strings.Map(dropDigit, f.Message)
	if j.seenFaults[key] {
		return
	}
	const mostRemembered = 10_000
	if j.seenFaults == nil || len(j.seenFaults) >= mostRemembered {
		j.seenFaults = map[string]bool{}
	}
	j.seenFaults[key] = true
	j.Emit(event.Event{Kind: event.Fault, Detail: f})
}

// FaultOf makes a new fault of an error. Unless the error names a definition, it is put down to the callback's.
func (j *Journal) FaultOf(at *def.Origin, field string, err error) *def.Fault {
	f := &def.Fault{Message: err.Error()}
	if given, ok := errors.AsType[*def.Fault](err); ok {
		*f = *given
	}

	if at != nil && f.ID == "" {
		f.Kind = at.Kind
		f.ID = at.ID
		f.Path = strings.Trim(at.Path+"."+field, ".")
		if f.Feature == "" {
			f.Feature = at.Feature
		}
		if f.File == "" {
			f.File = at.File
			f.Line = at.Line
		}
	}
	if j.Locate != nil {
		j.Locate(f)
	}
	if f.Subject() == "" && f.Feature != "" {
		f.Kind = "feature"
		f.ID = f.Feature
	}
	return f
}

// ForgetFaults lets faults that were seen be sent again, as they should be after their code changed.
func (j *Journal) ForgetFaults() { j.seenFaults = nil }

func dropDigit(r rune) rune {
	if unicode.IsDigit(r) {
		return -1
	}
	return r
}

// Warn tells Log of a quiet warning about a definition, and adds no event.
func (j *Journal) Warn(at *def.Origin, warning *def.Fault) {
	if j.Log == nil {
		return
	}
	f := j.FaultOf(at, "", warning)
	f.Warning = true
	f.Quiet = true
	j.Log(event.Event{Tick: j.Clock.Tick, Kind: event.Fault, Detail: f})
}
