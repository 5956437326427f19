package cli

import (
	"github.com/lyrebird/lyrebird/cmd/runner/internal/outfile"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/report/coverage"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/report/junit"
)

// testFile is a report of runner test that goes to a file.
type testFile struct {
	*outfile.Report
	encode func(*testRun) ([]byte, error)
}

// prepareFiles finds out before any test runs whether the reports can be written.
func (c *testCommand) prepareFiles() error {
	junitFile := testFile{
		Report: &outfile.Report{Path: c.JUnit, Magic: junit.Magic, Kind: "report of --junit", MakesFolder: true},
		encode: func(run *testRun) ([]byte, error) { return junit.Encode(run.results) },
	}
	coverageFile := testFile{
		Report: &outfile.Report{Path: c.Coverage, Magic: coverage.Magic, Kind: "report of --coverage", MakesFolder: true},
		encode: func(run *testRun) ([]byte, error) { return coverage.LCOV(run.covered), nil },
	}
	for _, file := range []testFile{junitFile, coverageFile} {
		if file.Path == "" {
			continue
		}
		if err := file.Prepare(); err != nil {
			return cannot("write", file.Path, err)
		}
		c.files = append(c.files, file)
	}
	return nil
}

// writeFiles writes the reports even when nothing ran, so that earlier ones are not taken for this run's.
func (c *testCommand) writeFiles(in *invocation, run *testRun) (written bool) {
	written = true
	for _, file := range c.files {
		text, err := file.encode(run)
		if err == nil {
			err = file.Write(text)
		}
		if err != nil {
			in.log.Error(cannot("write", file.Path, err))
			written = false
		}
	}
	return written
}
