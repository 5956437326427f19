package cluster_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"
	"github.com/nats-io/nats.go"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/cluster"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

// The seed decides whether a run has a fault, so that the output has a path in it.
const dice = `
define.experience("dice", {
  args = { sides = 6, endless = false },
  actions = {
    action.run(function()
      while world.args.endless do wait(1) end
      for _ = 1, 100000 do end
      local roll = math.random(world.args.sides)
      world:record("roll", roll / 7)
      world:finish()
      assert(roll > 1, "snake eye")
    end),
  },
})
return { version = "1.0.0" }
`

// process is a runner, and what it has written.
type process struct {
	t              *testing.T
	command        *exec.Cmd
	stdout, stderr testenv.Transcript
}

// lab has the binary, and a project whose features no worker can see.
type lab struct{ runner, project string }

func (l lab) start(t *testing.T, dir string, args ...string) *process {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 2*patience)
	p := &process{t: t, command: exec.CommandContext(ctx, l.runner, args...)}
	p.command.Dir = dir
	p.command.Stdout = &p.stdout
	p.command.Stderr = &p.stderr
	p.command.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "NATS_") })
	must(t, p.command.Start())
	t.Cleanup(func() {
		cancel()
		p.wait()
		if t.Failed() {
			t.Logf("runner %s:\n%s", strings.Join(args, " "), &p.stderr)
		}
	})
	return p
}

func (l lab) sweep(t *testing.T, args ...string) *process {
	return l.start(t, l.project, append([]string{"sweep", "dice"}, args...)...)
}

func (l lab) worker(b *broker) *process {
	return l.start(b.t, b.t.TempDir(), "worker", "--nats", b.address(), "--jobs", "1")
}

func (p *process) wait() (status int) {
	_ = p.command.Wait() // the status tells
	return p.command.ProcessState.ExitCode()
}

func (p *process) wantFailure(parts ...string) {
	p.t.Helper()
	status := p.wait()
	for _, part := range parts {
		if status != 1 || !strings.Contains(p.stderr.String(), part) {
			p.t.Fatalf("exit status %d, want 1 and %q", status, part)
		}
	}
}

// busyWorker starts a worker, and returns once that has told a sweep that it has a job. No other may be at work.
func (l lab) busyWorker(b *broker) *process {
	conn, err := nats.Connect(b.address())
	must(b.t, err)
	defer conn.Close()
	reports, err := conn.SubscribeSync("lyrebird.*.reports")
	must(b.t, err)
	must(b.t, conn.Flush())
	decoder, err := cbor.DecOptions{FieldNameByteString: cbor.FieldNameByteStringAllowed}.DecMode()
	must(b.t, err)
	worker := l.worker(b)
	for report := (struct{ Playing []int }{}); len(report.Playing) == 0; {
		message, err := reports.NextMsg(patience)
		must(b.t, err)
		must(b.t, decoder.Unmarshal(message.Data, &report))
	}
	return worker
}

func (p *process) kill() {
	must(p.t, p.command.Process.Kill())
	p.wait()
}

func TestProcesses(t *testing.T) {
	t.Parallel()
	const root = "../../../.."
	testenv.DependOnSources(t, root)
	runner, err := testenv.BuildRunner(root, t.TempDir())
	must(t, err)
	l := lab{runner, t.TempDir()}
	must(t, os.MkdirAll(filepath.Join(l.project, "features", "dice"), 0o777))
	must(t, os.WriteFile(filepath.Join(l.project, "features", "dice", "feature.lua"), []byte(dice), 0o666))
	endless := []string{"--runs", "1", "--arg", "endless=true", "--for", "10000h"}

	t.Run("a job that outlives its workers ends the sweep", func(t *testing.T) {
		t.Parallel()
		b := newBroker(t)
		sweep := l.sweep(t, append(endless, "--nats", b.address())...)
		for range 3 {
			l.busyWorker(b).kill()
		}
		sweep.wantFailure("3 workers were lost while they played seed 1")
		b.wantEmpty()
	})

	t.Run("the output is that of a local sweep", func(t *testing.T) {
		t.Parallel()
		args := []string{"--runs", "60", "--vary", "arg.sides=6,20", "--json"}
		local := l.sweep(t, args...)
		status, want := local.wait(), local.stdout.String()
		if !strings.Contains(want, "feature.lua") || !strings.Contains(want, "roll") {
			t.Fatalf("the local sweep has no fault or no metric:\n%s", want)
		}
		b := newBroker(t)
		args = append(args, "--nats", b.address())
		compare := func(when string, p *process) {
			if got := p.wait(); got != status || p.stdout.String() != want {
				t.Fatalf("%s, got the status %d and\n%s\nwant %d and\n%s", when, got, &p.stdout, status, want)
			}
			b.wantEmpty()
		}

		sweep := l.sweep(t, args...)
		l.busyWorker(b).kill()
		workers := []*process{l.worker(b), l.worker(b), l.worker(b)}
		compare("with a worker killed", sweep)
		compare("with three workers", l.sweep(t, args...))
		for _, worker := range workers {
			worker.kill()
		}

		sweep = l.sweep(t, args...)
		l.busyWorker(b)
		b.restart(true)
		compare("with a restart", sweep)
	})

	t.Run("a build that gives only its release is another build", func(t *testing.T) {
		t.Parallel()
		b := newBroker(t)
		dismiss := hire(t, b, runtime.Version, func(context.Context, cluster.Task) { t.Error("it took a job") })
		sweep := l.sweep(t, "--runs", "1", "--nats", b.address())
		refusal := fmt.Sprintf("the worker has version %s and the sweep %[1]s (", runtime.Version)
		eventually(t, refusal, func() bool { return strings.Contains(sweep.stderr.String(), refusal) })
		sweep.kill()
		dismiss()

		l.worker(b)
		said := firstSaid(t, b.server(), runtime.Version, "cannot play")
		wantError(t, said, "the worker has version "+runtime.Version+" (", "the sweep "+runtime.Version+"; copy one runner to both")
	})

	t.Run("limits and interrupts", func(t *testing.T) {
		t.Parallel()
		b := newBroker(t)
		sweep := l.sweep(t, append(endless, "--nats", b.address())...)
		worker := l.busyWorker(b)
		greedy := l.sweep(t, "--runs", "1", "--budget", "3e6", "--nats", b.address())
		eventually(t, "the refusal", func() bool { return strings.Contains(greedy.stderr.String(), "allow --budget 3000000") })
		for _, p := range []*process{worker, greedy, sweep} {
			if err := p.command.Process.Signal(os.Interrupt); err != nil {
				t.Skipf("this system cannot interrupt a process: %v", err)
			}
			p.wait()
		}
		if status := worker.wait(); status != 0 {
			t.Errorf("the worker's exit status is %d", status)
		}
		b.wantEmpty()
	})
}
