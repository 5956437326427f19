package cli_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/mattn/go-shellwords"
)

type sweepResults struct {
	Partial  bool
	Variants []struct {
		Runs    int
		Metrics map[string]struct {
			Min, Max   float64
			MinCommand string `json:"min_command"`
			MaxCommand string `json:"max_command"`
			Difference struct{ N, Mean float64 }
		}
	}
}

func TestTheExtremesOfASweepReproduce(t *testing.T) {
	dependOnSources(t)
	lastLine := func(into any, args ...string) {
		out, err := exec.Command(runner, append(args, "--json")...).Output()
		out = bytes.TrimSpace(out)
		if err == nil {
			err = json.Unmarshal(out[bytes.LastIndexByte(out, '\n')+1:], into)
		}
		if err != nil {
			t.Fatalf("%v: %v", args, err)
		}
	}
	var results sweepResults
	lastLine(&results, "sweep", "arena", "--runs=6", "--for=20s", "--arg=bots=6", "--vary=ability.dash.cooldown=0.2,9")
	for _, variant := range results.Variants {
		m := variant.Metrics["deaths"]
		for command, want := range map[string]float64{m.MinCommand: m.Min, m.MaxCommand: m.Max} {
			words, err := shellwords.Parse(command)
			if err != nil || m.Min == m.Max {
				t.Fatalf("%+v: %v", m, err)
			}
			var summary struct {
				Metrics map[string]struct{ Sum float64 }
			}
			lastLine(&summary, words[1:]...)
			if summary.Metrics["deaths"].Sum != want {
				t.Errorf("%s: %v, want %v deaths", command, summary.Metrics, want)
			}
		}
	}
}

func TestAnInterruptedSweepGivesItsResults(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send an interrupt")
	}
	dependOnSources(t)
	// The arena has no use for a kill limit in so short a game, so paired runs are alike.
	command := exec.CommandContext(t.Context(), runner,
		"sweep", "arena", "--runs=1000000", "--for=6s", "--vary=arg.kill_limit=50,60", "--jobs=1", "--json")
	var stdout bytes.Buffer
	command.Stdout = &stdout
	pipe, err := command.StderrPipe()
	if err != nil || command.Start() != nil {
		t.Fatal("runner does not start", err)
	}
	stderr := bufio.NewReader(pipe)
	// By the second line of progress, each variant has had a job.
	for range 2 {
		if line, _ := stderr.ReadString('\n'); !strings.Contains(line, "of 2000000 runs played, about") {
			t.Fatalf("no progress: %q", line)
		}
	}
	if err := command.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	rest, _ := io.ReadAll(stderr)
	var results sweepResults
	if command.Wait() == nil || json.Unmarshal(stdout.Bytes(), &results) != nil || !results.Partial {
		t.Fatalf("%s\n%s", &stdout, rest)
	}
	second := results.Variants[1]
	if d := second.Metrics["deaths"].Difference; d.N == 0 || int(d.N) != second.Runs || d.Mean != 0 {
		t.Errorf("%+v", results)
	}
}
