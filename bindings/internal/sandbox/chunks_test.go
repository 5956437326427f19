package sandbox_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// load compiles source as test.lua, for s.
func load(t testing.TB, s *sandbox.State, source string) *lua.LFunction {
	t.Helper()
	chunk, err := sandbox.Compile("test.lua", []byte(source), sandbox.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return s.Load(chunk)
}

// run runs source in s and fails the test on any error.
func run(t testing.TB, s *sandbox.State, source string) []lua.LValue {
	t.Helper()
	results, err := s.Call(sandbox.LoadBudget, load(t, s, source))
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// fault returns the *sandbox.Error that err must be.
func fault(t testing.TB, err error) *sandbox.Error {
	t.Helper()
	var e *sandbox.Error
	if !errors.As(err, &e) {
		t.Fatalf("got error %v, want a script error", err)
	}
	return e
}

// chunks returns the sources in a folder of tests/lua, by name.
func chunks(t testing.TB, folder string) (names []string, sources map[string]string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("../../../tests/lua", folder, "*.lua"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no chunks in tests/lua/%s: %v", folder, err)
	}
	sources = map[string]string{}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		name := strings.TrimSuffix(filepath.Base(path), ".lua")
		names, sources[name] = append(names, name), string(source)
	}
	return names, sources
}

func TestConformance(t *testing.T) {
	for _, folder := range []string{"conformance", "differences", "semantics"} {
		names, sources := chunks(t, folder)
		for _, name := range names {
			t.Run(name, func(t *testing.T) {
				run(t, sandbox.New(sandbox.Config{Limits: sandbox.Limits{CallTime: -1}}), sources[name])
			})
		}
	}
}

// stoppedBy gives the limit that stops a runaway chunk, by the start of its
// name. The first match counts.
var stoppedBy = []struct{ prefix, limit string }{
	{"cpu-string-compare", sandbox.LimitCallTime},
	{"cpu-", sandbox.LimitBudget},
	{"loop-", sandbox.LimitBudget},
	{"mem-concat-doubling", sandbox.LimitString},
	{"mem-rep", sandbox.LimitString},
	{"mem-table-concat", sandbox.LimitString},
	{"mem-format-width", sandbox.LimitComplexity},
	{"mem-unpack", sandbox.LimitStack},
	{"mem-varargs", sandbox.LimitStack},
	{"mem-", sandbox.LimitMemory},
	{"recurse-", sandbox.LimitStack},
}

func TestRunaway(t *testing.T) {
	names, sources := chunks(t, "runaway")
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			want := stoppedBy[slices.IndexFunc(stoppedBy, func(c struct{ prefix, limit string }) bool {
				return strings.HasPrefix(name, c.prefix)
			})].limit
			limits := sandbox.Limits{CallTime: -1, MemoryBytes: 48 << 20}
			switch want {
			case sandbox.LimitCallTime:
				limits.CallTime, limits.CallInstructions = 50*time.Millisecond, -1
			case sandbox.LimitMemory:
				limits.CallInstructions = 50_000_000
			}
			s := sandbox.New(sandbox.Config{Limits: limits})
			_, err := s.NewTask(load(t, s, sources[name])).Resume()
			e := fault(t, err)
			if e.Limit != want || !strings.Contains(e.Message, "limit") || e.File != "test.lua" || e.Line < 2 {
				t.Errorf("stopped by %q with %q, want %q with a line and the limit's name", e.Limit, e, want)
			}
			run(t, s, "assert(('still'):upper() == 'STILL')")
		})
	}
}

// The chunks state what Lua 5.1 does, so it must pass them too.
func TestChunksPassOnRealLua(t *testing.T) {
	for _, folder := range []string{"conformance", "differences", "semantics"} {
		names, sources := chunks(t, folder)
		for _, name := range names {
			if out := outputOfRealLua(t, sources[name]+"\nprint('passed')"); out != "passed\n" {
				t.Errorf("%s printed %q", name, out)
			}
		}
	}
}
