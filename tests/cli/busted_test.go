package cli_test

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

// Busted vouches for the idioms: what they expect of runner test is what the real thing does.
func TestIdiomsPassUnderBustedToo(t *testing.T) {
	busted, err := exec.LookPath("busted")
	testenv.Need(t, err == nil, "busted")
	dependOnSources(t)
	const idioms = "tests/specs/busted_idioms_spec.lua"

	command := exec.Command(busted, "--output", "plainTerminal", idioms)
	command.Dir = root
	theirs, err := command.CombinedOutput()
	passed := regexp.MustCompile(`(\d+) successes / 0 failures / 0 errors / 0 pending`).FindSubmatch(theirs)
	if err != nil || passed == nil {
		t.Fatalf("busted: %v\n%s", err, theirs)
	}

	ours, status := outcome(t, root, "test", idioms)
	if status != 0 || !strings.Contains(ours, fmt.Sprintf("\n%s passed\n", passed[1])) {
		t.Errorf("busted passes %s tests, and runner test says:\n%s", passed[1], ours)
	}
}
