package debugger

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// hitCount chooses among the hits of a breakpoint. It counts each moment of a game once, however often the editor passes it.
type hitCount struct {
	// wants is nil if it chooses all.
	wants func(hits int) bool
	count int

	// It has counted those of one game, between two counts of the clock, and has chosen some.
	game     int
	from, to int64
	chosen   map[int64]bool
}

// chooses counts a hit if it is new. One from before it began to count is chosen, since it has no number.
func (h *hitCount) chooses(t *Track, isForward bool) bool {
	isKnown := h.game == t.game && t.clock <= h.to && !t.isObserving
	switch {
	case h.wants == nil:
		return true
	case isKnown:
		return h.chosen[t.clock] || t.clock < h.from
	case !isForward:
		return true
	}

	h.count++
	isChosen := h.wants(h.count)
	if t.isObserving {
		return isChosen // it is no moment of the game
	}
	if h.game != t.game {
		h.game = t.game
		h.from = t.clock
		h.chosen = map[int64]bool{}
	}
	h.to = t.clock
	if isChosen {
		h.chosen[t.clock] = true
	}
	return isChosen
}

var hitCondition = regexp.MustCompile(`^\s*(==?|>=?|<=?|%)?\s*(\d+)\s*$`)

func parseHitCondition(text string) (func(hits int) bool, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	wrong := fmt.Errorf("%q is no hit count; write 3 for the third hit, >= 3 for that and all later, or %% 3 for every third", text)
	parts := hitCondition.FindStringSubmatch(text)
	if parts == nil {
		return nil, wrong
	}
	operator := cmp.Or(parts[1], "=")
	n, err := strconv.Atoi(parts[2])
	if err != nil || n == 0 && operator[0] != '>' {
		return nil, wrong
	}
	return func(hits int) bool {
		if operator == "%" {
			return hits%n == 0
		}
		relation := [...]string{"<", "=", ">"}[cmp.Compare(hits, n)+1]
		return strings.Contains(operator, relation)
	}, nil
}
