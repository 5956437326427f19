package clone

import (
	"unsafe"
	"weak"
)

// External is a function that cannot be copied, and that a copy gets a counterpart of. The zero value is none.
type External struct {
	held unsafe.Pointer
	// loose takes the place of held once it is not to keep the function alive.
	loose weak.Pointer[byte]
}

// ExternalOf returns the External of a function that is not nil.
func ExternalOf(function any) External { return External{held: dataOf(function)} }

func (e External) pointer() unsafe.Pointer {
	if e.held != nil {
		return e.held
	}
	return unsafe.Pointer(e.loose.Value())
}

// IsGone reports whether no graph can have the function any more.
func (e External) IsGone() bool { return e.pointer() == nil }

// Superseded returns e for a list in which a successor follows it. It lasts only as long as something else holds the function.
func (e External) Superseded(successor External) External {
	switch {
	case e.held == nil:
		return e
	case e.held == successor.held:
		return External{}
	case codeOf(e.held) == codeOf(successor.held):
		// Only what has been allocated can be held weakly, and only then do two func values differ and have the same code.
		return External{loose: weak.Make((*byte)(e.held))}
	}
	return e
}
