package cli_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

var pin = flag.Bool("pin", false, "record the arena's hash, after a deliberate change to the rules or the shipped features")

const pinned = "testdata/arena.hash"

// arenaHash plays a minute of the built-in arena.
func arenaHash(t *testing.T, env string, program ...string) string {
	t.Helper()
	command := exec.Command(program[0], append(program[1:], "run", "arena", "--quiet", "--call-time", "0")...)
	command.Dir, command.Env = t.TempDir(), append(os.Environ(), env)
	out, err := command.Output()
	found := regexp.MustCompile(`hash +(\w+)`).FindSubmatch(out)
	if err != nil || found == nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(found[1])
}

// buildFor builds the arena for another processor. That compiles Go's own library again, which is most of what a first
// run of the tests takes, so it builds the smallest program that plays the game, without debugging information.
func buildFor(t *testing.T, env string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds the program again")
	}
	path := filepath.Join(t.TempDir(), "arena")
	command := exec.Command("go", "build", "-buildvcs=false", "-gcflags=all=-dwarf=false", "-ldflags=-w", "-o", path, "./testdata/arena")
	command.Env = append(os.Environ(), env, "CGO_ENABLED=0")
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return path
}

func TestTheArenaHasOneHashOnEveryMachine(t *testing.T) {
	dependOnSources(t)
	if *pin {
		if err := os.WriteFile(pinned, []byte(arenaHash(t, "GODEBUG=", runner)+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(pinned)
	if err != nil {
		t.Fatal(err)
	}
	for name, play := range map[string]func(*testing.T) string{
		"this machine": func(t *testing.T) string { return arenaHash(t, "GODEBUG=", runner) },
		"one core":     func(t *testing.T) string { return arenaHash(t, "GOMAXPROCS=1", runner) },
		"without FMA":  func(t *testing.T) string { return arenaHash(t, "GODEBUG=cpu.fma=off", runner) },
		"amd64 v3": func(t *testing.T) string {
			features, _ := os.ReadFile("/proc/cpuinfo")
			testenv.Need(t, runtime.GOARCH == "amd64" && strings.Contains(string(features), " avx2"), "Linux on a CPU with AVX2")
			return arenaHash(t, "GODEBUG=", buildFor(t, "GOAMD64=v3"))
		},
		"arm64": func(t *testing.T) string {
			qemu, err := exec.LookPath("qemu-aarch64")
			testenv.Need(t, err == nil, "qemu-aarch64, from the package qemu-user")
			return arenaHash(t, "GODEBUG=", qemu, buildFor(t, "GOARCH=arm64"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := play(t); got != strings.TrimSpace(string(want)) {
				const cure = "if the game was meant to change, run go test ./tests/cli -run OneHash -pin"
				t.Errorf("the hash is %s, and the pinned one %s; %s", got, want, cure)
			}
		})
	}
}
