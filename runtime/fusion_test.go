package runtime_test

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// The compiler fuses a*b+c on arm64, which rounds once where amd64 rounds twice.
func TestNoMultiplyAddIsFused(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles for arm64")
	}
	build := exec.CommandContext(t.Context(), "go", "build",
		"-gcflags=all=-dwarf=false", "-gcflags=./...=-S", "-gcflags=../bindings/metric=-S", "./...", "../bindings/metric")
	build.Env = append(os.Environ(), "GOARCH=arm64", "GOOS=linux")
	listing, err := build.CombinedOutput()
	if err != nil || !strings.Contains(string(listing), "\tFMULD\t") {
		t.Fatalf("no listing of the arithmetic: %v\n%.2000s", err, listing)
	}
	fused := regexp.MustCompile(`\((.+):(\d+)\)\tFN?M(?:ADD|SUB)[DS]\t`)
	for instruction := range strings.Lines(string(listing)) {
		if !strings.Contains(instruction, "\tF") || !fused.MatchString(instruction) {
			continue
		}
		m := fused.FindStringSubmatch(instruction)
		source, err := os.ReadFile(m[1])
		if err != nil {
			t.Fatal(err)
		}
		// math.FMA gives the same result on every CPU.
		if line, _ := strconv.Atoi(m[2]); !strings.Contains(strings.Split(string(source), "\n")[line-1], "math.FMA(") {
			t.Errorf("%s:%d: a multiplication is fused with an addition; wrap the product in float64()", m[1], line)
		}
	}
}
