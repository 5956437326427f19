package ability

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// cause is what stands behind a tag or a block, in the words of a refusal.
type cause struct {
	// kind and id follow "from" in a message, as in "from effect lab:stun". The id may be empty.
	kind, id string
	source   def.Entity
	at       *def.Origin
	// adjustments are those of the effect or the cooldown.
	adjustments adjustments
}

func (e *Active) asCause() cause {
	return cause{kind: "effect", id: e.rules.Slot.ID, source: e.From, at: cmp.Or(e.By, &e.rules.At), adjustments: e.adjustments}
}

// blame fills in who is behind a refusal.
func (s *System) blame(x *def.Refusal, by cause) {
	x.By = by.id
	x.Source = by.source
	x.At = s.Journal.Place(by.at)
}

// blameTag explains a refusal by the presence or absence of a tag.
func (s *System) blameTag(x *def.Refusal, a *Actor, id tag.ID) {
	x.Tag = s.Tags.Name(id)
	if id == 0 {
		x.Message = "its requirement can never be met"
		return
	}
	if !a.Tags.Has(id) {
		x.Message = "the owner lacks the tag " + x.Tag
		return
	}

	by := s.causeOf(a, id)
	s.blame(x, by)
	x.Message = strings.TrimSpace(fmt.Sprintf("the owner has the tag %s from %s %s", x.Tag, by.kind, by.id))
	if by.source != 0 && by.source != a.Entity {
		x.Message += fmt.Sprintf(" of %v", by.source)
	}
	if x.At.File != "" {
		x.Message += fmt.Sprintf(" (%v)", x.At)
	}
	x.Message += s.mentionTimes(by)
}

// mentionTimes returns the end of a message that says who has changed how long a cause lasts.
func (s *System) mentionTimes(by cause) string {
	return s.mention(by.adjustments, "duration", "remaining", "cooldown")
}

// causeOf returns what put a tag, or one below it, on an actor.
func (s *System) causeOf(a *Actor, id tag.ID) cause {
	under := func(held tag.ID) bool { return s.Tags.Under(held, id) }
	for _, e := range a.effects {
		if !e.inhibited && slices.ContainsFunc(e.rules.GrantsTags, under) {
			return e.asCause()
		}
	}
	for _, c := range a.casts {
		if slices.ContainsFunc(c.rules.GrantsTags, under) {
			return cause{kind: "ability", id: c.Ability, source: a.Entity, at: &c.rules.At}
		}
	}
	for _, c := range a.cooldowns {
		if slices.ContainsFunc(c.tags, under) {
			return cause{kind: "the cooldown of", id: c.slot.ID, source: a.Entity, adjustments: c.adjustments}
		}
	}
	for _, l := range a.loose {
		if under(l.id) && !l.spawn {
			return cause{kind: "add_tag", at: l.by}
		}
	}
	return cause{kind: "its spawn tags"}
}
