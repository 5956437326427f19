package contract

import (
	"regexp"
	"slices"
	"strings"
)

// passage is some lines of the manual, and how to find them.
type passage struct {
	where string
	lines []string
}

// section returns what is under a heading, up to the next of any level. It has no lines if the page lacks the heading.
func section(pageName, page, heading string) passage {
	p := passage{where: pageName + `, under "` + heading + `"`}
	inside := false
	for line := range strings.SplitSeq(page, "\n") {
		if strings.HasPrefix(line, "#") {
			inside = strings.TrimLeft(line, "# ") == heading
		} else if inside {
			p.lines = append(p.lines, line)
		}
	}
	return p
}

// table returns the rows of the table whose header begins with a cell.
func (p passage) table(firstCell string) passage {
	table := passage{where: p.where}
	header := slices.IndexFunc(p.lines, func(line string) bool { return strings.HasPrefix(line, "| "+firstCell+" |") })
	if header < 0 {
		return table
	}
	for _, line := range p.lines[header+2:] {
		if !strings.HasPrefix(line, "|") {
			break
		}
		table.lines = append(table.lines, line)
	}
	return table
}

// row returns the row whose first cell has a name, and whether there is one.
func (p passage) row(name string) (passage, bool) {
	for _, line := range p.lines {
		row := passage{where: p.where + ", in the row of `" + name + "`", lines: []string{line}}
		if strings.HasPrefix(line, "|") && row.column(0).mentions(name) {
			return row, true
		}
	}
	return passage{}, false
}

// column returns one cell of each row, counted from 0.
func (p passage) column(n int) passage {
	column := passage{where: p.where}
	for _, line := range p.lines {
		if cells := strings.Split(line, "|"); n+1 < len(cells) {
			column.lines = append(column.lines, cells[n+1])
		}
	}
	return column
}

var codeSpan = regexp.MustCompile("`([^`]+)`(\\??)")

// names returns all that is written as code, each with the question mark that may follow it.
func (p passage) names() (names []string) {
	for _, found := range codeSpan.FindAllStringSubmatch(strings.Join(p.lines, "\n"), -1) {
		names = append(names, found[1]+found[2])
	}
	return names
}

func (p passage) mentions(name string) bool { return slices.Contains(p.names(), name) }
