// Package junit writes test results in the XML that CI services read.
package junit

import (
	"encoding/xml"
	"fmt"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/diagnostic"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/report/timeline"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
)

// Magic is how the report of every release begins.
const Magic = xml.Header + `<testsuites tests="`

// totals are the counts of a suite, or of the whole report. Errors stays 0, as every fault counts as a failure.
type totals struct {
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Skipped  int     `xml:"skipped,attr"`
	Time     seconds `xml:"time,attr"`
}

type report struct {
	XMLName xml.Name `xml:"testsuites"`
	totals
	Suites []*suite `xml:"testsuite"`
}

type suite struct {
	Name string `xml:"name,attr"`
	totals
	Cases []testCase `xml:"testcase"`
}

type testCase struct {
	Name    string  `xml:"name,attr"`
	Class   string  `xml:"classname,attr"`
	File    string  `xml:"file,attr"`
	Line    int     `xml:"line,attr,omitempty"`
	Time    seconds `xml:"time,attr"`
	Failure *note   `xml:"failure"`
	Skipped *note   `xml:"skipped"`
}

// note says why a test failed or was skipped.
type note struct {
	Message string `xml:"message,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// seconds is written without an exponent, which the format does not allow.
type seconds time.Duration

func (s seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", time.Duration(s).Seconds()), nil
}

// Encode returns a document with one suite for each spec file. What XML cannot hold becomes U+FFFD.
func Encode(results []bindings.TestResult) ([]byte, error) {
	var all report
	suites := map[string]*suite{}
	for _, r := range results {
		s := suites[r.File]
		if s == nil {
			s = &suite{Name: r.File}
			suites[r.File] = s
			all.Suites = append(all.Suites, s)
		}
		c := newCase(r)
		s.Cases = append(s.Cases, c)
		s.add(c)
		all.add(c)
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, text), err
}

func newCase(r bindings.TestResult) testCase {
	c := testCase{Name: r.Name, Class: r.File, File: r.File, Line: r.Line, Time: seconds(r.Took)}
	switch r.Status {
	case bindings.TestPending:
		c.Skipped = &note{Message: r.Reason}
	case bindings.TestFailed:
		c.Failure = failureOf(r)
	}
	return c
}

// failureOf has the first line of the first fault as its message, and every fault and the last events as its text.
func failureOf(r bindings.TestResult) *note {
	failure := &note{}
	for _, f := range r.Faults {
		if failure.Message == "" {
			failure.Message, _, _ = strings.Cut(f.Message, "\n")
		}
		failure.Text += diagnostic.Text(f)
	}
	if len(r.Events) > 0 {
		var events strings.Builder
		out := term.New(&events)
		timeline.Recount(out, r.Events)
		out.Flush()
		failure.Text += "  last events:\n" + events.String()
	}
	return failure
}

func (t *totals) add(c testCase) {
	t.Tests++
	t.Time += c.Time
	if c.Failure != nil {
		t.Failures++
	}
	if c.Skipped != nil {
		t.Skipped++
	}
}
