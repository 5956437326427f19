package release_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

const (
	module   = "github.com/lyrebird/lyrebird"
	embedder = "example.org/game"
)

// newModule makes an embedder's module, which gets Lyrebird from this clone. It copies the requirements of a tree, so
// that no network is needed to work them out.
func newModule(t *testing.T, tree string) string {
	t.Helper()
	dir := t.TempDir()
	requirements := strings.Replace(read(t, tree, "go.mod"), module, embedder, 1)
	write(t, dir, "go.mod", fmt.Sprintf("%s\nrequire %s v0.0.0\nreplace %[2]s => %q\n", requirements, module, root))
	write(t, dir, "go.sum", read(t, tree, "go.sum"))
	return dir
}

// newCLIModule puts the release's tests/cli in an embedder's module. Some of those tests read what the runner wrote
// through the Go API, which has to be today's too: the release never promised to read the files of later ones.
func (r *release) newCLIModule(t *testing.T) string {
	t.Helper()
	dir := newModule(t, root)
	// The tests look into the folders of sources too, though they compile none of them.
	for _, name := range []string{"tests", "bindings", "cmd", "features", "runtime", "scripts"} {
		r.copy(t, name, dir)
	}
	sources, err := filepath.Glob(filepath.Join(dir, "tests/cli/*.go"))
	must(t, err)
	for _, source := range sources {
		// Package testenv is not promised, so they keep the release's own.
		folder, name := filepath.Split(source)
		write(t, folder, name, strings.ReplaceAll(read(t, folder, name), module+"/tests/", embedder+"/tests/"))
	}
	return dir
}
