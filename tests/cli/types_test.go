package cli_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/features"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

// Each line that ends in a comment is a mistake, and the comment is what the language server calls it.
const planted = `local owner = world:spawn("a_bare_name")
owner:add_tag("A.Tag.That.Nobody.Declared")
owner:apply("absent:effect", { level = 2 })
world:feature("absent").anything(1)
world:feature("combat").deal_damage(owner, 1)
assert.is_not_equal(1, assert(owner:get("Health"), "a message"))
owner:aply("heal") -- undefined-field
owner:has_tag(7) -- param-type-mismatch
define.ability("slow", { policy = "whenever" }) -- assign-type-mismatch
use_world({ tick_rate = "fast" }) -- assign-type-mismatch
print(os.time(), package.loaded.x, debug.traceback(), require("x"), io.stdout:write("x"))
print(os.date()) -- undefined-field
print(io.open("x")) -- undefined-field
print(debug.sethook()) -- undefined-field
descrbe("a thing", function() end) -- undefined-global
`

func TestTheLanguageServerFindsOnlyRealMistakes(t *testing.T) {
	server, err := exec.LookPath("lua-language-server")
	testenv.Need(t, err == nil, "lua-language-server")
	dependOnSources(t)
	dir, scratch := t.TempDir(), t.TempDir()
	run := func(args ...string) {
		command := exec.Command(runner, args...)
		command.Dir = dir
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("runner %s: %v\n%s", args, err, out)
		}
	}
	run("init")
	run("new", "fire-ball")
	shipped, _ := fs.Glob(features.FS, "*/feature.lua")
	for _, entry := range shipped {
		if err := os.CopyFS(filepath.Join(dir, "features", path.Dir(entry)), must(fs.Sub(features.FS, path.Dir(entry)))); err != nil {
			t.Fatal(err)
		}
	}
	run("types")
	if err := os.WriteFile(filepath.Join(dir, "planted.lua"), []byte(planted), 0o666); err != nil {
		t.Fatal(err)
	}

	// Finding mistakes makes it fail, so its report is the verdict.
	report := filepath.Join(scratch, "check.json")
	out, _ := exec.Command(server, "--check", dir, "--checklevel", "Warning", "--check_format", "json", "--check_out_path", report,
		"--logpath", scratch, "--metapath", filepath.Join(scratch, "meta")).CombinedOutput()
	var found map[string][]struct {
		Code  string
		Range struct{ Start struct{ Line int } }
	}
	if data, err := os.ReadFile(report); err != nil || json.Unmarshal(data, &found) != nil {
		t.Fatalf("no report: %v\n%s", err, out)
	}
	var got, want []string
	for file, problems := range found {
		// The shipped specs look into values that could be nil, as a test should. Those of a new project do not.
		if id := path.Base(path.Dir(file)); strings.HasSuffix(file, "_spec.lua") && slices.Contains(shipped, id+"/feature.lua") {
			continue
		}
		folder := filepath.Base(dir) + "/"
		name := file[strings.LastIndex(file, folder)+len(folder):]
		for _, p := range problems {
			got = append(got, fmt.Sprintf("%s:%d: %s", name, p.Range.Start.Line+1, p.Code))
		}
	}
	for i, line := range strings.Split(planted, "\n") {
		if _, code, ok := strings.Cut(line, " -- "); ok {
			want = append(want, fmt.Sprintf("planted.lua:%d: %s", i+1, code))
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("it found:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
