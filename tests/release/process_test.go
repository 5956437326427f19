package release_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// An outcome is what a program printed. If the program failed, err has the command and the end of its output.
type outcome struct {
	stdout, stderr []byte
	err            error
}

func run(dir, program string, args ...string) outcome {
	return runWith(nil, dir, program, args...)
}

// runWith adds some NAME=VALUE to the program's environment.
func runWith(env []string, dir, program string, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Dir = dir
	command.Env = append(command.Environ(), "GOWORK=off")
	command.Env = append(command.Env, env...)
	command.Stdout = &stdout
	command.Stderr = &stderr
	err := command.Run()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s\n%s", command, err, tail(stdout.String()), tail(stderr.String()))
	}
	return outcome{stdout: stdout.Bytes(), stderr: stderr.Bytes(), err: err}
}

// mustRun returns the stdout of a program that has to succeed.
func mustRun(t *testing.T, dir, program string, args ...string) []byte {
	t.Helper()
	ran := run(dir, program, args...)
	must(t, ran.err)
	return ran.stdout
}

// tail keeps a failure short enough to read. The cause is usually at the end.
func tail(text string) string {
	const most = 1500
	text = strings.TrimSpace(text)
	if len(text) > most {
		return "…" + text[len(text)-most:]
	}
	return text
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, dir, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	must(t, err)
	return string(text)
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
}
