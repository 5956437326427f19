package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/lyrebird/lyrebird/bindings"
)

type debugCommand struct{}

func (*debugCommand) Help() string {
	return `An editor starts this, and speaks the Debug Adapter Protocol on its stdin and stdout. Its launch request
gives "command" (test, run, play or replay), "args" and "cwd". runner init writes the settings for VS Code.

Example, as the command of an editor's debug adapter:

  runner debug`
}

func (*debugCommand) Run(in *invocation) error {
	// An editor that has died must not take the process with it before the recording and the save are complete.
	signal.Ignore(syscall.SIGPIPE)
	ctx, release := in.untilSignal()
	defer release()
	return bindings.ServeDebugger(ctx, os.Stdin, in.stdout, prepareLaunch)
}

var debuggable = []string{"test", "run", "play", "replay"}

// prepareLaunch checks what an editor asks for, and moves the process to its folder.
func prepareLaunch(launch bindings.DebugLaunch) (run func(context.Context, io.Writer, io.Writer) int, err error) {
	if !slices.Contains(debuggable, launch.Command) {
		return nil, fmt.Errorf(`the launch has the "command" %q; give one of %s, and its arguments in "args"`,
			launch.Command, strings.Join(debuggable, ", "))
	}
	var line commandLine
	helped := false
	parser := newParser(&line, kong.Writers(io.Discard, io.Discard), kong.Exit(func(int) { helped = true }))
	command, err := parser.Parse(append([]string{launch.Command}, launch.Args...))
	switch {
	case helped:
		return nil, errors.New(`there is nothing to debug in --help or --version; take it out of "args"`)
	case err != nil:
		return nil, fmt.Errorf(`the launch has wrong "args": %s; see %q`, usageMessage(err), helpFor(err))
	case line.Run.Console:
		return nil, errors.New(`--console reads stdin, which the editor has; take it out of "args", and use the editor's debug console`)
	case line.Replay.Against != "" || line.Replay.ToSpec != "":
		return nil, errors.New(`--against and --to-spec play many games, which cannot be debugged; take them out of "args"`)
	}
	if launch.Dir != "" {
		if err := os.Chdir(launch.Dir); err != nil {
			return nil, fmt.Errorf(`cannot work in %s: %w; give "cwd" the folder of the project`, launch.Dir, withoutPath(err))
		}
	}

	return func(ctx context.Context, stdout, stderr io.Writer) int {
		in := newInvocation(ctx, &line.Options, stdout, stderr)
		in.debugger = launch.Debugger
		// What was printed before a stop must be there to read during it.
		in.out.Eager = true
		if in.debugger != nil {
			in.debugger.OnLog(line.Options.newLog(stderr).Script)
			in.log.SkipsScripts = true
		}
		return in.finish(execute(command, in))
	}, nil
}
