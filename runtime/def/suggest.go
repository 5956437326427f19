package def

import (
	"strings"

	"github.com/lyrebird/lyrebird/runtime/internal/spelling"
)

// Suggest returns the candidate that a misspelled word most likely meant, or "" if none is close. An ID also matches
// the same name in another feature, and a tag the same last part under other parents. Case is ignored, the word itself is
// never suggested, and the order of the candidates does not matter.
func Suggest(word string, candidates []string) string {
	const longestWord = 200
	if len(word) > longestWord {
		return ""
	}
	best := ""
	bestCost := 0
	for _, candidate := range candidates {
		cost, isClose := matchCost(word, candidate)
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
func matchCost(written, known string) (cost int, isClose bool) {
	word, candidate := strings.ToLower(written), strings.ToLower(known)
	name, candidateName := lastPart(word), lastPart(candidate)

	// A few typos in the whole. Only the names say how many is few, since a long feature or parent is no likeness.
	typos := spelling.Typos(word, candidate)
	if spelling.AreFew(typos, name, candidateName) {
		return 2 * typos, true
	}

	// The same name, or nearly, in another feature or under other parents.
	if name == candidateName {
		return 1, true
	}
	nameTypos := spelling.Typos(name, candidateName)
	if nameTypos <= min(2, len(name)/4) && spelling.AreFew(nameTypos, name, candidateName) {
		return 6 + nameTypos, true
	}

	// One is a part of the other.
	const shortestPart = 3
	isPart := spelling.Shortens(written, known) || spelling.Lengthens(written, known)
	if isPart && min(len(name), len(candidateName)) >= shortestPart {
		return 10 + typos, true
	}
	return 0, false
}

// lastPart returns an ID without its feature, or a tag without its parents.
func lastPart(name string) string { return name[strings.LastIndexAny(name, ":.")+1:] }
