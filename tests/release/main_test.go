// Package release_test holds today's build to the two promises of every release: a program that was written against
// the release keeps working, and what users stored with it opens whole.
//
// Each test takes the release's own files from git, so no edit of today's specs or samples can hide a break.
// The results that differ on purpose are in corrected_test.go.
package release_test

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

const v010 = "0.1.0"

// releases has a row for each release, and never loses one.
var releases = []*release{
	{version: v010, commit: "4e5e51b728883fd5d0ea802f67460f85a93551cc", games: []string{"arena", "raid", "hunt", "homestead"}},
}

var (
	root    string // the absolute path of today's module
	scratch string // a folder that lasts until the last test has ended
)

func TestMain(m *testing.M) {
	var err error
	root, err = filepath.Abs("../..")
	if err != nil {
		panic(err)
	}
	scratch, err = os.MkdirTemp("", "release")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

var buildToday = sync.OnceValues(func() (string, error) { return testenv.BuildRunner(root, scratch) })

// eachRelease runs a check on every release, with the path of today's runner.
func eachRelease(t *testing.T, check func(t *testing.T, r *release, today string)) {
	t.Parallel()
	testenv.DependOnSources(t, root)
	// Only the go command reads go.mod, so the test cache would not notice a new version of a dependency.
	read(t, root, "go.mod")
	for _, r := range releases {
		t.Run(r.version, func(t *testing.T) {
			r.prepare(t)
			today, err := buildToday()
			must(t, err)
			check(t, r, today)
		})
	}
}
