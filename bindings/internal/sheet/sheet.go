// Package sheet reads a table that a spreadsheet saved as text, however it chose to write it. Where a
// file could mean two things, it says so and does not guess.
//
// A file goes through four stages: its bytes become text, a separator splits that into rows, one of those is
// found to be the header, and then each column is read by itself.
package sheet

import (
	"fmt"
	"slices"
)

// NoHeader is the Options.Header of a file that has only data.
const NoHeader = -1

// Options settles what a file leaves open. The zero value works everything out.
type Options struct {
	// Encoding is a name from the WHATWG's list. A byte-order mark overrules it.
	Encoding string
	// Separator is between the cells, and Decimal is '.' or ','.
	Separator, Decimal rune
	// Header is the number of the row that names the columns, or NoHeader.
	Header int
	// Comment begins the lines that are left out.
	Comment string
	// Types fixes columns, by key, as "string", "number", "boolean" or "any".
	Types map[string]string
}

// Sheet is the rows under a header.
type Sheet struct {
	// Keys has a different one for each column.
	Keys []string
	// Rows hold a float64, a string, a bool or nil for each key.
	Rows [][]any
	// Warnings are what may not have been read as it was meant, in the order of their lines.
	Warnings []*Problem
}

// Problem is what is wrong with a file.
type Problem struct {
	Line          int
	Message, Hint string
}

func (p *Problem) Error() string { return fmt.Sprintf("line %d: %s; %s", p.Line, p.Message, p.Hint) }

// reader is the reading of one file.
type reader struct {
	Options
	warnings []*Problem
}

func (r *reader) warn(line int, message, hint string) {
	r.warnings = append(r.warnings, &Problem{Line: line, Message: message, Hint: hint})
}

// Read reads a file. The error is a *Problem.
func Read(data []byte, o Options) (*Sheet, error) {
	s, problem := (&reader{Options: o}).read(data)
	if problem != nil {
		return nil, problem
	}
	return s, nil
}

// read runs the stages.
func (r *reader) read(data []byte) (*Sheet, *Problem) {
	text, problem := r.decode(data)
	if problem != nil {
		return nil, problem
	}
	g, problem := r.split(text)
	if problem != nil {
		return nil, problem
	}
	header, body, problem := r.divide(g)
	if problem != nil {
		return nil, problem
	}
	columns, problem := r.columns(header, body, g.separator)
	if problem != nil {
		return nil, problem
	}
	r.doubtComments(g, header, body)
	r.doubtRows(body, columns[0])
	r.doubtCells(body, columns, g.separator)

	s, problem := r.fill(columns, len(body), g.separator)
	if problem != nil {
		return nil, problem
	}
	slices.SortStableFunc(r.warnings, func(a, b *Problem) int { return a.Line - b.Line })
	s.Warnings = slices.CompactFunc(r.warnings, func(a, b *Problem) bool { return *a == *b })
	return s, nil
}

// fill returns a sheet of some rows, with the values of each column.
func (r *reader) fill(columns []*column, rows int, separator rune) (*Sheet, *Problem) {
	s := &Sheet{Rows: make([][]any, rows)}
	for i := range s.Rows {
		s.Rows[i] = make([]any, len(columns))
	}
	habits := habitsOf(columns, separator)
	for place, c := range columns {
		s.Keys = append(s.Keys, c.key)
		values, problem := r.values(c, habits)
		if problem != nil {
			return nil, problem
		}
		for i, value := range values {
			s.Rows[c.cells[i].row][place] = value
		}
	}
	return s, nil
}
