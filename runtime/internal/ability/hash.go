package ability

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Hasher adds actors to one hash. Most have the same few tags, so it writes the line of each only once.
type Hasher struct {
	system   *System
	tagLines map[countedTag]string
	// lines and attributes are buffers for one actor.
	lines      []string
	attributes []*attribute
}

type countedTag struct {
	id    tag.ID
	count int
}

// NewHasher returns a hasher for the world as it is now.
func (s *System) NewHasher() *Hasher { return &Hasher{system: s, tagLines: map[countedTag]string{}} }

// Hash adds an actor's tags, grants, cooldowns, attributes and effects. It goes by names and leaves out serials, so it
// does not depend on the order in which definitions were loaded. Recordings hold hashes, so what it adds must not change.
func (h *Hasher) Hash(d *digest.Digest, a *Actor) {
	lines := h.linesOf(a)
	d.Int(int64(len(lines)), int64(len(a.attributes)), int64(len(a.effects)))
	d.String(lines...)
	for _, at := range h.attributesOf(a) {
		d.String(at.name().ID)
		d.Float(at.base, at.current)
	}
	for _, e := range a.effects {
		e.hash(d)
	}
}

// attributesOf returns an actor's attributes, sorted by name.
func (h *Hasher) attributesOf(a *Actor) []*attribute {
	h.attributes = h.attributes[:0]
	for i := range a.attributes {
		h.attributes = append(h.attributes, &a.attributes[i])
	}
	slices.SortFunc(h.attributes, func(x, y *attribute) int { return strings.Compare(x.name().ID, y.name().ID) })
	return h.attributes
}

func (h *Hasher) tagLine(t countedTag) string {
	line, known := h.tagLines[t]
	if !known {
		line = fmt.Sprint(strings.ToLower(h.system.Tags.Name(t.id)), " ", t.count)
		h.tagLines[t] = line
	}
	return line
}

// linesOf returns a line for each of an actor's tags, grants and cooldowns, sorted.
func (h *Hasher) linesOf(a *Actor) []string {
	lines := h.lines[:0]
	for id, count := range a.Tags.All() {
		lines = append(lines, h.tagLine(countedTag{id: id, count: count}))
	}
	for _, g := range a.grants {
		lines = append(lines, fmt.Sprint(g.Slot.ID, " ", g.Level, " ", strings.ToLower(h.system.Tags.Name(g.Input))))
	}
	for _, c := range a.cooldowns {
		lines = append(lines, fmt.Sprint(c.slot.ID, " ", c.spent, " ", c.length, " ", c.timer.Deadline))
		if c.clock != 0 {
			lines = append(lines, fmt.Sprint(c.slot.ID, " counted ", c.count))
		}
	}
	slices.Sort(lines)
	h.lines = lines
	return lines
}

// hash adds an active effect. Its claims and loans are left out.
func (e *Active) hash(d *digest.Digest) {
	d.String(e.rules.Slot.ID)
	d.Int(int64(e.From.ID()), int64(e.stacks), e.start, e.duration())
	if e.newestDuration != 0 {
		d.Int(e.newestDuration)
	}
	if e.rules.isPeriodic() {
		d.Int(e.period.Deadline)
	}
	if e.rules.Clock != 0 || e.rules.PeriodMicros == Computed {
		d.Int(e.count, e.periodLength())
	}
	if e.data.Size() > 0 {
		d.Value(e.data)
	}
	d.Float(e.Level)
	d.Value(e.inhibited)
	d.Value(e.Values)
	d.Value(e.Payload)
	for _, amount := range e.amounts() {
		d.Float(amount.value)
	}
}
