package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"testing/fstest"
)

func TestAReportGoesToAStdoutThatIsAFile(t *testing.T) {
	if _, err := os.Stat("/dev/stdout"); err != nil {
		t.Skip("this system has no /dev/stdout")
	}
	dependOnSources(t)
	for before, want := range map[string]string{
		"":                  `(?s)\A<\?xml.*</testsuites>\n\z`,
		"an earlier step\n": `(?s)\Aan earlier step\n1 passed\n<\?xml.*</testsuites>\n\z`,
	} {
		dir := t.TempDir()
		files := fstest.MapFS{"tests/a_spec.lua": {Data: []byte(`it("works", function() end)`)}, "build.log": {Data: []byte(before)}}
		if err := os.CopyFS(dir, files); err != nil {
			t.Fatal(err)
		}
		command := exec.Command("sh", "-c", `"$0" test --junit /dev/stdout >> build.log`, runner)
		command.Dir = dir
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		log, err := os.ReadFile(filepath.Join(dir, "build.log"))
		if err != nil || !regexp.MustCompile(want).Match(log) {
			t.Errorf("a log that held %q now holds %q (%v)", before, log, err)
		}
	}
}
