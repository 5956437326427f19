package sheet

import (
	"fmt"
	"slices"
	"strings"
)

// mostCells bounds the time and memory of a small file with one very wide row and very many short ones.
const mostCells = 50_000_000

// divide returns a grid's header, and the rows of data.
func (r *reader) divide(g *grid) (header row, body []row, problem *Problem) {
	widest := slices.MaxFunc(g.rows, func(a, b row) int { return len(a.cells) - len(b.cells) })
	if len(widest.cells)*len(g.rows) > mostCells {
		return row{}, nil, &Problem{
			Line:    widest.line,
			Message: fmt.Sprintf("rows as wide as this make over %d cells", mostCells),
			Hint:    "delete the empty columns, or split the file",
		}
	}
	if r.Header == NoHeader {
		return row{line: 1, cells: make([]string, len(widest.cells))}, g.rows, nil
	}

	at := g.rowNumbered(r.Header)
	if r.Header == 0 {
		at, problem = r.findHeader(g)
	} else if at < 0 {
		last := g.rows[len(g.rows)-1]
		problem = &Problem{
			Line:    min(r.Header, last.line),
			Message: fmt.Sprintf("row %d cannot be the header, as it is empty or a comment", r.Header),
			Hint:    "count every row from 1, as a spreadsheet does",
		}
	}
	if problem != nil {
		return row{}, nil, problem
	}

	// Sheets that are put end to end, or made for printing, have their header again further down.
	header = g.rows[at]
	body = g.rows[at+1:]
	if header.filled > 1 && !header.hasNumber() {
		body = slices.DeleteFunc(slices.Clone(body), func(other row) bool { return slices.Equal(other.cells, header.cells) })
	}
	return header, body, nil
}

// rowNumbered returns the index of a row, or -1.
func (g *grid) rowNumbered(number int) int {
	return slices.IndexFunc(g.rows, func(r row) bool { return r.number == number })
}

// firstRow returns the index of the first row that does not look like a comment, or -1.
func (g *grid) firstRow() int {
	return slices.IndexFunc(g.rows, func(r row) bool { return r.commentMark() == "" })
}

// rowOfNames returns the index of the first row with over half as many cells as the fullest, if it has no number,
// and else -1. The rows above it, with fewer, are a title.
func (g *grid) rowOfNames() int {
	fullest := 0
	for _, r := range g.rows {
		fullest = max(fullest, r.filled)
	}
	at := slices.IndexFunc(g.rows, func(r row) bool { return r.filled >= 2 && 2*r.filled > fullest })
	if at < 0 || g.rows[at].hasNumber() {
		return -1
	}
	return at
}

// findHeader returns the index of the header, unless another row could as well be it.
func (r *reader) findHeader(g *grid) (int, *Problem) {
	at := g.rowOfNames()
	if at < 0 {
		return r.findOddHeader(g)
	}
	rival := g.rivalBelow(at)
	if rival >= 0 {
		return 0, inDoubt(&g.rows[at], &g.rows[rival])
	}

	// A spreadsheet's title has the look of a header whose other columns have no names.
	title := slices.IndexFunc(g.rows[:at], func(r row) bool { return r.commentMark() == "" })
	header := &g.rows[at]
	switch {
	case title < 0:
		// There are only comments above it.
	case g.mayBeData(title, at):
		return 0, inDoubt(&g.rows[title], header)
	case !g.standsOverNumbers(at) && (!g.followsGap(at) || g.isProse(header)):
		const hint = "if that is right, pass { header = %d }; if this is the header, { header = %d }"
		r.warn(g.rows[title].line, fmt.Sprintf("this is left out as a title, and row %d is the header", header.number),
			fmt.Sprintf(hint, header.number, g.rows[title].number))
	}
	return at, nil
}

// rivalBelow returns the index of a row that is the header if the one at an index is a comment or a title, or -1.
func (g *grid) rivalBelow(at int) int {
	first := &g.rows[at]
	next := at + 1
	for next < len(g.rows) && g.rows[next].commentMark() != "" {
		next++
	}
	if next == len(g.rows) || g.rows[next].hasNumber() {
		return -1
	}
	second := &g.rows[next]
	isOverNumbers := g.standsOverNumbers(next)
	isFuller := second.filled > first.filled
	endsEarly := first.cell(len(second.cells)-1) == ""
	switch {
	case first.isRemark():
		// As in "# generated, do not edit".
		return next
	case isOverNumbers && (first.commentMark() != "" || isFuller):
		// As in "#generated,v2", above "name,damage", above "Axe,7".
		return next
	case g.isProse(first) && !g.isProse(second) && (isOverNumbers || len(first.cells) != len(second.cells)):
		// As in "Arms, second draft".
		return next
	case isFuller && endsEarly:
		// As in "Arms,v2,", above "name,kind,note".
		return next
	}
	return -1
}

