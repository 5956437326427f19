// Package cli holds the commands of runner, one to a file. A command is a struct whose tags tell the parser, kong, its
// flags and their help. kong calls its Validate method to find a wrong usage, and then its Run method.
//
// Start at [Main], and at commandLine, which lists the commands.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/logbook"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// The exit statuses.
const (
	exitFine  = 0
	exitFault = 1
	exitUsage = 2
)

// errReported fails a command that has already said why.
var errReported = errors.New("failed")

// commandLine is the root of the parser's grammar. The help lists the commands in this order.
type commandLine struct {
	Options options          `embed:""`
	Version kong.VersionFlag `help:"Print the version."`

	Init   initCommand   `cmd:"" help:"Make a project that runs at once."`
	New    newCommand    `cmd:"" help:"Add a feature, or copy a built-in one to change it."`
	Play   playCommand   `cmd:"" help:"Serve the playground: play in a browser, with live reload and designer tools."`
	Serve  serveCommand  `cmd:"" help:"Run a dedicated server for game clients."`
	Run    runCommand    `cmd:"" help:"Play an experience without a display, and tell what happens."`
	Replay replayCommand `cmd:"" help:"Play a recording again, and check that it goes the same way."`
	Test   testCommand   `cmd:"" help:"Run specs."`
	Debug  debugCommand  `cmd:"" help:"Serve an editor's debugger: breakpoints, and steps forward and back."`
	Sweep  sweepCommand  `cmd:"" help:"Play many seeded runs, and give statistics of what they record."`
	Worker workerCommand `cmd:"" help:"Play the runs of sweeps from other machines, through NATS."`
	Check  checkCommand  `cmd:"" help:"Load every feature, and report each fault and warning."`
	List   listCommand   `cmd:"" help:"List the experiences, features and definitions."`
	Show   showCommand   `cmd:"" help:"Show a definition, with the line that set each field."`
	Loot   lootCommand   `cmd:"" help:"Show the odds of a loot table."`
	Types  typesCommand  `cmd:"" help:"Write the types that give an editor completion, with this project's tags and ids."`
	Pack   packCommand   `cmd:"" help:"Check a feature, and make a zip of it that loads from any folder of features."`
	Lua    luaCommand    `cmd:"" help:"Run a file of plain Lua in the sandbox."`
}

// invocation is what every command is given.
type invocation struct {
	*options
	out *term.Output
	log *logbook.Book
	// stdout is behind out, and stderr is where the log goes.
	stdout, stderr io.Writer
	// ctx ends when an editor ends the command, as a signal would. The debugger is nil unless it is an editor's.
	ctx      context.Context
	debugger *bindings.Debugger
}

func newInvocation(ctx context.Context, o *options, stdout, stderr io.Writer) *invocation {
	return &invocation{
		options: o,
		out:     term.New(stdout),
		log:     o.newLog(stderr),
		stdout:  stdout,
		stderr:  stderr,
		ctx:     ctx,
	}
}

const description = `Lyrebird plays, tests and checks games made of Lua features.

Try: runner play

Or start your own: runner init my_game`

func newParser(line *commandLine, options ...kong.Option) *kong.Kong {
	build, _ := debug.ReadBuildInfo()
	return kong.Must(line, append(options,
		kong.Name("runner"),
		kong.Description(description),
		kong.Vars{"version": version(build)},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true}),
	)...)
}

// Main runs a command line, without the program's name, and returns the exit status.
func Main(args []string, stdout, stderr io.Writer) (status int) {
	var line commandLine
	// After --help or --version kong would end the process, unless it is given something else to call.
	helped := false
	parser := newParser(&line, kong.Writers(stdout, stderr), kong.Exit(func(int) { helped = true }))
	if len(args) == 0 {
		parser.Stdout = stderr
		_, _ = parser.Parse([]string{"--help"})
		return exitUsage
	}
	if args[0] == "help" {
		args = append(args[1:], "--help")
	}
	command, err := parser.Parse(args)
	if helped {
		return exitFine
	}
	if err != nil {
		_, _ = fmt.Fprintf(stderr, "runner: %s\nSee %q.\n", term.Line(usageMessage(err)), helpFor(err))
		return exitUsage
	}

	in := newInvocation(context.Background(), &line.Options, stdout, stderr)
	return in.finish(execute(command, in))
}

// helpFor returns the command line that explains a wrong usage.
func helpFor(err error) string {
	wrong, ok := errors.AsType[*kong.ParseError](err)
	if ok && wrong.Context != nil && wrong.Context.Selected() != nil {
		return "runner " + wrong.Context.Selected().Name + " --help"
	}
	return "runner --help"
}

// execute runs a command, and turns a panic into an error, so that a user never sees a Go trace.
func execute(command *kong.Context, in *invocation) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v; this is a bug in runner, "+
				"so please report it with the command and the features that led to it", cause)
		}
	}()
	return command.Run(in)
}

// finish flushes the output, logs a command's error unless it has been reported, and returns the exit status.
func (in *invocation) finish(err error) (status int) {
	in.out.Flush()
	writeErr := in.out.Err()
	if err == nil && writeErr != nil && !isBrokenPipe(writeErr) {
		err = fmt.Errorf("cannot write the output: %w", writeErr)
	}
	if err == nil {
		return exitFine
	}
	if !errors.Is(err, errReported) {
		in.log.Error(err)
	}
	return exitFault
}

// logFaults logs faults and warnings, and returns errReported unless all are warnings.
func (in *invocation) logFaults(faults def.Faults) error {
	in.log.Faults(faults...)
	if faults.Failed() {
		return errReported
	}
	return nil
}

// cannot words the failure to do something to a file, naming the file once.
func cannot(verb, path string, err error) error {
	return fmt.Errorf("cannot %s %s: %w", verb, path, withoutPath(err))
}

// withoutPath returns the cause of a file system's error, for a message that names the file itself.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// isBrokenPipe reports whether a write failed because the reader of a pipe has closed it, as head does.
func isBrokenPipe(err error) bool {
	if errors.Is(err, syscall.EPIPE) {
		return true
	}
	const (
		windowsBrokenPipe = syscall.Errno(109) // ERROR_BROKEN_PIPE
		windowsNoData     = syscall.Errno(232) // ERROR_NO_DATA: the pipe is being closed
	)
	return runtime.GOOS == "windows" && (errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData))
}

// untilSignal returns a context that ends at the first interrupt. A second one kills the program.
func (in *invocation) untilSignal() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(in.ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// warnings carries a watcher's problems to the goroutine that owns the log.
type warnings chan error

func newWarnings() warnings { return make(warnings, 16) }

// add drops the warning if too many are waiting, so that the watcher never blocks.
func (w warnings) add(err error) {
	select {
	case w <- err:
	default:
	}
}
