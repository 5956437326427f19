package def

import (
	"slices"
	"strconv"
	"strings"
)

// Origin is a place in a game's content. Any part may be unknown.
type Origin struct {
	// Feature is the ID of the feature that answers for the place.
	Feature string
	// Kind and ID name a definition, as in "effect" and "dash:burst". A manifest's kind is "feature".
	Kind, ID string
	// Path is a field of that definition, as in "modifiers.1.attribute".
	Path string
	File string
	Line int
}

// String returns "file:line", or else the definition.
func (o Origin) String() string {
	switch {
	case o.File != "" && o.Line > 0:
		return o.File + ":" + strconv.Itoa(o.Line)
	case o.File != "":
		return o.File
	case o.ID != "":
		return o.Kind + " " + o.ID
	}
	return o.Feature
}

// Fault is a mistake in content or an error in a callback.
type Fault struct {
	Origin
	// Message says what is wrong.
	Message string
	// Hint says how to put it right.
	Hint string
	// Word is the name at fault, if there is one.
	Word string
	// Source is the text of the line.
	Source string
	// Trace lists the calls that led there, innermost first.
	Trace []string
	// Warning marks a doubt that stops nothing.
	Warning bool
	// Quiet marks a warning that is for a log alone. It must not be made an event, which golden traces would see.
	Quiet bool
	// Code is the kind of mistake, or empty.
	Code FaultCode
	// Within is the ID of the definition that lacks Word, for the codes that say so.
	Within string
	// Suggestion is a known name that is close to Word, if the fault has a Code and there is one.
	Suggestion string
}

// Subject returns the definition and field, as in "effect dash:burst: duration", or "".
func (f *Fault) Subject() string {
	subject := strings.TrimSpace(f.Kind + " " + f.ID)
	if f.Path != "" && subject != "" {
		return subject + ": " + f.Path
	}
	return subject + f.Path
}

// Error returns the place and what is wrong there.
func (f *Fault) Error() string {
	var b strings.Builder
	if f.File != "" {
		b.WriteString(f.String() + ": ")
	}
	if subject := f.Subject(); subject != "" {
		b.WriteString(subject + ": ")
	}
	b.WriteString(f.Message)
	if f.Hint != "" {
		b.WriteString("; " + f.Hint)
	}
	return b.String()
}

// Faults is everything found wrong in one pass.
type Faults []*Fault

// Failed reports whether any of them is more than a warning.
func (faults Faults) Failed() bool {
	for _, f := range faults {
		if !f.Warning {
			return true
		}
	}
	return false
}

// WithoutWarnings returns a copy with only those that are more than a warning.
func (faults Faults) WithoutWarnings() Faults {
	return slices.DeleteFunc(slices.Clone(faults), func(f *Fault) bool { return f.Warning })
}

// Error returns a line for each. Even no faults make an error that is not nil, so ask [Faults.Failed] first.
func (faults Faults) Error() string {
	lines := make([]string, len(faults))
	for i, f := range faults {
		lines[i] = f.Error()
	}
	return strings.Join(lines, "\n")
}
