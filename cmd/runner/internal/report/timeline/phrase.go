package timeline

import (
	"fmt"
	"strings"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// These word the Text of an event about a structure, and of one about an item.
var (
	structureVerbs = map[string]string{"placed": " is built", "collapsed": " collapses"}
	itemVerbs      = map[string]string{"given": "gets", "taken": "loses", "used": "uses", "equipped": "equips", "unequipped": "takes off"}
)

func (t *Timeline) phrase(e *event.Event) (term.Style, string) {
	style, text := t.sentence(e)
	return style, text + t.data(e)
}

// sentence words an event, without the data that a script passed with it.
func (t *Timeline) sentence(e *event.Event) (term.Style, string) {
	who := t.roster.name(e.Entity)
	what := t.id(e.Name)
	switch e.Kind {
	case event.Spawn:
		if who == t.roster.ownName(e.Entity) && e.Text == withoutFeature(e.Name) {
			return term.Green, who + " appears"
		}
		return term.Green, who + " appears as " + what
	case event.Destroy:
		return term.Red, who + " is gone"
	case event.Join:
		return term.Green, who + " joins"
	case event.Possess:
		if e.Source == 0 {
			return term.Plain, who + " lets go of its pawn"
		}
		return term.Plain, who + " takes " + t.roster.ownName(e.Source)
	case event.Attribute:
		return term.Plain, t.attribute(e)
	case event.EffectApplied:
		if e.Value > 1 {
			what += " ×" + term.Number(e.Value)
		}
		return term.Yellow, who + " gets the effect " + what + t.from(e)
	case event.EffectRefused:
		return term.Dim, fmt.Sprintf("%s does not get the effect %s%s: %s", who, what, t.from(e), e.Text)
	case event.EffectRemoved:
		return term.Dim, fmt.Sprintf("%s loses the effect %s (%s)", who, what, e.Text)
	case event.AbilityStarted:
		return term.Cyan, who + " uses " + what
	case event.AbilityRefused:
		why := e.Text
		if refusals, _ := e.Detail.([]def.Refusal); len(refusals) > 0 {
			why += " (" + strings.Replace(refusals[0].Message, "the owner", who, 1) + ")"
		}
		return term.Dim, fmt.Sprintf("%s cannot use %s: %s", who, what, why)
	case event.AbilityEnded:
		return term.Dim, fmt.Sprintf("%s ends %s (%s)", who, what, e.Text)
	case event.Message:
		return term.Dim, who + " hears " + e.Name
	case event.Structure:
		if e.Source != 0 {
			return term.Green, t.roster.name(e.Source) + " builds " + who
		}
		return term.Yellow, who + structureVerbs[e.Text]
	case event.Preview:
		return term.Dim, fmt.Sprintf("%s previews %s: %s", who, what, e.Text)
	case event.PlacementRefused:
		return term.Dim, fmt.Sprintf("%s cannot be placed: %s", what, e.Text)
	case event.Loot:
		return term.Green, who + " drops " + quantity(withoutFeature(e.Text), e.Value)
	case event.Pickup:
		return term.Green, who + " picks up " + t.roster.members[e.Source].name
	case event.Item:
		return term.Cyan, who + " " + itemVerbs[e.Text] + " " + quantity(what, e.Value)
	case event.Cue:
		return term.Dim, fmt.Sprintf("cue %s on %s (%s)", e.Name, who, e.Text)
	case event.Notice:
		return term.Dim, who + " gets the notice " + e.Name
	case event.Announce:
		if e.Entity != 0 {
			return term.Plain, who + " is told: " + e.Text
		}
	}
	return worldPhrase(e)
}

// worldPhrase words the events that are about no entity.
func worldPhrase(e *event.Event) (term.Style, string) {
	switch e.Kind {
	case event.Phase, event.Feature:
		return term.Bold, fmt.Sprintf("%s %s %s", e.Kind, e.Name, e.Text)
	case event.Reload:
		return term.Bold, fmt.Sprintf("%s: %s (%.0f ms)", e.Name, e.Text, max(e.Value*1000, 1))
	case event.Log:
		return term.Plain, fmt.Sprintf("log %s: %s", e.Name, e.Text)
	case event.Fault:
		return term.Red, fmt.Sprintf("fault: %v", e.Detail)
	case event.Record:
		return term.Dim, fmt.Sprintf("record %s %s", e.Name, term.Number(e.Value))
	case event.Announce:
		return term.Bold, e.Text
	case event.Finish:
		return term.Bold, "the game is over"
	}
	return term.Dim, strings.Join(strings.Fields(e.Kind.String()+" "+e.Name+" "+e.Text), " ")
}

// attribute words a change, as in "Ada loses 25 Health (100 → 75) from Bo's strike".
func (t *Timeline) attribute(e *event.Event) string {
	verb := "gains"
	change := e.Value - e.Old
	if change < 0 {
		verb = "loses"
		change = -change
	}
	text := fmt.Sprintf("%s %s %s %s (%s → %s)",
		t.roster.name(e.Entity), verb, term.Number(change), e.Name, term.Number(e.Old), term.Number(e.Value))
	by := t.id(e.Text)
	switch {
	case by == "":
		return text + t.from(e)
	case byOther(e):
		return text + " from " + t.roster.name(e.Source) + "'s " + by
	}
	return text + " from " + by
}

// id words the ID of a definition, which has its feature only in a verbose timeline.
func (t *Timeline) id(id string) string {
	if t.verbose {
		return id
	}
	return withoutFeature(id)
}

// from names the other entity that brought an event about, after a space, or returns "".
func (t *Timeline) from(e *event.Event) string {
	if !byOther(e) {
		return ""
	}
	return " from " + t.roster.name(e.Source)
}

func quantity(item string, count float64) string {
	if count == 1 {
		return item
	}
	return item + " ×" + term.Number(count)
}
