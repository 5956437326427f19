package release_test

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// offline is enough for these builds, since those of the runners have filled the module cache.
var offline = []string{"GOPROXY=off"}

func TestGoProgramsCompileAndPrintTheSame(t *testing.T) {
	eachRelease(t, func(t *testing.T, r *release, _ string) {
		found := results{}
		r.runExamples(t, found)

		released := r.buildPrograms(t, r.tree, r.overlay)
		todays := r.buildPrograms(t, root)
		for _, name := range []string{"arena", "embedding"} {
			want := mustRun(t, released, filepath.Join(released, "bin", name))
			got := mustRun(t, todays, filepath.Join(todays, "bin", name))
			found.add(name, firstDifferentLine(withoutWarnings(want), withoutWarnings(got)))
		}
		r.judge(t, program, found)
	})
}

// runExamples runs the Example functions of the public packages, which hold their own output.
func (r *release) runExamples(t *testing.T, found results) {
	t.Helper()
	dir := newModule(t, root)
	files, err := filesUnder(r.tree)
	must(t, err)
	outputs := 0
	for _, name := range files {
		if path.Base(name) == "example_test.go" && !strings.Contains(name, "/internal/") {
			source := read(t, r.tree, name)
			write(t, dir, name, source)
			outputs += strings.Count(source, "// Output:")
		}
	}
	examples := runGoTests(t, offline, dir, "./...")
	if len(examples) != outputs || outputs == 0 {
		t.Errorf("%d examples ran, and the release has %d with an output", len(examples), outputs)
	}
	for _, example := range examples {
		found.add(path.Base(example.pkg)+"."+example.name, example.difference())
	}
}

// buildPrograms returns a module whose folder bin has the release's whole programs, built with a tree's requirements.
func (r *release) buildPrograms(t *testing.T, tree string, flags ...string) string {
	t.Helper()
	dir := newModule(t, tree)
	write(t, dir, "arena/main.go", read(t, r.tree, "tests/cli/testdata/arena/main.go"))
	r.writeEmbeddingProgram(t, dir)

	// Today's bots may play otherwise, so the programs embed the release's features, as the compared games read them.
	r.copy(t, "features", dir)
	for _, name := range []string{"arena/main.go", "embedding/main.go"} {
		write(t, dir, name, strings.Replace(read(t, dir, name), module+"/features", embedder+"/features", 1))
	}

	args := append([]string{"build", "-buildvcs=false", "-o", "bin/"}, flags...)
	must(t, runWith(offline, dir, "go", append(args, "./...")...).err)
	return dir
}

// writeEmbeddingProgram puts the manual's program, its native feature and its mod together, as tests/embed does.
func (r *release) writeEmbeddingProgram(t *testing.T, dir string) {
	t.Helper()
	blocks := regexp.MustCompile("(?s)```(?:go|lua)\n(.*?)```").FindAllStringSubmatch(read(t, r.tree, "docs/embedding.md"), -1)
	if len(blocks) != 3 {
		t.Fatalf("the release's docs/embedding.md has %d blocks of Go and Lua, and this test knows 3", len(blocks))
	}
	main := strings.Replace(blocks[0][1], "BuiltIn:", "Native: []bindings.Native{Weather}, BuiltIn:", 1)
	// The mod tells only the log what the native feature gave it.
	main = strings.Replace(main, "os.Stderr", "os.Stdout", 1)
	header := "package main\n"
	for _, name := range []string{"bindings", "runtime", "runtime/def", "runtime/geom", "runtime/plain"} {
		header += fmt.Sprintf("import %q\n", module+"/"+name)
	}
	write(t, dir, "embedding/main.go", main)
	write(t, dir, "embedding/weather.go", header+blocks[1][1])
	write(t, dir, "mods/clouds/feature.lua", blocks[2][1])
}

// withoutWarnings drops the log's warnings from a program's output. New ones about old content break nothing.
func withoutWarnings(output []byte) string {
	return regexp.MustCompile(`(?m)^\{"level":"warn".*\n`).ReplaceAllString(string(output), "")
}

func firstDifferentLine(released, today string) error {
	want := strings.Split(released, "\n")
	got := strings.Split(today, "\n")
	for i := range min(len(want), len(got)) {
		if want[i] != got[i] {
			return fmt.Errorf("line %d\nreleased: %s\ntoday:    %s", i+1, want[i], got[i])
		}
	}
	if len(want) != len(got) {
		return fmt.Errorf("the release prints %d lines, and today's build %d", len(want), len(got))
	}
	return nil
}
