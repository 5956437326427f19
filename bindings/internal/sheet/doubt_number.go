package sheet

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
)

// The warnings about numbers that may not be what their author meant.

var (
	// listed matches grouped digits that could as well be a colour, an address or IDs, since none has a leading zero.
	listed = regexp.MustCompile(`^[1-9]\d\d(( [1-9]\d\d)+|(,[1-9]\d\d){2,}|(\.[1-9]\d\d){2,})$`)
	// code matches a colour or an ID in hexadecimal.
	code = regexp.MustCompile(`^[0-9A-Fa-f]{3,}$`)
	// padded matches a number with leading zeros.
	padded = regexp.MustCompile(`^0\d`)
	// amount matches money, percentages, and the error of a formula.
	amount = regexp.MustCompile(`^[-+−(]?(\p{Sc}[-−]?\pZ?[\d.,'’\pZ]*\d|\d[\d.,'’\pZ]*[\p{Sc}%])\)?$|^#[\p{Lu}/0]+[!?]$|^#N/A$`)
)

// isAllLists reports whether every cell could be a list of numbers.
func (c *column) isAllLists() bool {
	return len(c.cells) > 0 && !slices.ContainsFunc(c.cells, func(cell cell) bool { return !listed.MatchString(cell.text) })
}

// doubtNumbers gives at most one warning about the values of a column that has no type.
func (r *reader) doubtNumbers(c *column, values []any, h habits) {
	doubt := cmp.Or(r.strayText(c, values), c.oddOneOut(values), r.groupedByDots(c, values))
	for i := 0; doubt == nil && i < len(values); i++ {
		x, isNumber := values[i].(float64)
		if isNumber {
			doubt = r.doubtNumber(c, &c.cells[i], x, h)
		}
	}
	if doubt != nil {
		r.warnings = append(r.warnings, doubt)
	}
}

// doubtNumber returns the warning for one cell that was read as the number x, or nil.
func (r *reader) doubtNumber(c *column, at *cell, x float64, h habits) *Problem {
	const largestExact = 1 << 53
	isRounded := at.isPlain && math.Abs(x) >= largestExact && strings.TrimLeft(at.text, "-+−") != format(math.Abs(x))
	if at.isPlain && !isRounded {
		return nil
	}

	either := "pass " + c.typeOption("string") + ` to keep the text, or "number" if that is right`
	readAs := "is read as " + format(x)
	switch {
	case isRounded:
		return c.problem(at, "has too many digits, and "+readAs, either)
	case padded.MatchString(at.text):
		return c.problem(at, readAs+", without its leading zeros", either)
	case listed.MatchString(at.text):
		return c.problem(at, readAs+", and not as a list", either)
	case !at.dot.ok && strings.Contains(at.text, ",") && r.Decimal == 0 && (h.separator != ';' || h.dot):
		return c.problem(at, readAs+", and not as a list", `pass { decimal = "," } if that is right, or else `+c.typeOption("string"))
	}
	return nil
}

// strayText finds the text in a column that is meant to be numbers, or returns nil.
func (r *reader) strayText(c *column, values []any) *Problem {
	var stray *cell
	// These count the cells that were read as numbers, those that could be, and those that are money or the like.
	var numbers, spelled, amounts int
	for i := range slices.Backward(c.cells) {
		cell := &c.cells[i]
		_, isText := values[i].(string)
		if !isText {
			numbers++
		}
		if cell.isNumber() {
			spelled++
		} else if amount.MatchString(cell.text) {
			amounts++
		}
		// The cell to name is the first that is no number in any spelling, since it keeps the others from being read.
		if isText && (stray == nil || !cell.isNumber() || stray.isNumber()) {
			stray = cell
		}
	}
	if stray == nil || 2*(spelled+amounts) < len(c.cells) {
		return nil
	}
	// Lists and colours are all digits, and all text.
	if numbers == 0 && isNumeral(stray.text) {
		return nil
	}

	message := "is text, among numbers"
	switch {
	case spelled == 0:
		message = "is text, and not a number"
	case spelled > numbers && !stray.isNumber():
		message = "is not a number, so all but the column's plain numbers are text too"
	}
	hint := "write only a number there"
	if stray.row == 0 && !strings.ContainsAny(stray.text, "0123456789") {
		hint = "if the row gives units, " + r.leaveOut() + "; if it is the header, pass its number as header"
	}
	return c.problem(stray, message, hint+"; if the column has both, pass "+c.typeOption("any"))
}

// oddOneOut finds, in a column that is mostly text, a cell that is read otherwise than its author would expect:
// text such as 1,5, or a number among codes of its own length, such as 112233 among colours.
func (c *column) oddOneOut(values []any) *Problem {
	hasWord := slices.ContainsFunc(c.cells, func(cell cell) bool { return !isNumeral(cell.text) })
	if !hasWord {
		return nil
	}
	length := len(c.cells[0].text)
	areCodes := !slices.ContainsFunc(c.cells, func(cell cell) bool { return len(cell.text) != length || !code.MatchString(cell.text) })
	for i, cell := range c.cells {
		_, isText := values[i].(string)
		switch {
		case isText && cell.isNumber() && !code.MatchString(cell.text):
			return c.problem(&cell, "is text, because the column is not all numbers",
				"pass "+c.typeOption("any")+` to read each cell by itself, or "string" to keep the text`)
		case !isText && areCodes:
			return c.problem(&cell, "is a number, among codes that are text", "pass "+c.typeOption("string"))
		}
	}
	return nil
}

// groupedByDots finds a cell such as 1.200 beside a whole number such as 950. A spreadsheet that shows three
// decimals would write 950.000, and one that does not would write 1.2.
func (r *reader) groupedByDots(c *column, values []any) *Problem {
	hasWhole := slices.ContainsFunc(c.cells, func(cell cell) bool { return digits.MatchString(cell.text) })
	if !hasWhole || r.Decimal != 0 || c.marks().dot {
		return nil
	}
	for i, cell := range c.cells {
		if cell.isPlain && cell.isAmbiguous() && strings.HasSuffix(cell.text, "0") && values[i] == any(cell.dot.value) {
			return c.readAs(&cell, '.')
		}
	}
	return nil
}
