package sheet

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
)

// The warnings about numbers and rows that may not be what their author meant.

var (
	// listed matches grouped digits that could as well be a colour, an address or IDs, since none has a leading zero.
	listed = regexp.MustCompile(`^[1-9]\d\d(( [1-9]\d\d)+|(,[1-9]\d\d){2,}|(\.[1-9]\d\d){2,})$`)
	// padded matches a number with leading zeros.
	padded = regexp.MustCompile(`^0\d`)
	// amount matches money and percentages.
	amount = regexp.MustCompile(`^[-+−(]?(\p{Sc}[-−]?\pZ?[\d.,'’\pZ]*\d|\d[\d.,'’\pZ]*[\p{Sc}%])\)?$`)
)

func (c *column) isAllLists() bool {
	return len(c.cells) > 0 && !slices.ContainsFunc(c.cells, func(cell cell) bool { return !listed.MatchString(cell.text) })
}

// doubtNumbers gives at most one warning about the values of a column that has no type.
func (r *reader) doubtNumbers(c *column, values []any, h habits) {
	doubt := c.strayText(values)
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

func (r *reader) doubtNumber(c *column, at *cell, x float64, h habits) *Problem {
	either := "pass " + c.typeOption("string") + ` to keep the text, or "number" if that is right`
	readAs := "is read as " + format(x)
	const largestExact = 1 << 53
	switch {
	case math.Abs(x) >= largestExact && at.isPlain && strings.TrimLeft(at.text, "-+−") != format(math.Abs(x)):
		return c.problem(at, "has too many digits, and "+readAs, either)
	case at.isPlain:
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
func (c *column) strayText(values []any) *Problem {
	var stray *cell
	numbers, spelled, amounts := 0, 0, 0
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
		hint = `if the row gives units, begin it with # and pass { comment = "#" }; if it is the header, pass its number as header`
	}
	return c.problem(stray, message, hint+"; if text is meant, pass "+c.typeOption("any"))
}

// doubtRows warns of rows that may be no data: a comment among rows that mostly do not look like one, and a total at the end.
func (r *reader) doubtRows(body []row, first *column) {
	if first.kind != "" {
		return
	}
	ifData := "; if it is data, pass " + first.typeOption("string")
	marked := slices.DeleteFunc(slices.Clone(body), func(r row) bool { return r.commentMark() == "" })
	if len(marked) > 0 && r.Comment == "" && (2*len(marked) <= len(body) || marked[0].isRemark()) {
		r.warn(marked[0].line, "this looks like a comment, but is read as data",
			fmt.Sprintf("pass { comment = %q } to leave out such lines", marked[0].commentMark())+ifData)
	}
	if len(body) < 2 {
		return
	}
	last := &body[len(body)-1]
	if total.MatchString(last.cells[0]) && last.hasNumber() {
		r.warn(last.line, "this looks like a total, but is read as data", `begin it with # and pass { comment = "#" }`+ifData)
	}
}
