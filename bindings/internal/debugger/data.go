package debugger

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Datum is what a data breakpoint watches: an attribute or a tag of an entity, or with no name, all its tags.
type Datum struct {
	Game   int
	Entity def.Entity
	IsTag  bool
	Name   string
	// Title is for people, as in "Health of entity 3 (Ada)".
	Title string
}

// DataBreakpoint stops just after its datum has changed, before anything reacts.
type DataBreakpoint struct {
	ID int
	// Problem is why it never stops, or nil.
	Problem error
	datum   Datum
	trigger
}

// DataRequest asks for a data breakpoint. Its condition also sees old and new.
type DataRequest struct {
	Datum
	Trigger
}

// SetDataBreakpoints replaces all of them, and returns one for each request.
func (d *Debugger) SetDataBreakpoints(requests []DataRequest) []*DataBreakpoint {
	var all []*DataBreakpoint
	for _, request := range requests {
		d.lastID++
		b := &DataBreakpoint{ID: d.lastID, datum: request.Datum}
		b.trigger, b.Problem = request.compile()
		if b.datum.Entity == 0 {
			b.Problem = errors.New("this is no attribute or tag that the debugger has named; set it again from the variables")
		}
		all = append(all, b)
	}
	working := slices.DeleteFunc(slices.Clone(all), func(b *DataBreakpoint) bool { return b.Problem != nil })
	d.change(func(s *settings) { s.data = working })
	return all
}

// reading is a datum's value: an attribute's current value and its base, a tag's count, or all the tags as text.
type reading struct {
	value lua.LValue
	base  float64
}

// read reports false if the entity or its attribute is not there.
func (d Datum) read(w *runtime.World) (reading, bool) {
	switch {
	case !w.Exists(d.Entity):
		return reading{}, false
	case !d.IsTag:
		current, base, err := w.Attribute(d.Entity, d.Name)
		return reading{value: lua.LNumber(current), base: base}, err == nil
	case d.Name == "":
		tags, err := w.Tags(d.Entity)
		return reading{value: lua.LString("{" + strings.Join(tags, ", ") + "}")}, err == nil
	}
	count, _, err := w.TagCount(d.Entity, d.Name)
	return reading{value: lua.LNumber(count)}, err == nil
}

// change is a datum that differs from its last reading.
type change struct {
	breakpoint *DataBreakpoint
	old, new   reading
}

// readChanges reads each datum. Coming and going with its entity is no change.
func (t *Track) readChanges() (changes []change) {
	watched := t.debugger.settings.Load().data
	t.absent = t.absent[:0]
	if len(watched) == 0 || t.host.World == nil {
		t.values = nil
		return nil
	}
	if t.values == nil {
		t.values = map[*DataBreakpoint]reading{}
	} else if len(t.values) > len(watched) {
		maps.DeleteFunc(t.values, func(b *DataBreakpoint, _ reading) bool { return !slices.Contains(watched, b) })
	}
	for _, b := range watched {
		if b.datum.Game != t.game {
			continue
		}
		old, wasThere := t.values[b]
		now, isThere := b.datum.read(t.host.World)
		if !isThere {
			delete(t.values, b)
			t.absent = append(t.absent, b)
			continue
		}
		t.values[b] = now
		if wasThere && now != old {
			changes = append(changes, change{breakpoint: b, old: old, new: now})
		}
	}
	return changes
}

// readNewcomers runs before each instruction, since one line of the past may both spawn an entity and change it.
func (t *Track) readNewcomers() {
	for _, b := range t.absent {
		if _, isKnown := t.values[b]; isKnown {
			continue
		}
		if first, isThere := b.datum.read(t.host.World); isThere {
			t.values[b] = first
		}
	}
}

func (c change) variables() []sandbox.Variable {
	return []sandbox.Variable{{Name: "old", Value: c.old.value}, {Name: "new", Value: c.new.value}}
}

// describe takes the ID of the effect or ability behind the change, which may be empty.
func (c change) describe(cause string) string {
	d := c.breakpoint.datum
	text := fmt.Sprintf("%s: %s → %s", d.Title, c.old.text(d), c.new.text(d))
	if cause != "" {
		text += ", by " + cause
	}
	return text
}

func (r reading) text(of Datum) string {
	number, isNumber := r.value.(lua.LNumber)
	switch {
	case !isNumber:
		return r.value.String()
	case of.IsTag || float64(number) == r.base:
		return sandbox.FormatNumber(float64(number))
	}
	return fmt.Sprintf("%s (base %s)", sandbox.FormatNumber(float64(number)), sandbox.FormatNumber(r.base))
}

var errNoDatum = errors.New(`a data breakpoint is for an entity's attribute or tag; choose one among an entity's variables, ` +
	`or write it as in target:get("Health") or target:has_tag("State.Stunned")`)

// DatumIn returns the attribute or tag that has a name within an entity, or within its attributes or tags. The entity need not
// hold the tag now.
func (s *Stop) DatumIn(reference int, name string) (Datum, error) {
	n, err := s.node(reference)
	if err != nil {
		return Datum{}, err
	}
	return s.datumOf(n.entity, name, n.script)
}

var datumCall = regexp.MustCompile(`^(.+):\s*(?:get|base|has_tag|has_tag_exact|tag_count)\s*\(?\s*["']([^"']+)["']\s*\)?\s*$`)

// DatumRead returns the attribute or tag that an expression reads in a frame. The ID 0 stands for the innermost.
func (s *Stop) DatumRead(frame int, expression string) (Datum, error) {
	parts := datumCall.FindStringSubmatch(expression)
	if parts == nil {
		return Datum{}, errNoDatum
	}
	f, err := s.frame(frame)
	if err != nil {
		return Datum{}, err
	}
	results, _, err := f.run("return "+parts[1], nil)
	if err != nil {
		return Datum{}, err
	}
	return s.datumOf(entityOf(append(results, lua.LNil)[0]), parts[2], f.script)
}

func (s *Stop) datumOf(e def.Entity, name string, script *api.Script) (Datum, error) {
	if e == 0 {
		return Datum{}, errNoDatum
	}
	who := script.Preview(script.Host.Bridge.Entity(e), previewWidth)
	d := Datum{Game: s.track.game, Entity: e, Name: name, Title: name + " of " + who}
	if _, isAttribute := d.read(script.Host.World); isAttribute {
		return d, nil
	}

	d.IsTag = true
	if name == tagsName {
		d.Name = ""
	}
	if _, isTag := d.read(script.Host.World); isTag && name != "" {
		return d, nil
	}
	attributes, _ := script.Host.World.Attributes(e) // one that is gone has none
	return Datum{}, fmt.Errorf("%s has no attribute %q, and no feature declares such a tag%s", who, name, value.DidYouMean(name, attributes))
}

// entityOf returns 0 for any other value.
func entityOf(v lua.LValue) def.Entity {
	if ref := value.RefOf(v); ref != nil {
		e, _ := ref.Handle.(def.Entity)
		return e
	}
	return 0
}
