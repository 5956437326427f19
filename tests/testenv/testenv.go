// Package testenv gives tests what lies outside their process: the built runner, other programs, and a seed.
package testenv

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// BuildRunner builds runner into a folder and returns its path, unless TEST_RUNNER names one, such as a build with
// the race detector. Root is the path of the module.
func BuildRunner(root, dir string) (string, error) {
	if given := os.Getenv("TEST_RUNNER"); given != "" {
		return given, nil
	}
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", dir, root+"/cmd/runner").CombinedOutput(); err != nil {
		return "", fmt.Errorf("build runner: %w\n%s", err, out)
	}
	return exec.LookPath(filepath.Join(dir, "runner"))
}

// DependOnSources tells the test cache about the module's sources, and any more of its folders, which only other
// processes read.
func DependOnSources(t testing.TB, root string, more ...string) {
	t.Helper()
	for _, dir := range append([]string{"bindings", "cmd", "features", "runtime", "scripts"}, more...) {
		if err := filepath.WalkDir(filepath.Join(root, dir), func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			t.Fatal(err)
		}
	}
}

// Need skips a test that cannot run here, except in CI, where it must.
func Need(t testing.TB, present bool, what string) {
	t.Helper()
	if !present && os.Getenv("CI") != "" {
		t.Fatal("CI needs ", what)
	} else if !present {
		t.Skip("it needs ", what)
	}
}
