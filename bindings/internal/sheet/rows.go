package sheet

import (
	"bufio"
	"encoding/csv"
	"regexp"
	"strings"
	"unicode"
)

// grid is a file split into cells, without its empty rows and its comments.
type grid struct {
	separator rune
	rows      []row
	comments  []row    // with their line and text alone
	problem   *Problem // what stopped the splitting
}

// row is one record of a file, which may take several lines.
type row struct {
	// line is where it starts. number is what a spreadsheet calls it, which is lower if cells above it hold line breaks.
	line, number int
	// cells are trimmed, and filled is how many of them are not empty.
	cells  []string
	filled int
	// text is the row as the file has it.
	text string
	// strayQuote is set if a quote in it is no part of the format, but of a cell.
	strayQuote bool
}

// splitAt splits a text with one separator.
func (r *reader) splitAt(text string, separator rune) *grid {
	g := &grid{separator: separator}
	buffer := bufio.NewReader(nil)
	line := 1
	for number := 1; text != ""; number++ {
		first, rest, _ := strings.Cut(text, "\n")
		isComment := r.isComment(first)
		if isComment {
			g.comments = append(g.comments, row{line: line, text: first})
		}
		if first == "" || isComment {
			text = rest
			line++
			continue
		}

		next := row{line: line, number: number}
		buffer.Reset(strings.NewReader(text))
		next.cells, next.text = readRecord(buffer, text, separator)
		if next.cells == nil {
			next.cells = splitLoosely(first, separator)
			next.text = text[:len(text)-len(rest)]
			next.strayQuote = true
		}
		if next.cells == nil {
			g.problem = &Problem{
				Line:    line,
				Message: "a quote is out of place",
				Hint:    `put quotes around the whole cell, and write a quote within it as ""`,
			}
			break
		}
		text = text[len(next.text):]
		line += strings.Count(next.text, "\n")

		next.trim()
		// A spreadsheet puts quotes around a comment that holds the separator.
		isQuotedComment := next.filled == 1 && r.isComment(next.cells[0])
		if next.filled > 0 && !isQuotedComment {
			g.rows = append(g.rows, next)
		}
	}
	return g
}

func (r *reader) isComment(line string) bool {
	return r.Comment != "" && strings.HasPrefix(strings.TrimLeft(line, " \ufeff"), r.Comment)
}

// readRecord returns the first row of a text, which the buffer holds too, or nil if that breaks the rules of CSV.
func readRecord(buffer *bufio.Reader, text string, separator rune) (cells []string, read string) {
	records := csv.NewReader(buffer)
	records.Comma = separator
	records.TrimLeadingSpace = separator != '\t'
	cells, err := records.Read()
	if err != nil {
		return nil, ""
	}
	return cells, text[:records.InputOffset()]
}

// wellQuoted matches a cell in quotes at the start of a text.
var wellQuoted = regexp.MustCompile(`^ *"((?:[^"]|"")*)" *`)

// splitLoosely splits a line with quotes that are part of a cell, as in 12" blade or "Big" Joe. It returns nil
// for a quote that opens a cell and is not closed. With csv.Reader.LazyQuotes either could swallow the rows below.
func splitLoosely(line string, separator rune) (cells []string) {
	for more := true; more; {
		var cell string
		quoted := wellQuoted.FindStringSubmatch(line)
		if quoted != nil && endsCell(line[len(quoted[0]):], separator) {
			cell = strings.ReplaceAll(quoted[1], `""`, `"`)
			_, line, more = strings.Cut(line[len(quoted[0]):], string(separator))
		} else {
			cell, line, more = strings.Cut(line, string(separator))
			if strings.HasPrefix(strings.TrimSpace(cell), `"`) && strings.Count(cell, `"`)%2 == 1 {
				return nil
			}
		}
		cells = append(cells, cell)
	}
	return cells
}

func endsCell(rest string, separator rune) bool {
	return rest == "" || strings.HasPrefix(rest, string(separator))
}

// trim takes the blanks off the ends of each cell, and counts those that are filled.
func (r *row) trim() {
	for i, cell := range r.cells {
		r.cells[i] = strings.TrimFunc(cell, isBlank)
		if r.cells[i] != "" {
			r.filled++
		}
	}
}

func isBlank(c rune) bool { return unicode.IsSpace(c) || c == '\u200b' || c == '\ufeff' }

// cell returns "" past the row's end.
func (r *row) cell(place int) string {
	if place >= len(r.cells) {
		return ""
	}
	return r.cells[place]
}
