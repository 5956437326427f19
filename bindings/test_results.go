package bindings

import (
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/spec"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// FileCoverage is the line coverage of one file.
type FileCoverage struct {
	File string
	// Hits holds each line that can run, and how often it did.
	Hits map[int]int64
}

// TestStatus is how a test ended.
type TestStatus uint8

// The ways a test can end.
const (
	TestPassed TestStatus = iota + 1
	TestFailed
	TestPending
	TestListed // not run, under ListTests
)

// String returns "passed", "failed", "pending" or "listed", or "" for an unknown status.
func (s TestStatus) String() string {
	switch s {
	case TestPassed:
		return "passed"
	case TestFailed:
		return "failed"
	case TestPending:
		return "pending"
	case TestListed:
		return "listed"
	}
	return ""
}

// TestResult is the outcome of one test, or of a spec file or a setup that failed.
type TestResult struct {
	Name, File string
	Line       int
	// Tags are the words that follow a # in Name.
	Tags   []string
	Status TestStatus
	// Reason is why a test is pending.
	Reason string
	Faults def.Faults
	// Warnings are those of [Game.Warnings] that its worlds gave, and no earlier result had. They fail no test.
	Warnings def.Faults
	// Events are the last in the world of a failed test. Logs are the spec's own, and after a failure its features' too.
	Events, Logs []event.Event
	Took         time.Duration
}

// newTestResult returns a result in its public form, without its warnings.
func newTestResult(r spec.Result, mode TestMode) TestResult {
	status := TestPassed
	switch {
	case r.Faults != nil:
		status = TestFailed
	case r.Pending:
		status = TestPending
	case mode == ListTests:
		status = TestListed
	}

	return TestResult{
		Name:   r.Name,
		File:   r.At.File,
		Line:   r.At.Line,
		Tags:   spec.Tags(r.Name),
		Status: status,
		Reason: r.Reason,
		Faults: r.Faults,
		Events: r.Events,
		Logs:   r.Logs,
		Took:   r.Took,
	}
}

// seenWarnings holds the text of each warning that an earlier result had.
type seenWarnings map[string]bool

// addNew returns the warnings that have not been seen, and remembers them.
func (seen seenWarnings) addNew(warnings def.Faults) (unseen def.Faults) {
	for _, warning := range warnings {
		text := warning.Error()
		if !seen[text] {
			seen[text] = true
			unseen = append(unseen, warning)
		}
	}
	return unseen
}
