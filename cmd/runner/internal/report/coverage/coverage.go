// Package coverage writes line coverage, as LCOV and as a table.
package coverage

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
)

// Magic is how a tracefile begins, unless it is empty.
const Magic = "TN:"

// LCOV returns a tracefile with a record for each file.
func LCOV(files []bindings.FileCoverage) (text []byte) {
	for _, f := range files {
		text = fmt.Appendf(text, "TN:\nSF:%s\n", term.Line(filepath.ToSlash(f.File)))
		for _, line := range slices.Sorted(maps.Keys(f.Hits)) {
			text = fmt.Appendf(text, "DA:%d,%d\n", line, f.Hits[line])
		}
		text = fmt.Appendf(text, "LF:%d\nLH:%d\nend_of_record\n", len(f.Hits), len(f.Hits)-len(Missed(f)))
	}
	return text
}

// Missed returns the lines that could have run and did not, in order.
func Missed(f bindings.FileCoverage) []int {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.Hits)), func(line int) bool { return f.Hits[line] > 0 })
}

// Table writes a row for each file, and the total.
func Table(out *term.Output, files []bindings.FileCoverage) {
	if len(files) == 0 {
		out.Printf("no coverage: no feature on disk is under test\n")
		return
	}
	rows := [][]string{{"file", "lines", "covered", "missed"}}
	var hit, all int
	for _, f := range files {
		covered := len(f.Hits) - len(Missed(f))
		rows = append(rows, row(f.File, covered, len(f.Hits), ranges(f)))
		hit += covered
		all += len(f.Hits)
	}
	rows = append(rows, row("total", hit, all, ""))
	out.Table("", rows, term.Plain, term.Plain, term.Plain, term.Dim)
}

func row(name string, hit, all int, missed string) []string {
	share := "-"
	if all > 0 {
		share = fmt.Sprintf("%.1f%%", float64(hit*1000/all)/10) // rounded down, so 100% means all
	}
	return []string{name, fmt.Sprintf("%d/%d", hit, all), share, missed}
}

// ranges joins the missed lines that have no covered one between them.
func ranges(f bindings.FileCoverage) string {
	var spans []string
	first := 0 // the first line of the span that is still open
	for _, line := range slices.Sorted(maps.Keys(f.Hits)) {
		switch {
		case f.Hits[line] > 0:
			first = 0
		case first == 0:
			first = line
			spans = append(spans, strconv.Itoa(line))
		default:
			spans[len(spans)-1] = fmt.Sprintf("%d-%d", first, line)
		}
	}
	return strings.Join(spans, ", ")
}
