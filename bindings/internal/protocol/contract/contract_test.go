package contract

//go:generate go test . -run Generated -update

import (
	"flag"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the generated files")

const root = "../../../../"

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(root + path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestGeneratedFilesAreCurrent(t *testing.T) {
	files := map[string]string{
		"cmd/runner/internal/web/static/protocol.js":     JavaScript(),
		"bindings/internal/protocol/contract/names.list": Names(),
	}
	for path, want := range files {
		if *update {
			if err := os.WriteFile(root+path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if read(t, path) != want {
			t.Errorf("%s is stale: run go generate ./bindings/...", path)
		}
	}
}

func TestTheManualHasEveryMessageAndField(t *testing.T) {
	for _, problem := range CheckManual(read(t, "docs/protocol.md"), read(t, "docs/cli.md")) {
		t.Error(problem)
	}
}

func TestAMistakeInTheManualIsFound(t *testing.T) {
	page := read(t, "docs/protocol.md")
	mistakes := []struct{ name, right, wrong, report string }{
		{name: "a message", right: "| `left` |", wrong: "| |", report: "needs a row for `left`"},
		{name: "a request", right: "| `play_on` |", wrong: "| `go_on` |", report: "has `go_on`, which package protocol lacks"},
		{name: "an optional field", right: "`resume`?", wrong: "`resume`", report: "the fields are [name resume credential?]"},
		{name: "a row of fields", right: "| `away` |", wrong: "| |", report: "needs a row for `away`"},
		{name: "a field within a field", right: "`roll`, ", wrong: "", report: "the field `roll`"},
		{name: "a field of a result", right: "`built_in`, ", wrong: "", report: "the field `built_in`"},
		{name: "a value", right: "`asked`, ", wrong: "", report: "the value `asked`"},
		{name: "a code", right: "| `too_fast` |", wrong: "| |", report: "needs a row for `too_fast`"},
	}
	for _, mistake := range mistakes {
		problems := CheckManual(strings.Replace(page, mistake.right, mistake.wrong, 1), read(t, "docs/cli.md"))
		if !strings.Contains(strings.Join(problems, "\n"), mistake.report) {
			t.Errorf("%s: got %q, want a report with %q", mistake.name, problems, mistake.report)
		}
	}
}
