package sheet

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/syntax"
)

// column is the cells under one key that are not empty.
type column struct {
	key string
	// kind is what Options.Types has for it.
	kind      string
	isUnnamed bool
	cells     []cell
}

// cell is one that is not empty.
type cell struct {
	text string
	// row is its index in the sheet's rows.
	row, line int
	spelling
}

// keysOf returns a key for each cell of a header: its text in lower case, or else column_N, with _2, _3 and so on for repeats.
func keysOf(header row) []string {
	keys := make([]string, len(header.cells))
	// A made-up key must not take one that a later column has by right.
	owners := map[string]int{}
	for place, name := range slices.Backward(header.cells) {
		keys[place] = strings.ToLower(name)
		owners[keys[place]] = place
	}
	repeats := map[string]int{}
	for place, key := range keys {
		if key != "" && owners[key] == place {
			continue
		}
		if key == "" {
			key = "column_" + strconv.Itoa(place+1)
		}
		keys[place] = key
		for _, taken := owners[key]; taken; _, taken = owners[keys[place]] {
			repeats[key]++
			keys[place] = key + "_" + strconv.Itoa(repeats[key]+1)
		}
		owners[keys[place]] = place
	}
	return keys
}

// columns sorts the cells of some rows under a header's keys.
func (r *reader) columns(header row, body []row, separator rune) ([]*column, *Problem) {
	keys := keysOf(header)
	for _, key := range slices.Sorted(maps.Keys(r.Types)) {
		if !slices.Contains(keys, key) {
			return nil, &Problem{
				Line:    header.line,
				Message: fmt.Sprintf("there is no column %q", key),
				Hint:    "the columns are " + strings.Join(keys, ", "),
			}
		}
	}
	columns := make([]*column, len(keys))
	for place, key := range keys {
		columns[place] = &column{key: key, kind: r.Types[key], isUnnamed: header.cells[place] == ""}
	}

	for i, data := range body {
		// In a row that is too long, a cell with no name over it has most likely been pushed there by a separator.
		isTooLong := len(data.cells) > len(keys)
		for place, text := range data.cells {
			if text == "" {
				continue
			}
			if isTooLong && header.cell(place) == "" {
				return nil, withoutHeader(&data, text, separator)
			}
			c := columns[place]
			c.cells = append(c.cells, cell{text: text, row: i, line: data.line, spelling: spell(text)})
		}
	}
	return columns, nil
}

// withoutHeader returns the problem of a cell that has no name over it.
func withoutHeader(data *row, text string, separator rune) *Problem {
	hint := fmt.Sprintf("name the column, or put quotes around a cell that contains %q", separator)
	if data.commentMark() != "" {
		hint = fmt.Sprintf("pass { comment = %q } to leave out such lines", data.commentMark())
	}
	return &Problem{Line: data.line, Message: fmt.Sprintf("the cell %q is in a column that has no header", text), Hint: hint}
}

// values returns a value for each of a column's cells.
func (r *reader) values(c *column, h habits) ([]any, *Problem) {
	switch c.kind {
	case "string":
		return c.texts(), nil
	case "boolean":
		return c.booleans()
	case "":
		r.doubtBooleans(c)
	}
	return r.numbers(c, h)
}

func (c *column) texts() []any {
	values := make([]any, len(c.cells))
	for i, cell := range c.cells {
		values[i] = cell.text
	}
	return values
}

// problem describes one of the column's cells.
func (c *column) problem(at *cell, message, hint string) *Problem {
	return &Problem{Line: at.line, Message: fmt.Sprintf("in the column %q, %q %s", c.key, at.text, message), Hint: hint}
}

// typeOption spells the option that gives the column a type.
func (c *column) typeOption(kind string) string {
	key := c.key
	if !syntax.IsName(key) {
		key = fmt.Sprintf("[%q]", key)
	}
	return fmt.Sprintf("{ types = { %s = %q } }", key, kind)
}
