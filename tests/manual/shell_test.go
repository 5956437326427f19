package manual

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-shellwords"
)

// patience is how long a command may take to print what is wanted of it.
const patience = time.Minute

// shell runs the commands of a page.
type shell struct {
	dir              string
	onlyUsage        bool
	last, background *process
}

var shellComment = regexp.MustCompile(`(^|\s)#.*`)

func (s *shell) script(code string, status int) error {
	for line := range strings.Lines(strings.ReplaceAll(code, "\\\n", " ")) {
		line = strings.TrimSpace(shellComment.ReplaceAllString(line, ""))
		parser := shellwords.NewParser()
		words, err := parser.Parse(line)
		if err == nil && parser.Position >= 0 {
			err = errors.New("pipes, redirections and lists are not run; give each command a line")
		}
		if err == nil && len(words) > 0 {
			err = s.command(status, words)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", line, err)
		}
	}
	return nil
}

func (s *shell) command(status int, words []string) error {
	switch {
	case words[0] == "runner":
		return s.runner(status, words[1:]...)
	case words[0] == "cd" && len(words) == 2:
		s.dir = filepath.Join(s.dir, words[1])
		_, err := os.Stat(s.dir)
		return err
	case words[0] == "go" && len(words) == 3 && slices.Contains([]string{"install", "test", "generate"}, words[1]):
		// These are for a clone, and are what runs this test.
		_, err := goList(words[2])
		return err
	}
	return errors.New("the only commands known are runner, cd, and go install, test or generate with one package")
}

func (s *shell) runner(status int, args ...string) error {
	serves := slices.Contains(args, "play") || slices.Contains(args, "serve")
	if serves {
		if i := slices.Index(args, "--addr"); i >= 0 {
			args = slices.Delete(args, i, i+2)
		}
		args = append(args, "--addr", "127.0.0.1:0")
	}
	goesOn := serves || slices.Contains(args, "--watch")
	if goesOn {
		s.stopBackground() // first, since it may hold the file of profiles
	}
	p, err := start(s.dir, args)
	if err != nil {
		return err
	}
	s.last = p
	var started <-chan struct{}
	if goesOn {
		s.background, started = p, p.stdout.spoke
	}
	select {
	case <-started:
		return nil
	case <-time.After(patience):
		p.kill()
		return fmt.Errorf("it took over %v:\n%s", patience, p.output())
	case <-p.ended:
	}
	if got := p.command.ProcessState.ExitCode(); got != status && (got != 1 || !s.onlyUsage) {
		return fmt.Errorf("runner %s: exit status %d, want %d:\n%s", args[0], got, status, p.output())
	}
	return nil
}

func (s *shell) stopBackground() {
	if s.background != nil {
		s.background.kill()
	}
}
