package release_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// results says by name how each result differs from the release's. One that is the same has a nil error.
type results map[string]error

// add keeps every difference, since several seeds or tests may share a name.
func (found results) add(name string, difference error) {
	found[name] = errors.Join(found[name], difference)
}

// corrections returns the release's rows of one kind.
func (r *release) corrections(of kind) []correction {
	var rows []correction
	for _, row := range corrected {
		if row.version == r.version && row.kind == of {
			rows = append(rows, row)
		}
	}
	return rows
}

func (r *release) isCorrected(of kind, name string) bool {
	return hasRow(r.corrections(of), name)
}

func hasRow(rows []correction, name string) bool {
	return slices.ContainsFunc(rows, func(row correction) bool { return row.name == name })
}

// judge fails the test unless the results that differ are exactly those of the table. It needs all the results of
// a kind at once, to find the rows that name none of them.
func (r *release) judge(t *testing.T, of kind, found results) {
	t.Helper()
	t.Logf("compared %d results of the kind %s", len(found), of)
	for _, complaint := range complaints(of, found, r.corrections(of)) {
		t.Error(complaint)
	}
}

func complaints(of kind, found results, rows []correction) []string {
	var all []string
	if len(found) == 0 {
		all = append(all, "nothing was compared")
	}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		if found[name] != nil && !hasRow(rows, name) {
			all = append(all, fmt.Sprintf("%s differs from the release: %v\n"+
				"If the release was wrong, add a row to corrected_test.go: {VERSION, %s, %q, \"REASON\"},", name, found[name], of, name))
		}
	}
	for _, row := range rows {
		difference, compared := found[row.name]
		if !compared {
			all = append(all, fmt.Sprintf("the row for %q in corrected_test.go names no %s that was compared", row.name, of))
		} else if difference == nil {
			all = append(all, fmt.Sprintf("%q is as it was in the release, so remove its row from corrected_test.go", row.name))
		}
	}
	return all
}

func TestEachRowHasAReleaseAndAReason(t *testing.T) {
	for _, row := range corrected {
		if !slices.ContainsFunc(releases, func(r *release) bool { return r.version == row.version }) {
			t.Errorf("the row for %q names the unknown release %q", row.name, row.version)
		}
		if !slices.Contains([]kind{spec, builtInSpec, script, goTest, game, stored, program}, row.kind) {
			t.Errorf("the row for %q has the unknown kind %q", row.name, row.kind)
		}
		if row.reason == "" || row.reason == "REASON" {
			t.Errorf("the row for %q gives no reason", row.name)
		}
	}
}

func TestARowExcusesOnlyItsOwnDifference(t *testing.T) {
	differs := errors.New("another hash")
	rows := []correction{{name: "hunt"}}
	for _, c := range []struct {
		found results
		want  string
	}{
		{results{"hunt": differs, "raid": nil}, ""},
		{results{"hunt": differs, "raid": differs}, "raid differs"},
		{results{"hunt": nil}, "remove its row"},
		{results{"raid": nil}, "names no game"},
		{results{}, "nothing was compared"},
	} {
		got := strings.Join(complaints(game, c.found, rows), "\n")
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("of %v, want %q and got %q", c.found, c.want, got)
		}
	}
}
