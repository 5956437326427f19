package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// separators are those that need no option.
var separators = []rune{',', ';', '\t'}

// declaration is a first line by which Excel is told the separator.
var declaration = regexp.MustCompile(`(?i)^"?sep=(.)"?[,;\t]*\n`)

// split splits a text with the separator that is given or declared, or else with the one that fits best.
func (r *reader) split(text string) (*grid, *Problem) {
	// A file that has been through several programs may have a byte-order mark from each.
	text = strings.TrimLeft(text, "\ufeff")
	given := r.Separator
	declared := declaration.FindStringSubmatch(text)
	if declared != nil {
		given = cmp.Or(given, []rune(declared[1])[0])
		text = text[len(declared[0])-1:]
	}
	if strings.ContainsRune("\"\r\n", given) || given == utf8.RuneError {
		return nil, &Problem{
			Line:    1,
			Message: fmt.Sprintf("%q cannot separate cells", given),
			Hint:    "use a comma, a semicolon or a tab",
		}
	}

	var g *grid
	var problem *Problem
	if given != 0 {
		g = r.splitAt(text, given)
	} else {
		g, problem = r.bestGrid(text)
	}
	switch {
	case problem != nil:
		return nil, problem
	case g.problem != nil:
		return nil, g.problem
	case len(g.rows) == 0:
		return nil, &Problem{Line: 1, Message: "the file is empty", Hint: "give it a header"}
	}
	return g, nil
}

// bestGrid splits a text with each of the usual separators, and returns the split that fits best, unless two tie.
func (r *reader) bestGrid(text string) (*grid, *Problem) {
	var grids []*grid
	for _, separator := range separators {
		grids = append(grids, r.splitAt(text, separator))
	}
	tabs := grids[len(grids)-1]

	// A row of names is the best guide. Numbers are a poor one, since a comma may be a part of them.
	guides := []func(*grid) int{(*grid).rowOfNames, (*grid).firstRow}
	if r.Header > 0 {
		guides = []func(*grid) int{func(g *grid) int { return g.rowNumbered(r.Header) }}
	} else if r.Header == NoHeader {
		guides = guides[1:]
	}
	for _, guide := range guides {
		fits := map[*grid]fitness{}
		for _, g := range grids {
			fits[g] = g.fit(guide(g))
		}
		slices.SortStableFunc(grids, func(a, b *grid) int { return fits[b].compare(fits[a]) })
		best, second := grids[0], grids[1]
		if fits[best].all == 0 {
			continue
		}
		header := &best.rows[guide(best)]
		isGuess := header.hasNumber() && fits[second].all > 0
		if isGuess || fits[best] == fits[second] {
			return nil, &Problem{
				Line:    header.line,
				Message: fmt.Sprintf("the cells could be separated by %q or by %q", best.separator, second.separator),
				Hint:    fmt.Sprintf("pass { separator = %q }, or whichever it is", string(best.separator)),
			}
		}
		return best, nil
	}
	// There is one column, so a comma is part of a cell.
	return tabs, nil
}

// fitness counts the separators in the rows that are as wide as a header.
type fitness struct {
	// whole is 1 if the header needs no title above it, and every row has several cells and no more than it.
	// That outweighs the counts, which a column of long lists could win for the comma.
	whole int
	// all is the count. clean stops counting at the first stray quote, which is most often the sign of a wrong separator.
	clean, all int
}

func (a fitness) compare(b fitness) int { return cmp.Or(a.whole-b.whole, a.clean-b.clean, a.all-b.all) }

// fit measures how well the rows suit the header at an index, which is -1 for none.
func (g *grid) fit(header int) (f fitness) {
	if header < 0 {
		return f
	}
	width := len(g.rows[header].cells)
	isMisfit := func(r row) bool { return len(r.cells) < 2 || len(r.cells) > width }
	if header <= g.firstRow() && !slices.ContainsFunc(g.rows[header:], isMisfit) {
		f.whole = 1
	}
	isClean := true
	for _, r := range g.rows[header:] {
		isClean = isClean && !r.strayQuote
		if len(r.cells) != width {
			continue
		}
		f.all += width - 1
		if isClean {
			f.clean = f.all
		}
	}
	return f
}