// mayBeData reports whether the row of names at an index may be data, under a header that seemed to be a title.
func (g *grid) mayBeData(title, at int) bool {
	above := g.rows[title:at]
	names := &g.rows[at]
	below := g.rows[at+1:]
	switch {
	case names.isRemark():
		// A long comment among the data has made the header look short.
		return true
	case g.standsOverNumbers(at), g.followsGap(at):
		// As in "Arms", above "name,damage", above "Axe,7"; or there is an empty row under the title.
		return false
	case slices.ContainsFunc(above, func(r row) bool { return r.filled > 1 && r.commentMark() == "" && !g.isProse(&r) }):
		// As in "name,kind,,,", above "Axe,a,b,c,d".
		return true
	}
	// It may be a single column, in which some cells hold the separator: "name", above "Sword, long".
	isSingle := func(r row) bool { return len(r.cells) == 1 }
	return isSingle(above[0]) && (len(below) == 0 || g.isProse(names) || slices.ContainsFunc(below, isSingle))
}

// findOddHeader is for a sheet whose first row is no row of names: it has one cell, or numbers.
func (r *reader) findOddHeader(g *grid) (int, *Problem) {
	at := max(g.firstRow(), 0)
	first := &g.rows[at]
	isWide := slices.ContainsFunc(g.rows[at:], func(r row) bool { return r.filled > 1 })
	isLikely := first.filled > 1 && (g.standsOverNumbers(at) || first.countsUp())
	confirm := fmt.Sprintf("if it is the header, pass { header = %d }", first.number)
	switch {
	case first.hasNumber() && !isLikely:
		return 0, &Problem{
			Line:    first.line,
			Message: "there is no header, or else it has a number, as data does",
			Hint:    confirm + "; if another row is, pass its number; if none is, pass { header = 0 }",
		}
	case first.hasNumber():
		r.warn(first.line, "this row is taken for the header, though it has numbers, as data does", confirm)
	case at > 0 && !isWide && !g.rows[0].isRemark():
		// A single column may well be called # or #id.
		return 0, nil
	case at > 0 && !isWide:
		return 0, inDoubt(&g.rows[0], first)
	case isWide && first.filled == 1 && first.cells[0] != "" && len(first.cells) > 1:
		return 0, inDoubt(first, &g.rows[at+1])
	case !isWide && strings.Contains(first.cells[0], "|") && g.separator != '|':
		r.warn(first.line, "this is read as a single column", `if bars are between its cells, pass { separator = "|" }; `+confirm)
	case !isWide && at+1 < len(g.rows) && g.mayBeTitle(at):
		r.warn(first.line, "this row is taken for the header, though it may be a title", confirm+"; if another row is, pass its number")
	}
	return at, nil
}

// mayBeTitle reports whether a single column's first row is set apart from the rest, or they all seem to have several cells.
func (g *grid) mayBeTitle(at int) bool {
	next := &g.rows[at+1]
	isCut := func(separator rune) bool {
		return !slices.ContainsFunc(g.rows[at+1:], func(r row) bool {
			return !strings.ContainsRune(r.cells[0], separator) || r.hasNumber() || strings.HasPrefix(r.text, `"`)
		})
	}
	return g.followsGap(at+1) && !next.hasNumber() || slices.ContainsFunc(separators, isCut)
}

// inDoubt returns the problem of two rows that could each be the header.
func inDoubt(upper, lower *row) *Problem {
	hint := fmt.Sprintf("pass { header = %d } or { header = %d }", upper.number, lower.number)
	for _, r := range []*row{upper, lower} {
		if r.commentMark() != "" {
			hint = fmt.Sprintf("pass { comment = %q } to leave out such lines, or else { header = %d }", r.commentMark(), r.number)
		}
	}
	return &Problem{
		Line:    upper.line,
		Message: fmt.Sprintf("the header could be row %d or row %d", upper.number, lower.number),
		Hint:    hint,
	}
}
