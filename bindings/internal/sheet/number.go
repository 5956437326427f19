package sheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// marks says which decimal marks some cells can only be read with.
type marks struct{ dot, comma bool }

func (c *column) marks() (m marks) {
	for _, cell := range c.cells {
		m.dot = m.dot || cell.dot.ok && !cell.comma.ok
		m.comma = m.comma || cell.comma.ok && !cell.dot.ok
	}
	return m
}

// habits is how a whole file writes numbers. It never gives a cell a value, as another column may hold lists
// or versions. It only tells how far the usual reading can be trusted.
type habits struct {
	marks
	separator rune
}

func habitsOf(columns []*column, separator rune) habits {
	h := habits{separator: separator}
	for _, c := range columns {
		if c.kind != "string" && (c.readsWith('.') || c.readsWith(',')) {
			own := c.marks()
			h.dot = h.dot || own.dot
			h.comma = h.comma || own.comma
		}
	}
	return h
}

// readsWith reports whether every cell is a number with one decimal mark.
func (c *column) readsWith(decimal rune) bool {
	return !slices.ContainsFunc(c.cells, func(cell cell) bool { return !cell.with(decimal).ok })
}

// numbers reads a column that may hold numbers. A plain one counts anywhere, and any other spelling only
// if the whole column is numbers, or has a type.
func (r *reader) numbers(c *column, h habits) ([]any, *Problem) {
	isNumeric := c.readsWith('.') || c.readsWith(',')
	if r.Decimal != 0 {
		isNumeric = c.readsWith(r.Decimal)
	}
	isNumeric = isNumeric || c.kind != ""
	counts := func(cell cell) bool { return cell.isPlain || isNumeric && cell.isNumber() }

	if isNumeric && c.kind == "" && c.isAllLists() {
		return nil, c.problem(&c.cells[0], "could be a number or a list", "pass "+c.typeOption("string")+`, or "number"`)
	}
	decimal := r.Decimal
	doubtful := slices.IndexFunc(c.cells, func(cell cell) bool { return counts(cell) && cell.isAmbiguous() })
	if decimal == 0 && doubtful >= 0 {
		decimal = r.chooseDecimal(c, &c.cells[doubtful], h, isNumeric)
		if decimal == 0 {
			return nil, c.eitherNumber(&c.cells[doubtful])
		}
	}

	values := c.texts()
	for i, cell := range c.cells {
		read := cell.with(decimal)
		if !read.ok && r.Decimal == 0 {
			read = cell.only()
		}
		if read.ok && counts(cell) {
			values[i] = read.value
		} else if c.kind == "number" {
			return nil, c.problem(&cell, "is not a number", "write only its digits")
		}
	}
	if c.kind == "" {
		r.doubtNumbers(c, values, h)
	}
	return values, nil
}

// only returns the reading of a cell that has no other.
func (s spelling) only() reading {
	if s.dot.ok {
		return s.dot
	}
	return s.comma
}

// chooseDecimal returns the decimal mark of a column with a cell such as 1.250 or 1,250, or 0 if it is in doubt.
func (r *reader) chooseDecimal(c *column, doubtful *cell, h habits, isNumeric bool) rune {
	own := c.marks()
	switch {
	case own.dot && !own.comma:
		return '.'
	case own.comma && !own.dot && isNumeric:
		return ','
	case own.comma:
		return 0
	}

	// The column does not say, so it goes by custom: files with semicolons have decimal commas, and others dots.
	has := func(mark string) bool {
		return slices.ContainsFunc(c.cells, func(cell cell) bool { return cell.isAmbiguous() && strings.Contains(cell.text, mark) })
	}
	semicolons := h.separator == ';'
	likely := func(decimal rune) rune {
		r.warnings = append(r.warnings, c.readAs(doubtful, decimal))
		return decimal
	}
	hasCommas := isNumeric && has(",")
	switch {
	case hasCommas && (!semicolons || has(".") || h.dot):
		return 0
	case hasCommas && h.comma:
		return ','
	case hasCommas:
		return likely(',')
	case !semicolons && !h.comma:
		return '.'
	case h.separator == ',', h.dot && !h.comma:
		return likely('.')
	}
	return 0
}

// eitherNumber returns the problem of a cell that is another number with each decimal mark.
func (c *column) eitherNumber(at *cell) *Problem {
	return c.problem(at, fmt.Sprintf("could be %s or %s", format(at.dot.value), format(at.comma.value)),
		`pass { decimal = "." } or { decimal = "," }, or for text `+c.typeOption("string"))
}

// readAs is the warning for a cell that could be either number.
func (c *column) readAs(at *cell, decimal rune) *Problem {
	either := c.eitherNumber(at)
	either.Message += ", and is read as " + format(at.with(decimal).value)
	return either
}

func format(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
