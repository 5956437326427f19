package item

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/loot"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Reweight returns a table with other weights for the entries of some keys. An item or inner table may go
// by its bare name.
func Reweight(t *loot.Table, weights *plain.Table) (*loot.Table, *def.Fault) {
	keys := t.Keys()
	byKey := map[string]float64{}
	for field, value := range weights.All() {
		name := fmt.Sprint(field)
		weight, ok := value.(float64)
		if !ok || weight < 0 {
			return nil, wrongWeight(name, value)
		}

		found := false
		for _, key := range keys {
			if key == name || strings.HasSuffix(key, ":"+name) {
				byKey[key] = weight
				found = true
			}
		}
		if !found {
			return nil, unknownEntry(t.ID(), name, keys)
		}
	}
	return t.WithWeights(byKey), nil
}

func wrongWeight(name string, value any) *def.Fault {
	return &def.Fault{Message: fmt.Sprintf("the weight of %q cannot be %v", name, value), Hint: "use a number of zero or more", Word: name}
}

// unknownEntry returns the fault of giving a weight to a name that is none of a table's keys.
func unknownEntry(table, name string, keys []string) *def.Fault {
	f := &def.Fault{
		Code:       def.UnknownEntry,
		Message:    fmt.Sprintf("%s has no weighted entry %q", table, name),
		Hint:       "its entries are " + strings.Join(keys, ", "),
		Word:       name,
		Within:     table,
		Suggestion: def.Suggest(name, keys),
	}
	if f.Suggestion != "" {
		f.Hint = fmt.Sprintf("did you mean %q?", f.Suggestion)
	}
	return f
}

// reweighting is a key of System.reweighted: a table, and a loot component's weights as text.
type reweighting struct {
	table   *loot.Table
	weights string
}

// mostReweighted bounds that cache, since a script can make up new weights without end. A full one is emptied.
const mostReweighted = 256

// WithWeights is Reweight for the weights of one roll. Of two names for one entry, the later in sorted order counts.
func (s *System) WithWeights(t *loot.Table, weights map[string]float64) (*loot.Table, error) {
	table := &plain.Table{}
	for _, name := range slices.Sorted(maps.Keys(weights)) {
		if !geom.IsFinite(weights[name]) {
			return nil, wrongWeight(name, weights[name])
		}
		table.Set(name, weights[name])
	}
	return s.reweightCached(t, table)
}

// reweightCached is Reweight, through the cache.
func (s *System) reweightCached(t *loot.Table, weights *plain.Table) (*loot.Table, error) {
	key := reweighting{table: t}
	for name, weight := range weights.All() {
		key.weights += fmt.Sprintln(name, weight)
	}
	if known := s.reweighted[key]; known != nil {
		return known, nil
	}

	reweighted, fault := Reweight(t, weights)
	if fault != nil {
		return nil, fault
	}
	if s.reweighted == nil || len(s.reweighted) >= mostReweighted {
		s.reweighted = map[reweighting]*loot.Table{}
	}
	s.reweighted[key] = reweighted
	return reweighted, nil
}
