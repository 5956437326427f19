// Package tap writes test results in version 13 of the Test Anything Protocol.
package tap

import (
	"strings"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/diagnostic"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
)

// description returns a name as a test line can hold it. In version 13 a description ends at any #, and there is no
// escape: parsers cut the name at "\#", or keep the backslash, or take "\#todo" as leave to fail. So a # becomes the
// full-width sign, which reads the same.
func description(name string) string {
	return strings.ReplaceAll(term.Line(name), "#", "＃")
}

// Write writes one document. The problem, unless nil, is why the run as a whole failed.
func Write(out *term.Output, results []bindings.TestResult, problem error) {
	out.Printf("TAP version 13\n1..%d\n", len(results))
	for i, r := range results {
		name := description(r.Name)
		switch r.Status {
		case bindings.TestFailed:
			out.Printf("not ok %d - %s\n", i+1, name)
		case bindings.TestPending:
			out.Printf("ok %d - %s # %s\n", i+1, name, strings.TrimSpace("SKIP "+term.Line(r.Reason)))
		default:
			out.Printf("ok %d - %s\n", i+1, name)
		}
		writeDetails(out, r, name != r.Name)
	}
	if problem != nil {
		out.Printf("Bail out! %s\n", term.Line(problem.Error()))
	}
}

// writeDetails writes a test's YAML block, if it has something to say. What Go quotes is a YAML string too.
func writeDetails(out *term.Output, r bindings.TestResult, renamed bool) {
	failed := r.Status == bindings.TestFailed
	if !failed && !renamed {
		return
	}
	out.Printf("  ---\n")
	if renamed {
		out.Printf("  name: %q\n", term.Cut(r.Name))
	}
	if failed {
		var text strings.Builder
		for _, f := range r.Faults {
			text.WriteString(diagnostic.Text(f))
		}
		out.Printf("  file: %q\n  line: %d\n", r.File, r.Line)
		out.Printf("  message: |\n    %s\n", term.Lines(strings.TrimSpace(text.String()), "    "))
	}
	out.Printf("  ...\n")
}
