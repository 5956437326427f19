package term

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A script's text may be of any size. What lies past LongestText bytes is written as CutMark.
const (
	LongestText = 1 << 20
	CutMark     = "…"
)

// Cut shortens a text that is too long to write, between two characters.
func Cut(text string) string {
	if len(text) <= LongestText {
		return text
	}
	end := LongestText
	for end > LongestText-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + CutMark
}

// Line makes a script's text safe to show on one line. It cuts it, and escapes control characters other than
// tabs, and bytes that are not UTF-8.
func Line(text string) string {
	var b strings.Builder
	text = Cut(text)
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\n':
			b.WriteString(`\n`)
		case r == utf8.RuneError && size == 1, r != '\t' && unicode.IsControl(r):
			for _, c := range []byte(text[:size]) {
				fmt.Fprintf(&b, `\x%02x`, c)
			}
		default:
			b.WriteRune(r)
		}
		text = text[size:]
	}
	return b.String()
}

// Lines is [Line] for text that keeps its line breaks. Each line but the first is indented.
func Lines(text, indent string) string {
	lines := strings.Split(strings.TrimRight(Cut(text), "\n"), "\n")
	for i, line := range lines {
		lines[i] = Line(line)
	}
	return strings.Join(lines, "\n"+indent)
}

// Number formats a number to two decimals at most, or to three digits if it is very small or large.
func Number(n float64) string {
	size := math.Abs(n)
	switch {
	case size == 0:
		return "0"
	case size < 1 || size >= 1e15:
		return strconv.FormatFloat(n, 'g', 3, 64)
	}
	return strconv.FormatFloat(math.Round(n*100)/100, 'f', -1, 64)
}

// Count returns a number with its regular noun, as in "1 fault" and "2 faults".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Table writes rows with their columns lined up. Cells go through [Line], and then get the style of
// their column.
func (o *Output) Table(indent string, rows [][]string, styles ...Style) {
	widths := columnWidths(rows)
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			cell = Line(cell)
			if cell == "" && widths[i] == 0 {
				continue
			}
			gap := max(widths[i]-utf8.RuneCountInString(cell), 0) + 2
			if i < len(styles) {
				cell = o.Paint(styles[i], cell)
			}
			line.WriteString(cell + strings.Repeat(" ", gap))
		}
		o.Printf("%s%s\n", indent, strings.TrimRight(line.String(), " "))
	}
}

// columnWidths measures every column but a row's last, which nothing follows.
func columnWidths(rows [][]string) map[int]int {
	// One long cell should not push the rest of every row out of sight.
	const widest = 48
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			width := utf8.RuneCountInString(Line(cell))
			if width <= widest && i < len(row)-1 {
				widths[i] = max(widths[i], width)
			}
		}
	}
	return widths
}
