package sheet

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

var (
	// numeral matches what may be a number in some notation.
	numeral = regexp.MustCompile(`^[-+−]?[.,]?\d[\d.,'’ \x{a0}\x{202f}]*([eE][-+]?\d+)?$`)
	// plain matches an integer or a decimal as Lua itself would write it.
	plain = regexp.MustCompile(`^[-+−]?((0|[1-9]\d*)(\.\d*)?|\.\d+)$`)

	// These match a number with each decimal mark. The other mark, a space or an apostrophe may group its digits.
	withDot   = regexp.MustCompile(`^[-+−]?(\d*|[1-9]\d{0,2}([,'’ \x{a0}\x{202f}]\d{3})+)(\.\d*)?([eE][-+]?\d+)?$`)
	withComma = regexp.MustCompile(`^[-+−]?(\d*|[1-9]\d{0,2}([.'’ \x{a0}\x{202f}]\d{3})+)(,\d+)?([eE][-+]?\d+)?$`)
)

func isNumeral(text string) bool { return numeral.MatchString(text) }

// spelling is the numbers that a cell could be.
type spelling struct {
	dot, comma reading
	// isPlain is set if it is written as Lua would write it.
	isPlain bool
}

// reading is what a cell is with one decimal mark.
type reading struct {
	value float64
	ok    bool
}

// spell reads a cell as a number with each decimal mark.
func spell(text string) spelling {
	if !isNumeral(text) {
		return spelling{}
	}
	s := spelling{dot: parse(text, withDot, '.'), comma: parse(text, withComma, ',')}
	s.isPlain = s.dot.ok && plain.MatchString(text)
	return s
}

// parse reads a number in one notation, and drops the marks that group its digits.
func parse(text string, notation *regexp.Regexp, decimal rune) reading {
	if !notation.MatchString(text) {
		return reading{}
	}
	toGo := func(c rune) rune {
		switch {
		case c == decimal:
			return '.'
		case c == '−':
			return '-'
		case unicode.IsDigit(c) || strings.ContainsRune("-+eE", c):
			return c
		}
		return -1
	}
	x, err := strconv.ParseFloat(strings.Map(toGo, text), 64)
	return reading{value: x, ok: err == nil}
}

// with returns the reading with a decimal mark, which is the dot unless it is the comma.
func (s spelling) with(decimal rune) reading {
	if decimal == ',' {
		return s.comma
	}
	return s.dot
}

func (s spelling) isNumber() bool { return s.dot.ok || s.comma.ok }

// isAmbiguous reports whether it is another number with each mark, as 1,250 and 1.250 are.
func (s spelling) isAmbiguous() bool { return s.dot.ok && s.comma.ok && s.dot != s.comma }
