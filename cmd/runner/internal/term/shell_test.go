package term

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

func TestAShellReadsACommandAsItsWords(t *testing.T) {
	shell, err := exec.LookPath("sh")
	testenv.Need(t, err == nil, "sh")
	words := []string{
		"", "plain", "火の玉", "my mods", "it's", `"a, b"`, "a$b", "`", `it's "$x"`,
		`a\b`, `a\\b`, `a\`, "a\\\nb", "*", "~", "#", "a;b", "\xff",
	}
	out, err := exec.Command(shell, "-c", Command(append([]string{"printf", "%s|"}, words...)...)).Output()
	if want := strings.Join(words, "|") + "|"; err != nil || string(out) != want {
		t.Errorf("got %q and %v, want %q", out, err, want)
	}
}

func TestAPathOfWindowsGetsDoubleQuotes(t *testing.T) {
	if got, want := Command("runner", "test", `my mods\dash`), `runner test "my mods\dash"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
