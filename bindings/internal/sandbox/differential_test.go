package sandbox_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/generate"
)

var (
	programs  = flag.Int("programs", 300, "how many generated programs of each kind to compare with lua5.1")
	firstSeed = flag.Uint64("first-seed", 1, "the seed of the first generated program")
)

const endOfProgram = "== end =="

// script runs each program protected, the same way on both interpreters.
func script(sources []string) string {
	var out strings.Builder
	out.WriteString(generate.Prelude)
	for _, source := range sources {
		fmt.Fprintf(&out, "emit(pcall(assert(loadstring([====[%s]====], '=program')), 4, nil, 'v')) print(%q)\n", source, endOfProgram)
	}
	return out.String()
}

func realLua(t testing.TB) string {
	t.Helper()
	path, err := exec.LookPath("lua5.1")
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal("CI needs lua5.1: install the Debian package lua5.1")
	} else if err != nil {
		t.Skip("lua5.1 is not installed, so there is nothing to compare with")
	}
	return path
}

func outputOfRealLua(t testing.TB, source string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, realLua(t), "-")
	command.Stdin = strings.NewReader(source)
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("lua5.1: %v\n%s", err, out[max(len(out)-500, 0):])
	}
	return string(out)
}

func outputOfSandbox(t testing.TB, source string) string {
	t.Helper()
	var out strings.Builder
	run(t, sandbox.New(sandbox.Config{
		Limits: sandbox.Limits{LoadInstructions: 500_000_000, CallTime: -1},
		Print:  func(_ *lua.LState, text, _ string) { out.WriteString(text + "\n") },
	}), source)
	return out.String()
}

// compare reports each program whose output differs, with the first such line.
func compare(t *testing.T, first uint64, sources []string) {
	t.Helper()
	whole := script(sources)
	theirs := strings.Split(strings.NewReplacer("-nan", "nan", "stdin:", "test.lua:").Replace(outputOfRealLua(t, whole)), endOfProgram)
	ours := strings.Split(outputOfSandbox(t, whole), endOfProgram)
	for i, source := range sources {
		got, want := strings.Split(ours[i]+"(end)", "\n"), strings.Split(theirs[i]+"(end)", "\n")
		for n := range min(len(got), len(want)) {
			if got[n] != want[n] {
				t.Errorf("seed %d, output line %d:\nsandbox: %s\nlua5.1:  %s", first+uint64(i), n, got[n], want[n])
				if len(sources) == 1 {
					t.Log(source)
				}
				break
			}
		}
	}
}

// TestAgainstRealLua prints a failing program when run on its seed alone:
// -programs 1 -first-seed N.
func TestAgainstRealLua(t *testing.T) {
	const batch = 50
	generators := map[string]func(uint64) string{
		"language": generate.Program,
		"library":  generate.LibraryCalls,
		"sparse":   generate.SparseTables,
	}
	for name, generator := range generators {
		t.Run(name, func(t *testing.T) {
			for done := 0; done < *programs; done += batch {
				first := *firstSeed + uint64(done)
				sources := make([]string, min(batch, *programs-done))
				for i := range sources {
					sources[i] = generator(first + uint64(i))
				}
				compare(t, first, sources)
			}
		})
	}
}
