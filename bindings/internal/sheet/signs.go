package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The signs by which a header is told from a title, a comment and a row of data.

var (
	// Three backticks come with a table that was copied from a chat or a wiki.
	commentMark = regexp.MustCompile("^ *(#|//|--|```)")
	remark      = regexp.MustCompile(`^(#+|//+|--+) +\S`)
)

// commentMark returns the usual mark of a comment that the row begins with, or "".
func (r *row) commentMark() string {
	if r.isRemark() {
		return commentMark.FindString(r.cells[0])
	}
	return strings.TrimSpace(commentMark.FindString(r.text))
}

// isRemark reports whether the row has a comment's mark and then a space, unlike #id or #ff0000.
func (r *row) isRemark() bool { return remark.MatchString(r.cells[0]) }

func (r *row) hasNumber() bool { return slices.ContainsFunc(r.cells, isNumeral) }

// countsUp reports whether the row's numbers are three or more that follow each other, as levels or years do.
func (r *row) countsUp() bool {
	var numbers []int
	for _, cell := range r.cells {
		n, err := strconv.Atoi(cell)
		if err == nil {
			numbers = append(numbers, n)
		} else if isNumeral(cell) {
			return false
		}
	}
	for i, n := range numbers {
		if n != numbers[0]+i {
			return false
		}
	}
	return len(numbers) >= 3 && len(numbers) < len(r.cells)
}

// isProse reports whether each separator in a row has a space after it, as in a sentence.
func (g *grid) isProse(r *row) bool {
	return g.separator != '\t' && r.filled > 1 && strings.Count(r.text, string(g.separator)+" ") >= r.filled-1
}

// followsGap reports whether there is an empty row or a comment above the one at an index.
func (g *grid) followsGap(at int) bool { return at > 0 && g.rows[at].number > g.rows[at-1].number+1 }

// standsOverNumbers reports whether the row at an index has a word in a column that is all numbers below it.
func (g *grid) standsOverNumbers(at int) bool {
	for place, name := range g.rows[at].cells {
		if name != "" && !isNumeral(name) && allNumerals(g.rows[at+1:], place) {
			return true
		}
	}
	return false
}

// allNumerals reports whether a column has some cells, and all of them look like numbers.
func allNumerals(rows []row, place int) (found bool) {
	for _, r := range rows {
		cell := r.cell(place)
		if cell != "" && !isNumeral(cell) {
			return false
		}
		found = found || cell != ""
	}
	return found
}
