// Package embed_test builds the manual's Go program as a module of its own, as an embedder would.
package embed_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

const module = "github.com/lyrebird/lyrebird"

func TestTheManualsProgramRunsInAnotherModule(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	root, err := filepath.Abs("../..")
	must(err)
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(root, name))
		must(err)
		return string(data)
	}
	testenv.DependOnSources(t, root)
	blocks := regexp.MustCompile("(?s)```(?:go|lua)\n(.*?)```").FindAllStringSubmatch(read("docs/embedding.md"), -1)
	if len(blocks) != 4 {
		t.Fatalf("the page has %d blocks of Go and Lua, and this test knows 4", len(blocks))
	}
	imports := "package main\n"
	for _, name := range []string{"bindings", "runtime", "runtime/def", "runtime/geom", "runtime/plain"} {
		imports += `import "` + module + "/" + name + "\"\n"
	}

	// The requirements are copied, so that no network is needed to work them out.
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":                  strings.Replace(read("go.mod"), module, "example.org/game", 1) + "require " + module + " v0.0.0\n",
		"go.sum":                  read("go.sum"),
		"main.go":                 strings.Replace(blocks[0][1], "BuiltIn:", "Native: []bindings.Native{Weather}, BuiltIn:", 1),
		"weather.go":              imports + blocks[2][1],
		"mods/clouds/feature.lua": blocks[3][1],
		"room/main.go":            blocks[1][1],
	} {
		must(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	var out []byte
	for _, args := range [][]string{
		{"mod", "edit", "-replace", module + "=" + root},
		{"run", "-buildvcs=false", "."},
		{"run", "-buildvcs=false", "./room"},
	} {
		command := exec.Command("go", args...)
		command.Dir = dir
		command.Env = append(os.Environ(), "GOWORK=off")
		printed, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("go %s: %v\n%s", args[0], err, printed)
		}
		out = append(out, printed...)
	}
	for _, want := range []string{`join entity \d+  Ada`, `"feature":"clouds".*"message":"raining: true"`, `"type":"snapshot"`} {
		if !regexp.MustCompile(want).Match(out) {
			t.Errorf("the output lacks %s", want)
		}
	}
	_, err = os.Stat(filepath.Join(dir, "arena.lysave"))
	must(err)
}
