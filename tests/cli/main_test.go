// Package cli_test builds runner and drives it as a user would.
package cli_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

const root = "../.."

// runner is the path of the binary.
var runner string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "runner")
	if err == nil {
		defer os.RemoveAll(dir)
		runner, err = testenv.BuildRunner(root, dir)
	}
	if err != nil {
		panic(err)
	}
	m.Run()
}

// dependOnSources includes the specs and Lua files that the binary reads.
func dependOnSources(t testing.TB) { testenv.DependOnSources(t, root, "tests") }

func TestSpecs(t *testing.T) {
	dependOnSources(t)
	command := exec.Command(runner, "test")
	command.Dir = root
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("runner test: %v\n%s", err, out)
	}
	t.Logf("%s", out)
}

func TestScripts(t *testing.T) {
	dependOnSources(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"runner": runExpecting, "jsonlines": checkJSONLines, "xml": checkXML, "damage": damage,
		},
	})
}

// untimed lifts the time limit of a command that sets none, lest a busy machine reach it before the limit that a test is
// about. runner test sees to that itself.
func untimed(args []string) []string {
	runsScripts := len(args) > 0 && slices.Contains([]string{"run", "play", "serve", "replay", "check", "lua"}, args[0])
	if !runsScripts || slices.Contains(args, "--call-time") {
		return args
	}
	return slices.Insert(slices.Clone(args), 1, "--call-time=0")
}

// runExpecting is "runner [exit=N] ARGS…". It wants that exit status, or else 0, and never a Go trace.
func runExpecting(ts *testscript.TestScript, _ bool, args []string) {
	want, got := 0, 0
	if len(args) > 0 && strings.HasPrefix(args[0], "exit=") {
		var err error
		want, err = strconv.Atoi(strings.TrimPrefix(args[0], "exit="))
		ts.Check(err)
		args = args[1:]
	}
	err := ts.Exec(runner, untimed(args)...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
	for _, sign := range []string{"goroutine ", "internal error", "\x1b"} {
		if strings.Contains(ts.ReadFile("stdout")+ts.ReadFile("stderr"), sign) {
			ts.Fatalf("the output has %q in it", sign)
		}
	}
}

// checkJSONLines is "jsonlines FILE". It wants one JSON object on each line.
func checkJSONLines(ts *testscript.TestScript, _ bool, args []string) {
	for line := range strings.SplitSeq(strings.TrimSuffix(ts.ReadFile(args[0]), "\n"), "\n") {
		if err := json.Unmarshal([]byte(line), &map[string]any{}); err != nil {
			ts.Fatalf("%v in %q", err, line)
		}
	}
}

// checkXML is "xml FILE". It wants a well-formed document.
func checkXML(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(xml.Unmarshal([]byte(ts.ReadFile(args[0])), &struct{}{}))
}
