// Package debugger_test has Microsoft's test client for debug adapters drive the real runner. The cases are the .test.mjs files here.
package debugger_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

const root = "../.."

// packages are those of npm that the cases need.
var packages = []string{"@vscode/debugadapter-testsupport", "ws"}

func TestAnEditor(t *testing.T) {
	// .ci/run installs them there.
	installed, err := filepath.Abs(filepath.Join(root, ".tools", "js", "node_modules"))
	if err != nil {
		t.Fatal(err)
	}
	env := append(os.Environ(), "NODE_PATH="+installed+string(filepath.ListSeparator)+os.Getenv("NODE_PATH"))
	probe := exec.Command("node", append([]string{"-e", "process.argv.slice(1).forEach((name) => require.resolve(name))"}, packages...)...)
	probe.Env = env
	testenv.Need(t, probe.Run() == nil, "node, with "+strings.Join(packages, " and ")+" on the NODE_PATH")

	testenv.DependOnSources(t, root, "tests/debugger")
	runner, err := testenv.BuildRunner(root, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	files, err := filepath.Glob("*.test.mjs")
	if err != nil || len(files) == 0 {
		t.Fatal("there are no cases:", err)
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(file, ".test.mjs"), func(t *testing.T) {
			t.Parallel()
			node := exec.Command("node", "--test-reporter=spec", file)
			node.Env = append([]string{"RUNNER=" + runner}, env...)
			if out, err := node.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
		})
	}
}
