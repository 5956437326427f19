package manual

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"
)

// process is a runner, with what it has printed.
type process struct {
	command        *exec.Cmd
	stdout, stderr stream
	ended          chan struct{}
}

func start(dir string, args []string) (*process, error) {
	p := &process{command: exec.Command(runner, args...), ended: make(chan struct{})}
	p.stdout.spoke = make(chan struct{})
	p.command.Dir = dir
	p.command.Stdout = &p.stdout
	p.command.Stderr = &p.stderr
	if err := p.command.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.command.Wait() // the status is in ProcessState
		close(p.ended)
	}()
	return p, nil
}

func (p *process) kill() {
	_ = p.command.Process.Kill() // it may have ended
	<-p.ended
}

func (p *process) output() string { return p.stderr.String() + p.stdout.String() }

// printed waits until the process has printed each of the lines whole. Order counts only within a stream.
func (p *process) printed(lines string) error {
	if p == nil {
		return errors.New("no command was run that could print this")
	}
	deadline := time.Now().Add(patience)
	for line := range strings.Lines(lines) {
		line = strings.TrimSpace(line)
		if line == "" || line == "…" {
			continue
		}
		pattern := regexp.MustCompile(`(?m)^ *` + strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*") + ` *\n`)
		for last := false; !p.stdout.skipPast(pattern) && !p.stderr.skipPast(pattern); {
			if last {
				return fmt.Errorf("the line %q is not in its place in the output:\n%s", line, p.output())
			}
			select {
			case <-p.ended:
				last = true
			case <-time.After(10 * time.Millisecond):
				last = time.Now().After(deadline)
			}
		}
	}
	return nil
}

// stream is one of the outputs of a process.
type stream struct {
	// spoke, if it is not nil, is closed at the first write.
	spoke chan struct{}
	// seen is how much of the text earlier lines have matched.
	seen int

	mutex sync.Mutex
	text  strings.Builder
}

func (s *stream) Write(b []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.spoke != nil && s.text.Len() == 0 && len(b) > 0 {
		close(s.spoke)
	}
	return s.text.Write(b)
}

func (s *stream) String() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return filepath.ToSlash(s.text.String())
}

func (s *stream) skipPast(pattern *regexp.Regexp) bool {
	at := pattern.FindStringIndex(s.String()[s.seen:])
	if at != nil {
		s.seen += at[1]
	}
	return at != nil
}
