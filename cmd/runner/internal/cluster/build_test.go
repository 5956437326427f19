package cluster

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
)

// committed is what Go records of a build in a clone without changes. Pairs of texts replace parts of that.
func committed(changes ...string) string {
	return strings.NewReplacer(changes...).Replace(`path	example.org/runner
mod	example.org	v0.0.0-20260101000000-aaaaaaaaaaaa	
dep	example.org/lua	v1.1.2	h1:lua=
build	GOARCH=amd64
build	GOOS=linux
build	vcs.revision=aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
build	vcs.modified=false
`)
}

func nameOf(t *testing.T, record, goVersion, program string) string {
	t.Helper()
	info, err := debug.ParseBuildInfo(record)
	if err != nil {
		t.Fatal(err)
	}
	info.GoVersion = goVersion
	path := filepath.Join(t.TempDir(), "runner")
	name, err := nameBuild(info, func() (string, error) { return path, os.WriteFile(path, []byte(program), 0o666) })
	if err != nil || len(name) > 40 {
		t.Fatalf("got %q and %v, want a name that the release shows whole", name, err)
	}
	return name
}

func TestOneSourceHasOneNameOnEverySystem(t *testing.T) {
	installed := func(sum string) string { return committed("-aaaaaaaaaaaa\t", "-aaaaaaaaaaaa\t"+sum, "vcs.", "other.") }
	for record, edited := range map[string]string{committed(): committed("=aaaa", "=bbbb"), installed("h1:a="): installed("h1:b=")} {
		name := nameOf(t, record, "go1.26.8", "for Linux")
		ported := strings.NewReplacer("linux", "windows", "amd64", "arm64").Replace(record)
		if other := nameOf(t, ported, "go1.26.8", "for Windows"); other != name {
			t.Errorf("%s is %s on another system", name, other)
		}
		if name == nameOf(t, edited, "go1.26.8", "for Linux") || name == nameOf(t, record, "go1.27.0", "for Linux") {
			t.Errorf("%s is also the name of another source, or of another version of Go", name)
		}
	}
}

func TestABuildOfUnknownSourceIsNamedByItsFile(t *testing.T) {
	for what, record := range map[string]string{
		"modified":                  committed("modified=false", "modified=true"),
		"without Git":               committed("vcs.", "other."),
		"inside another repository": committed("v0.0.0-20260101000000-aaaaaaaaaaaa", "(devel)"),
		"a vendored dependency":     committed("h1:lua=", ""),
		"a replaced dependency":     committed("\th1:lua=", "\n=>\t../lua\t(devel)\t"),
	} {
		name := nameOf(t, record, "go1.26.8", "one")
		if name != nameOf(t, record, "go1.26.8", "one") || name == nameOf(t, record, "go1.26.8", "two") {
			t.Errorf("%s: the name %s does not follow the file", what, name)
		}
	}
}
