package cli

import (
	"fmt"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/diagnostic"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/report/coverage"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/report/github"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/report/timeline"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// testRun is the outcome of one run of the specs.
type testRun struct {
	results []bindings.TestResult
	counts  map[bindings.TestStatus]int
	covered []bindings.FileCoverage
	// shuffle is the seed of the order, or nil if the tests ran as they are written.
	shuffle *uint64
	// problem is why the run fails, other than by a failed test.
	problem error
}

// progressMark returns the character that stands for a test in the line of progress.
func progressMark(status bindings.TestStatus) (term.Style, string) {
	switch status {
	case bindings.TestFailed:
		return term.Red, "F"
	case bindings.TestPending:
		return term.Yellow, "p"
	}
	return term.Green, "."
}

// writeText writes what did not pass, and the count.
func (run *testRun) writeText(out *term.Output) {
	for i, r := range run.results {
		if r.Status == bindings.TestPassed {
			continue
		}
		// One fault in a feature stops every test of it, and is printed once.
		sameFaults := i > 0 && r.Faults.Error() == run.results[i-1].Faults.Error()
		repeated := r.Status == bindings.TestFailed && len(r.Events) == 0 && sameFaults
		writeResult(out, r, repeated)
	}
	total := out.Paint(term.Green, fmt.Sprint(run.counts[bindings.TestPassed], " passed"))
	if n := run.counts[bindings.TestFailed]; n > 0 {
		total += ", " + out.Paint(term.Red, fmt.Sprint(n, " failed"))
	}
	if n := run.counts[bindings.TestPending]; n > 0 {
		total += ", " + out.Paint(term.Yellow, fmt.Sprint(n, " pending"))
	}
	if run.shuffle != nil {
		total += fmt.Sprintf(" (--shuffle=%d)", *run.shuffle)
	}
	out.Printf("%s\n", total)
}

func (run *testRun) writeList(out *term.Output) {
	for _, r := range run.results {
		if r.Status == bindings.TestFailed {
			writeResult(out, r, false)
		} else {
			out.Printf("%s: %s\n", out.Paint(term.Dim, term.Line(place(r.File, r.Line))), term.Line(r.Name))
		}
	}
}

// writeResult writes a test that failed or is pending. If its faults are repeated from the one before, it only says so.
func writeResult(out *term.Output, r bindings.TestResult, repeated bool) {
	verdict := out.Paint(term.Red, "FAIL")
	if r.Status == bindings.TestPending {
		verdict = out.Paint(term.Yellow, "PENDING")
	}
	out.Printf("%s %s  %s\n", verdict, out.Paint(term.Bold, term.Line(r.Name)), out.Paint(term.Dim, term.Line(place(r.File, r.Line))))
	if r.Reason != "" {
		out.Printf("  %s\n", term.Lines(r.Reason, "  "))
	}
	if repeated {
		out.Printf("  for the same reason\n\n")
		return
	}
	for _, f := range r.Faults {
		diagnostic.Write(out, f)
	}
	if len(r.Events) > 0 {
		out.Printf("  last events:\n")
		timeline.Recount(out, r.Events)
	}
	out.Printf("\n")
}

func (run *testRun) writeAnnotations(out *term.Output) {
	github.WriteTests(out, run.results)
	if run.problem != nil {
		github.WriteFaults(out, "runner test", def.Faults{{Message: run.problem.Error()}})
	}
	out.Flush()
}

func (run *testRun) writeJSON(out *term.Output) {
	o := jsonl.Object{
		"passed", run.counts[bindings.TestPassed],
		"failed", run.counts[bindings.TestFailed],
		"pending", run.counts[bindings.TestPending],
		"tests", jsonl.Each(run.results, resultFields),
	}
	if run.shuffle != nil {
		o = append(o, "shuffle", fmt.Sprint(*run.shuffle))
	}
	if run.covered != nil {
		o = append(o, "coverage", jsonl.Each(run.covered, func(f bindings.FileCoverage) jsonl.Object {
			return jsonl.Object{"file", f.File, "lines", len(f.Hits), "missed", append([]int{}, coverage.Missed(f)...)}
		}))
	}
	if run.problem != nil {
		o = append(o, "error", run.problem.Error())
	}
	jsonl.Write(out, o)
}

func resultFields(r bindings.TestResult) jsonl.Object {
	o := jsonl.Object{
		"name", r.Name,
		"file", r.File,
		"line", r.Line,
		"tags", append([]string{}, r.Tags...),
		"status", r.Status.String(),
		"seconds", r.Took.Seconds(),
	}
	if r.Reason != "" {
		o = append(o, "reason", r.Reason)
	}
	if r.Faults != nil {
		o = append(o, "faults", jsonl.Each(r.Faults, diagnostic.Fields))
	}
	return o
}
