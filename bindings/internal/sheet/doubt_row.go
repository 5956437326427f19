package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The warnings about rows that may not be what their author meant.

var (
	total  = regexp.MustCompile(`(?i)^((grand )?totals?|totale|sum|summe|somme|gesamt|average):?$`)
	digits = regexp.MustCompile(`^\d+$`)
)

// leaveOut says how to make a comment of a row.
func (r *reader) leaveOut() string {
	if r.Comment != "" {
		return "begin it with " + r.Comment
	}
	return `begin it with # and pass { comment = "#" }`
}

// doubtComments warns if the comment option seems to have taken the header, as in #id,name, or all of the data.
func (r *reader) doubtComments(g *grid, header row, body []row) {
	isHeaderUnsure := r.Header == 0 && header.filled > 1 && len(g.comments) > 0 && !g.standsOverNumbers(g.rowNumbered(header.number))
	for _, c := range g.comments {
		isRow := strings.Count(c.text, string(g.separator)) == len(header.cells)-1 && !strings.Contains(c.text, r.Comment+" ")
		mayBeHeader := isHeaderUnsure && c.line < header.line
		if isRow && (mayBeHeader || len(body) == 0) {
			r.warn(c.line, "this is left out as a comment, but looks like a row of the table",
				fmt.Sprintf("if it is one, put quotes around its first cell; if not, put a space after the %s", r.Comment))
			return
		}
	}
}

// doubtRows warns of rows that may be no data: a comment among rows that mostly do not look like one, and a total at the end.
func (r *reader) doubtRows(body []row, first *column) {
	if first.kind != "" {
		return
	}
	ifData := "; if it is data, pass " + first.typeOption("string")
	marked := slices.DeleteFunc(slices.Clone(body), func(r row) bool { return r.commentMark() == "" })
	if len(marked) > 0 && (2*len(marked) <= len(body) || marked[0].isRemark()) {
		hint := fmt.Sprintf("pass { comment = %q } to leave out such lines", marked[0].commentMark())
		if r.Comment != "" {
			hint = r.leaveOut()
		}
		r.warn(marked[0].line, "this looks like a comment, but is read as data", hint+ifData)
	}
	if len(body) < 2 {
		return
	}
	last := &body[len(body)-1]
	if total.MatchString(last.cells[0]) && last.hasNumber() {
		r.warn(last.line, "this looks like a total, but is read as data", r.leaveOut()+ifData)
	}
}

// doubtCells warns of cells that show their row to have been split wrongly.
func (r *reader) doubtCells(body []row, columns []*column, separator rune) {
	for place, c := range columns {
		if c.kind != "" {
			continue
		}
		doubt := c.swallowedRows(len(columns), string(separator))
		if separator == ',' && place > 0 && place == len(columns)-1 && c.isUnnamed {
			doubt = cmp.Or(doubt, c.cutNumber(body, place))
		}
		if doubt != nil {
			r.warnings = append(r.warnings, doubt)
		}
	}
}

// swallowedRows finds a cell in which two stray quotes, such as ditto marks, have taken in the rows between them.
func (c *column) swallowedRows(width int, separator string) *Problem {
	for _, cell := range c.cells {
		// Those of a sentence have a space after them.
		separators := strings.Count(cell.text, separator) - strings.Count(cell.text, separator+" ")
		if width > 1 && strings.Contains(cell.text, "\n") && separators >= width-1 {
			return c.problem(&cell, "is one cell, but looks like several rows",
				`write a cell's own quote as "" within quotes; if it is one cell, pass `+c.typeOption("string"))
		}
	}
	return nil
}

// cutNumber finds the end of a number such as 1,200 that had no quotes, in a last column that is mostly empty.
func (c *column) cutNumber(body []row, place int) *Problem {
	for _, cell := range c.cells {
		if len(c.cells) < len(body) && digits.MatchString(cell.text) && isNumeral(body[cell.row].cells[place-1]) {
			return c.problem(&cell, "may be the end of the number before it", "put quotes around that number, or name the column")
		}
	}
	return nil
}
