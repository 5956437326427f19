package cli_test

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

// patience only keeps a broken test from hanging.
const patience = time.Minute

// process is a runner that is still going, in a folder of its own.
type process struct {
	t       testing.TB
	dir     string
	command *exec.Cmd
	stdout  io.Closer
	lines   chan string
	stderr  testenv.Transcript
	recent  []string
}

// launch writes files to a new folder, and starts runner there.
func launch(t testing.TB, files map[string]string, args ...string) *process {
	t.Helper()
	return launchIn(t, t.TempDir(), files, args...)
}

func launchIn(t testing.TB, dir string, files map[string]string, args ...string) *process {
	t.Helper()
	dependOnSources(t)
	p := &process{t: t, dir: dir, command: exec.Command(runner, untimed(args)...), lines: make(chan string)}
	for name, text := range files {
		p.write(name, text)
	}
	p.command.Dir, p.command.Stderr = p.dir, &p.stderr
	stdout, err := p.command.StdoutPipe()
	p.must(err)
	p.stdout = stdout
	p.must(p.command.Start())
	go func() {
		defer close(p.lines)
		for scanner := bufio.NewScanner(stdout); scanner.Scan(); {
			p.lines <- scanner.Text()
		}
	}()
	t.Cleanup(func() {
		_ = p.command.Process.Kill()
		for range p.lines {
		}
		_ = p.command.Wait()
		if t.Failed() {
			stderr := p.stderr.String()
			t.Logf("end of stdout:\n%s\nend of stderr:\n%s", strings.Join(p.recent, "\n"), stderr[max(len(stderr)-2000, 0):])
		}
	})
	return p
}

func (p *process) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *process) path(name string) string { return filepath.Join(p.dir, name) }

func (p *process) write(name, text string) {
	p.t.Helper()
	p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
	p.must(os.WriteFile(p.path(name), []byte(text), 0o666))
}

func (p *process) rename(from, to string) {
	p.t.Helper()
	p.must(os.Rename(p.path(from), p.path(to)))
}

// until reads stdout up to a line that is accepted, and reports whether one came before the end.
func (p *process) until(what string, accept func(line string) bool) bool {
	p.t.Helper()
	for deadline := time.After(patience); ; {
		select {
		case line, open := <-p.lines:
			if !open {
				return false
			}
			p.recent = append(p.recent[max(len(p.recent)-20, 0):], line)
			if accept(line) {
				return true
			}
		case <-deadline:
			p.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// expect reads stdout up to a line that contains all the parts.
func (p *process) expect(parts ...string) {
	p.t.Helper()
	what := strings.Join(parts, " and ")
	found := p.until(what, func(line string) bool {
		for _, part := range parts {
			if !strings.Contains(line, part) {
				return false
			}
		}
		return true
	})
	if !found {
		p.t.Fatalf("the output ended without %s", what)
	}
}

// eventually asks until the answer is yes, for what a process does not announce.
func (p *process) eventually(what string, done func() bool) {
	p.t.Helper()
	for began := time.Now(); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > patience {
			p.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// logs waits for some text on stderr.
func (p *process) logs(text string) {
	p.t.Helper()
	p.eventually(text, func() bool { return strings.Contains(p.stderr.String(), text) })
}

// fails waits for the exit status 1, and wants some text on stderr.
func (p *process) fails(says string) {
	p.t.Helper()
	p.until("the end", func(string) bool { return false })
	_ = p.command.Wait()
	if status := p.command.ProcessState.ExitCode(); status != 1 || !strings.Contains(p.stderr.String(), says) {
		p.t.Errorf("exit status %d, want 1 and %q", status, says)
	}
}

// kill ends the process without warning.
func (p *process) kill() {
	p.t.Helper()
	p.must(p.command.Process.Kill())
	p.until("the end", func(string) bool { return false })
	_ = p.command.Wait()
}

// end waits for the exit status 0, and returns the last line of stdout.
func (p *process) end() string {
	p.t.Helper()
	p.until("the end", func(string) bool { return false })
	p.must(p.command.Wait())
	return p.recent[len(p.recent)-1]
}

// stop sends a signal, and is then like end.
func (p *process) stop(signal os.Signal) string {
	p.t.Helper()
	p.must(p.command.Process.Signal(signal))
	return p.end()
}
