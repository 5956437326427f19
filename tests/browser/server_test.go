package browser_test

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

// playground is a copy of the features in testdata, and the `runner play` that serves them.
type playground struct {
	t        *testing.T
	features string
	// designerURL has the token, and guestURL does not.
	designerURL, guestURL string
}

var printedURL = regexp.MustCompile(`(https?://127\.0\.0\.1:\d+/)(\?token=[\w-]+)?`)

func newPlayground(t *testing.T) *playground {
	t.Helper()
	needChromium(t)
	testenv.DependOnSources(t, root)
	g := &playground{t: t, features: filepath.Join(t.TempDir(), "features")}
	must(t, os.CopyFS(g.features, os.DirFS("testdata/features")))
	return g
}

// serve runs `runner play` until the test ends, after the pages that visit it have closed.
func (g *playground) serve(args ...string) *playground {
	g.t.Helper()
	return g.host("play", args...)
}

// host is serve with a choice of command.
func (g *playground) host(verb string, args ...string) *playground {
	t := g.t
	t.Helper()
	runner, err := buildRunner()
	must(t, err)
	command := exec.Command(runner, append([]string{verb, "--addr", "127.0.0.1:0"}, args...)...)
	command.Dir = filepath.Dir(g.features)
	var stderr strings.Builder
	command.Stderr = &stderr
	stdout, err := command.StdoutPipe()
	must(t, err)
	must(t, command.Start())
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait() // It reports only the killing.
		if t.Failed() {
			t.Logf("runner's stderr:\n%s", &stderr)
		}
	})

	giveUp := time.AfterFunc(patience, func() { _ = command.Process.Kill() })
	defer giveUp.Stop()
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if found := printedURL.FindStringSubmatch(lines.Text()); found != nil {
			g.designerURL, g.guestURL = found[0], found[1]
			go func() { _, _ = io.Copy(io.Discard, stdout) }()
			return g
		}
	}
	t.Fatalf("runner %s printed no URL", verb)
	return nil
}

// edit replaces some text in a feature's main file, and returns the line it is on.
func (g *playground) edit(feature, old, replacement string) (line int) {
	g.t.Helper()
	path := filepath.Join(g.features, feature, "feature.lua")
	source, err := os.ReadFile(path)
	must(g.t, err)
	before, after, found := strings.Cut(string(source), old)
	if !found {
		g.t.Fatalf("%s does not contain %q", path, old)
	}
	// Renaming keeps the runner from seeing half a file on a slow machine.
	draft := filepath.Join(filepath.Dir(g.features), "draft")
	must(g.t, os.WriteFile(draft, []byte(before+replacement+after), 0o600))
	must(g.t, os.Rename(draft, path))
	return strings.Count(before, "\n") + 1
}
