package link

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// place is a field of a definition that is being linked. Its methods report their faults there.
type place struct {
	*linker
	def.Origin
	// unit hears what the definition relies on.
	unit *unit
}

func (l *linker) at(feature, kind, id string) place {
	return l.placeOf(def.Origin{Feature: feature, Kind: kind, ID: id})
}

func (l *linker) placeOf(at def.Origin) place { return place{l, at, l.unit} }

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

func (p place) fault(err error) {
	if err == nil {
		return
	}
	f := &def.Fault{Message: err.Error()}
	if given, ok := errors.AsType[*def.Fault](err); ok {
		f = given
	}
	if f.Origin = p.Origin; f.Warning {
		p.unit.warnings = append(p.unit.warnings, *f)
	}
	p.report(f)
}

// report drops repeats: an action set that is used is linked twice, and one plan's clash is often another's.
func (l *linker) report(f *def.Fault) {
	if !slices.ContainsFunc(l.faults, func(old *def.Fault) bool { return old.Origin == f.Origin && old.Message == f.Message }) {
		l.faults = append(l.faults, f)
	}
}

func (p place) fail(message, hint string) { p.fault(&def.Fault{Message: message, Hint: hint}) }

// failAs is fail for a fault that has a code.
func (p place) failAs(code def.FaultCode, message, hint string) {
	p.fault(&def.Fault{Code: code, Message: message, Hint: hint})
}

func (p place) warn(message, hint string) {
	p.fault(&def.Fault{Message: message, Hint: hint, Warning: true})
}

// stage fills a slot that belongs to the feature being linked.
func stage[T any](p place, slot *names.Slot[T], content *T) {
	slot.Staged, p.unit.owns = content, append(p.unit.owns, slot)
}

// find returns the slot of an ID, and reports it if nothing is staged there. To look into the slot, use read.
func find[T any](p place, t *names.Table[T], id string) *names.Slot[T] {
	slot := t.Slot(id)
	p.fault(t.CheckStaged(slot))
	p.unit.mentions = append(p.unit.mentions, slot)
	return slot
}

// read returns what is staged in a slot, or nil. The feature is linked again whenever that changes.
func read[T any](p place, slot *names.Slot[T]) *T {
	p.unit.reads = append(p.unit.reads, slot)
	return slot.Staged
}

// survey returns, sorted, the staged IDs of a table that pass a test. The feature is linked again whenever anything
// in the table changes.
func survey[T any](p place, t *names.Table[T], keep func(*names.Slot[T]) bool) []string {
	if !slices.Contains(p.unit.surveys, changing(t)) {
		p.unit.surveys = append(p.unit.surveys, t)
	}
	return t.IDs(func(s *names.Slot[T]) bool { return s.IsStaged() && keep(s) })
}

// optional is find for a field that may be empty.
func optional[T any](p place, t *names.Table[T], id string) *names.Slot[T] {
	if id == "" {
		return nil
	}
	return find(p, t, id)
}

// staged returns the staged definition of an ID, or an empty one after reporting that there is none.
func staged[T any](p place, t *names.Table[T], id string) *T {
	return cmp.Or(read(p, find(p, t, id)), new(T))
}

func (p place) reference(kind, name string) {
	if kind == "tag" {
		p.tag(name)
	}
	for _, table := range p.all() {
		table.mention(p, kind, name)
	}
}

func (p place) attribute(name string) ability.Attribute { return find(p, &p.Attributes, name) }

func (p place) tag(name string) tag.ID {
	id, err := p.next.Tags.Find(name)
	p.fault(err)
	p.unit.tags = append(p.unit.tags, tagUse{name, id})
	return id
}

// tags leaves out those that are unknown.
func (p place) tags(list []string) (ids []tag.ID) {
	for i, name := range list {
		if id := p.entry(i).tag(name); id != 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

func (p place) tagSet(lists ...[]tag.ID) (set tag.Set) {
	for _, id := range slices.Concat(lists...) {
		set.Add(&p.Tags, id)
	}
	return set
}

func (p place) cueTag(name string) tag.ID {
	id := p.tag(name)
	if id != 0 {
		p.fault(CheckCue(p.next.Tags, id))
	}
	return id
}

// query returns nil for no requirement.
func (p place) query(r *tag.Requirement) *tag.Query {
	if r == nil {
		return nil
	}
	return r.Compile(p.tag)
}

func (p place) finite(values ...float64) {
	for _, v := range values {
		if !geom.IsFinite(v) {
			p.failAs(def.WrongValue, fmt.Sprintf("expected a finite number, found %v", v), "")
		}
	}
}

func (p place) within(value, least, most float64) {
	switch {
	case value >= least && value <= most:
	case most == math.MaxFloat64:
		p.failAs(def.WrongValue, fmt.Sprintf("expected a number of %v or more, found %v", least, value), "")
	default:
		p.failAs(def.WrongValue, fmt.Sprintf("expected a number from %v to %v, found %v", least, most, value), "")
	}
}

func (p place) atLeast(value, least float64) { p.within(value, least, math.MaxFloat64) }

func (p place) vector(v geom.Vec3) {
	for _, x := range [...]float64{v.X, v.Y, v.Z} {
		p.within(x, -motion.Farthest, motion.Farthest)
	}
}

func (p place) size(v geom.Vec3) {
	if p.vector(v); v.X <= 0 || v.Y <= 0 || v.Z <= 0 {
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
