package release_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// A script checks dozens of things and stops at the first that fails, so a row corrects only some of its lines. Each
// script runs without its corrected lines, and must pass. For each row it runs again with that row's lines put back,
// and must fail.
func TestScriptsPass(t *testing.T) {
	eachRelease(t, func(t *testing.T, r *release, today string) {
		dir := r.newCLIModule(t)
		testdata := filepath.Join(dir, "tests/cli/testdata")
		rows := r.corrections(script)
		rowOfScript := map[string]string{}
		for i, row := range rows {
			file, _, _ := parseLines(t, row.name)
			original := read(t, r.path("tests/cli/testdata"), file)
			write(t, testdata, file, withoutCorrectedLines(t, file, original, rows, ""))

			name := fmt.Sprint("row", i)
			write(t, testdata, name+".txtar", withoutCorrectedLines(t, file, original, rows, row.name))
			rowOfScript[name] = row.name
		}

		found := results{}
		for _, result := range runGoTests(t, []string{"TEST_RUNNER=" + today}, dir, "-run=^TestScripts$", "./tests/cli") {
			name, isScript := strings.CutPrefix(result.name, "TestScripts/")
			failedLine := failedLinePattern.FindStringSubmatch(result.output)
			switch {
			case !isScript:
				continue
			case rowOfScript[name] != "":
				found.add(rowOfScript[name], result.difference())
			case result.status != "pass" && failedLine != nil:
				found.add(failedLine[1], result.difference())
			default:
				found.add(name+".txtar", result.difference())
			}
		}
		r.judge(t, script, found)
	})
}

var (
	failedLinePattern = regexp.MustCompile(`FAIL: testdata.(\w+\.txtar:\d+):`)
	linesPattern      = regexp.MustCompile(`^(\w+\.txtar):([1-9]\d*)(?:-(\d+))?$`)
)

// parseLines reads the name of a row. A release's files never change, and so neither do the numbers of their lines.
func parseLines(t *testing.T, name string) (file string, first, last int) {
	t.Helper()
	parts := linesPattern.FindStringSubmatch(name)
	if parts == nil {
		t.Fatalf("the row for %q should name lines, as in save.txtar:64 or save.txtar:62-64", name)
	}
	first, _ = strconv.Atoi(parts[2]) // the pattern allows only digits
	last = first
	if parts[3] != "" {
		last, _ = strconv.Atoi(parts[3])
	}
	return parts[1], first, last
}

// withoutCorrectedLines empties the lines of every row but the one to keep. The other lines keep their numbers.
func withoutCorrectedLines(t *testing.T, file, text string, rows []correction, keep string) string {
	t.Helper()
	lines := strings.Split(text, "\n")
	for _, row := range rows {
		rowFile, first, last := parseLines(t, row.name)
		if rowFile != file || row.name == keep {
			continue
		}
		if last < first || last > len(lines) {
			t.Fatalf("the row for %q names lines that the script does not have", row.name)
		}
		clear(lines[first-1 : last])
	}
	return strings.Join(lines, "\n")
}
