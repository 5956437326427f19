package release_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

// A release is a commit whose users have been given the promises.
type release struct {
	version string
	commit  string
	games   []string

	// prepare sets the rest.
	once    sync.Once
	err     error
	tree    string // a folder with the release's files, which tests only read
	overlay string // a flag with which the go command sees those files in the place of today's
	runner  string // the path of the release's binary
}

// prepare unpacks and builds the release, once for all tests.
func (r *release) prepare(t *testing.T) {
	t.Helper()
	lookup := run(root, "git", "cat-file", "-e", r.commit+"^{commit}")
	if lookup.err != nil {
		t.Log(lookup.err)
	}
	testenv.Need(t, lookup.err == nil, "git, and a clone whose history has the commit "+r.commit)
	r.once.Do(func() { r.err = r.build(filepath.Join(scratch, r.version)) })
	must(t, r.err)
}

func (r *release) build(dir string) error {
	r.tree = filepath.Join(dir, "tree")
	err := unpack(r.commit, r.tree)
	if err != nil {
		return err
	}
	overlayFile := filepath.Join(dir, "overlay.json")
	err = writeOverlay(overlayFile, r.tree)
	if err != nil {
		return err
	}
	r.overlay = "-overlay=" + overlayFile
	// If the overlay missed the module, as by another spelling of its path, today's build would be compared with itself.
	probed := run(root, "go", "list", "-find", "-buildvcs=false", r.overlay, "./"+probe)
	if probed.err != nil {
		return probed.err
	}
	built := run(root, "go", "build", "-buildvcs=false", r.overlay, "-o", dir, "./cmd/runner")
	if built.err != nil {
		return built.err
	}
	r.runner, err = exec.LookPath(filepath.Join(dir, "runner"))
	return err
}

func unpack(commit, dir string) error {
	archived := run(root, "git", "archive", "--format=zip", commit)
	if archived.err != nil {
		return archived.err
	}
	files, err := zip.NewReader(bytes.NewReader(archived.stdout), int64(len(archived.stdout)))
	if err != nil {
		return err
	}
	return os.CopyFS(dir, files)
}

// probe is a package that exists only in an overlay.
const probe = "overlaid"

// writeOverlay writes a file for go build -overlay, which hides today's files and puts those of a tree in their place.
//
// The build cache goes by a package's folder. A build within the temporary tree would compile the whole release in
// every run, which takes 40 s of CPU time, and -trimpath would compile every dependency a second time on a new machine.
func writeOverlay(file, tree string) error {
	todays, err := filesUnder(root)
	if err != nil {
		return err
	}
	released, err := filesUnder(tree)
	if err != nil {
		return err
	}
	replace := map[string]string{}
	for _, name := range todays {
		replace[filepath.Join(root, name)] = ""
	}
	for _, name := range released {
		replace[filepath.Join(root, name)] = filepath.Join(tree, name)
	}
	replace[filepath.Join(root, probe, "main.go")] = filepath.Join(tree, "cmd/runner/main.go")
	text, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return err
	}
	return os.WriteFile(file, text, 0o644)
}

// filesUnder returns relative paths with forward slashes. Like the go command, it skips folders such as .git.
func filesUnder(dir string) ([]string, error) {
	var names []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !entry.IsDir():
			names = append(names, name)
		case name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		}
		return nil
	})
	return names, err
}

// path returns where a file or folder of the release is.
func (r *release) path(name string) string {
	return filepath.Join(r.tree, name)
}

// copy copies a folder of the release to the same place under dir.
func (r *release) copy(t *testing.T, name, dir string) {
	t.Helper()
	must(t, os.CopyFS(filepath.Join(dir, name), os.DirFS(r.path(name))))
}
