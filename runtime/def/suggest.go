package def

import (
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/lyrebird/lyrebird/runtime/internal/spelling"
)

// Suggest returns the candidate that a misspelled word most likely meant, or "". An ID also matches
// the same name in another feature, and a tag the same last part under other parents. Case is ignored, the word itself is
// never suggested, and the order of the candidates does not matter.
func Suggest(word string, candidates []string) string {
	const longestWord = 200
	if len(word) > longestWord {
		return ""
	}
	folded := strings.ToLower(word)
	best := ""
	bestCost := 0
	for _, candidate := range candidates {
		cost, isClose := matchCost(folded, strings.ToLower(candidate))
		if !isClose || candidate == word {
			continue
		}
		if best == "" || cost < bestCost || cost == bestCost && candidate < best {
			best = candidate
			bestCost = cost
		}
	}
	return best
}

// matchCost returns a cost that is lower for a likelier match, and whether the candidate is close enough at all.
func matchCost(word, candidate string) (cost int, isClose bool) {
	name, candidateName := lastPart(word), lastPart(candidate)

	// A few typos in the whole: one for every three letters of the name.
	typos := spelling.Typos(word, candidate)
	if typos <= min(3, (len(name)+2)/3) && typos < len(name) {
		return 2 * typos, true
	}

	// The same name, or nearly, in another feature or under other parents.
	if name == candidateName {
		return 1, true
	}
	typos = spelling.Typos(name, candidateName)
	if typos <= min(2, len(name)/4) {
		return 6 + typos, true
	}

	// One word is a part of the other.
	isPart := strings.HasPrefix(candidate, word) || strings.HasPrefix(word, candidate) || strings.HasSuffix(candidate, word)
	if isPart && min(len(name), len(candidateName)) >= 3 {
		return 10 + levenshtein.ComputeDistance(word, candidate), true
	}
	return 0, false
}

// lastPart returns an ID without its feature, or a tag without its parents.
func lastPart(name string) string { return name[strings.LastIndexAny(name, ":.")+1:] }
