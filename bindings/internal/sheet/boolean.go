package sheet

import (
	"slices"
	"strings"
)

// Spreadsheets save a boolean in the language that they are set to, and people type yes and no.
var (
	trueWords  = []string{"true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "истина", "prawda", "sant", "yes", "ja", "oui"}
	falseWords = []string{"false", "falsch", "faux", "falso", "onwaar", "ложь", "fałsz", "falskt", "no", "nein", "non"}
)

// truthOf reads a word as a boolean.
func truthOf(text string) (truth, ok bool) {
	word := strings.ToLower(text)
	truth = slices.Contains(trueWords, word)
	return truth, truth || slices.Contains(falseWords, word)
}

// booleans reads a column whose type is boolean, in which 0 and 1 count too.
func (c *column) booleans() ([]any, *Problem) {
	values := make([]any, len(c.cells))
	for i, cell := range c.cells {
		truth, ok := truthOf(cell.text)
		if !ok && cell.text != "0" && cell.text != "1" {
			return nil, c.problem(&cell, "is not a boolean", "write true or false")
		}
		values[i] = truth || cell.text == "1"
	}
	return values, nil
}

// doubtBooleans warns of a column without a type in which most cells are booleans.
func (r *reader) doubtBooleans(c *column) {
	var example *cell
	count := 0
	for i := range slices.Backward(c.cells) {
		truth, ok := truthOf(c.cells[i].text)
		if !ok {
			continue
		}
		count++
		if example == nil || !truth {
			example = &c.cells[i]
		}
	}
	if 2*count > len(c.cells) {
		r.warnings = append(r.warnings, c.problem(example, "is text, and any text is true in Lua",
			"pass "+c.typeOption("boolean")+`, or "string" to keep the text`))
	}
}
