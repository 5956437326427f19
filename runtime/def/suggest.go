package def

import (
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/lyrebird/lyrebird/runtime/internal/spelling"
)

// Suggest returns the candidate that a misspelled word most likely meant, or "". An ID also matches
// the same name in another feature, and a tag the same last part under other parents.
func Suggest(word string, candidates []string) string {
	const longestWord = 200
	if len(word) > longestWord {
		return ""
	}
	folded := strings.ToLower(word)
	best, bestCost := "", 0
	for _, candidate := range candidates {
		cost, ok := likeness(folded, strings.ToLower(candidate))
		if ok && candidate != word && (best == "" || cost < bestCost || cost == bestCost && candidate < best) {
			best, bestCost = candidate, cost
		}
	}
	return best
}

// likeness returns a cost that is lower for a likelier match.
func likeness(word, candidate string) (cost int, ok bool) {
	name, candidateName := lastPart(word), lastPart(candidate)
	allowed := min(3, (len(name)+2)/3)
	if d := spelling.Typos(word, candidate); d <= allowed && d < len(name) {
		return 2 * d, true
	}
	if name == candidateName {
		return 1, true
	}
	if d := spelling.Typos(name, candidateName); d <= min(2, len(name)/4) {
		return 6 + d, true
	}
	if min(len(name), len(candidateName)) >= 3 && (strings.HasPrefix(candidate, word) || strings.HasPrefix(word, candidate) ||
		strings.HasSuffix(candidate, word)) {
		return 10 + levenshtein.ComputeDistance(word, candidate), true
	}
	return 0, false
}

func lastPart(name string) string { return name[strings.LastIndexAny(name, ":.")+1:] }
