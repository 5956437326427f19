package link

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
)

// place is a definition that is being linked, or a field of one. Its methods check values, and report faults there.
type place struct {
	*linker
	def.Origin
	// unit notes what the definition relies on. It is the linker's unit of when the place was made.
	unit *unit
}

// at returns the place of a whole definition.
func (l *linker) at(feature, kind, id string) place {
	return l.placeOf(def.Origin{Feature: feature, Kind: kind, ID: id})
}

func (l *linker) placeOf(at def.Origin) place { return place{linker: l, Origin: at, unit: l.unit} }

// in returns a field of this one.
func (p place) in(field string) place {
	if p.Path != "" {
		field = p.Path + "." + field
	}
	p.Path = field
	return p
}

// entry returns an entry of this list, counted from zero. Paths count from one.
func (p place) entry(i int) place { return p.in(strconv.Itoa(i + 1)) }

// fault reports an error here, unless it is nil. A *def.Fault gets this place as its origin.
func (p place) fault(err error) {
	if err == nil {
		return
	}
	f, isFault := errors.AsType[*def.Fault](err)
	if !isFault {
		f = &def.Fault{Message: err.Error()}
	}
	f.Origin = p.Origin
	if f.Warning {
		p.unit.warnings = append(p.unit.warnings, *f)
	}
	p.report(f)
}

// report adds a fault, unless it is a repeat: an action set that is used is linked twice, and one plan's clash is
// often another's.
func (l *linker) report(f *def.Fault) {
	isSame := func(old *def.Fault) bool { return old.Origin == f.Origin && old.Message == f.Message }
	if !slices.ContainsFunc(l.faults, isSame) {
		l.faults = append(l.faults, f)
	}
}

// fail reports a fault that fails the link. The hint says how to put it right, and may be empty.
func (p place) fail(message, hint string) { p.fault(&def.Fault{Message: message, Hint: hint}) }

// failAs is fail for a fault that has a code.
func (p place) failAs(code def.FaultCode, message, hint string) {
	p.fault(&def.Fault{Code: code, Message: message, Hint: hint})
}

// warn reports a doubt, which does not fail the link.
func (p place) warn(message, hint string) {
	p.fault(&def.Fault{Message: message, Hint: hint, Warning: true})
}

func (p place) warnIf(doubtful bool, message, hint string) {
	if doubtful {
		p.warn(message, hint)
	}
}

func didYouMean(name string) string { return fmt.Sprintf("did you mean %q?", name) }

// cycleText writes a path and the step that closes it, as in "a → b → a".
func cycleText(path []string, last string) string {
	return strings.Join(path, " → ") + " → " + last
}

func (p place) finite(values ...float64) {
	for _, v := range values {
		if !geom.IsFinite(v) {
			p.failAs(def.WrongValue, fmt.Sprintf("expected a finite number, found %v", v), "")
		}
	}
}

// within reports a value that is outside a range, or is NaN.
func (p place) within(value, least, most float64) {
	if value >= least && value <= most {
		return
	}
	if most == math.MaxFloat64 {
		p.failAs(def.WrongValue, fmt.Sprintf("expected a number of %v or more, found %v", least, value), "")
	} else {
		p.failAs(def.WrongValue, fmt.Sprintf("expected a number from %v to %v, found %v", least, most, value), "")
	}
}

// atLeast reports a value that is below a bound, or is not finite.
func (p place) atLeast(value, least float64) { p.within(value, least, math.MaxFloat64) }

// vector reports a position or an offset that is outside the world.
func (p place) vector(v geom.Vec3) {
	for _, x := range [...]float64{v.X, v.Y, v.Z} {
		p.within(x, -motion.Farthest, motion.Farthest)
	}
}

func (p place) size(v geom.Vec3) {
	p.vector(v)
	if v.X <= 0 || v.Y <= 0 || v.Z <= 0 {
		p.fail("a size must be more than zero along each axis", "")
	}
}

// period returns a period in microseconds. Zero is none.
func (p place) period(seconds float64) int64 {
	const shortest = 0.001
	if seconds != 0 && (!geom.IsFinite(seconds) || seconds < shortest) {
		p.fail(fmt.Sprintf("a period of %v s is too short", seconds), "use 0.001 s or more")
	}
	return clock.Micros(seconds)
}
