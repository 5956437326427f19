package ability

import (
	"cmp"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// adjustment is a change that a handler or a script made to a number. It is kept only to be explained, and decides nothing.
type adjustment struct {
	what     string
	from, to float64
	by       *def.Origin
}

// adjustments are oldest first.
type adjustments []adjustment

// mostAdjustments keeps an effect that is renewed on every tick from growing.
const mostAdjustments = 8

// add notes a change, if it is one. It takes the place of the last if the same line changes the same number again.
func (list *adjustments) add(what string, from, to float64, by *def.Origin) {
	if from == to {
		return
	}
	if last := len(*list) - 1; last >= 0 && (*list)[last].what == what && (*list)[last].by == by {
		*list = (*list)[:last]
	}
	if len(*list) == mostAdjustments {
		*list = slices.Delete(*list, 0, 1)
	}
	*list = append(*list, adjustment{what: what, from: from, to: to, by: by})
}

// note is add, and returns a sway if the number has changed.
func (list *adjustments) note(sort sway, what string, from, to float64, by *def.Origin) sway {
	if from == to {
		return 0
	}
	list.add(what, from, to, by)
	return sort
}

// valueIn returns a caller value as an effect's modifiers read it: what was given, or else their default, or else zero.
func (r *EffectRules) valueIn(values *plain.Table, name any) float64 {
	if given, ok := values.Get(name).(float64); ok {
		return given
	}
	for i := range r.Modifiers {
		if wanted, ok := r.Modifiers[i].Magnitude.Source.(def.CallerValue); ok && wanted.Name == name && wanted.Default != nil {
			return *wanted.Default
		}
	}
	return 0
}

// locate describes adjustments, each with its file and line.
func (s *System) locate(list adjustments) (located []def.Adjustment) {
	for _, a := range list {
		located = append(located, def.Adjustment{What: a.what, From: a.from, To: a.to, At: s.Journal.Place(a.by)})
	}
	return located
}

// mention returns the end of a message that lists the adjustments to some numbers, or "" if there are none.
func (s *System) mention(list adjustments, what ...string) (text string) {
	for _, a := range s.locate(list) {
		if slices.Contains(what, a.What) {
			text += "; " + a.String()
		}
	}
	return text
}

// saveAdjustment leaves out the file and line, which differ between machines. A handler's are found again from its action.
func saveAdjustment(a adjustment) saved.Adjustment {
	by := cmp.Or(a.by, &def.Origin{})
	return saved.Adjustment{
		What:    a.what,
		From:    saturate(a.from), // a save holds no infinity
		To:      saturate(a.to),
		Feature: by.Feature,
		Kind:    by.Kind,
		ID:      by.ID,
		Path:    by.Path,
	}
}

func loadAdjustment(was saved.Adjustment) adjustment {
	by := &def.Origin{Feature: was.Feature, Kind: was.Kind, ID: was.ID, Path: was.Path}
	return adjustment{what: was.What, from: unsaturate(was.From), to: unsaturate(was.To), by: by}
}

func unsaturate(x float64) float64 {
	if math.Abs(x) == math.MaxFloat64 {
		return math.Inf(int(math.Copysign(1, x)))
	}
	return x
}
