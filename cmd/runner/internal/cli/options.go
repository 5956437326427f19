package cli

import (
	"io"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/logbook"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/project"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/features"
)

// options are the flags of every command.
type options struct {
	Features  []string `sep:"none" placeholder:"DIR" help:"A folder of features, or one feature's folder or zip; repeatable (./features). One on disk replaces a built-in of the same id."`
	LogFormat string   `enum:"text,json" default:"text" placeholder:"FORMAT" help:"How to write logs and faults to stderr: text or json (text)."`
	LogLevel  string   `enum:"debug,info,warn,error" default:"info" placeholder:"LEVEL" help:"The least level to log: debug, info, warn or error (info)."`

	limitFlags `embed:"" group:"Limits on scripts (0 means no limit)"`
}

// limitFlags bound what scripts may do. One that is nil has its default, and one that is 0 is lifted.
type limitFlags struct {
	Budget     *count `placeholder:"N" help:"Instructions for one callback (2000000)."`
	LoadBudget *count `placeholder:"N" help:"Instructions to load a feature or run a test (50000000)."`
	TickBudget *count `placeholder:"N" help:"Instructions that one feature sets off in a tick (50000000, or 25 times --budget if that is more)."`
	TrialTicks *count `placeholder:"N" help:"Ticks for the trials that one feature asks for in a tick (36000)."`
	CallTime   *span  `placeholder:"TIME" help:"Real time for one call (5s)."`
	MaxString  *size  `placeholder:"SIZE" help:"The longest string (16MB)."`
	MaxMemory  *size  `placeholder:"SIZE" help:"Live memory for one feature's scripts (256MB)."`
	MaxSource  *size  `placeholder:"SIZE" help:"The largest source file (4MB)."`

	MaxEntities *count `placeholder:"N" help:"Live entities in a world (250000)."`
}

func (o *options) newLog(stderr io.Writer) *logbook.Book {
	return logbook.New(term.New(stderr), o.LogLevel, o.LogFormat == "json")
}

func (o *options) limits() bindings.Limits {
	return bindings.Limits{
		CallInstructions: limit(o.Budget),
		LoadInstructions: limit(o.LoadBudget),
		TickInstructions: limit(o.TickBudget),
		TrialTicks:       limit(o.TrialTicks),
		CallTime:         time.Duration(limit(o.CallTime)),
		StringBytes:      limit(o.MaxString),
		MemoryBytes:      limit(o.MaxMemory),
		SourceBytes:      limit(o.MaxSource),
	}
}

// limit puts a flag in the terms of [bindings.Limits], where zero is the default and negative is none.
func limit[N ~int64](flag *N) int64 {
	switch {
	case flag == nil:
		return 0
	case *flag == 0:
		return -1
	}
	return int64(*flag)
}

// dirs returns the folders of features on disk. Inside a feature's folder, the default is that
// feature and its neighbours.
func (o *options) dirs() []string {
	if len(o.Features) > 0 {
		return o.Features
	}
	if project.IsFeature(".") {
		return []string{".", ".."}
	}
	return []string{"features"}
}

// config says where the features are. A folder that --features names must exist, and a default one need not.
func (o *options) config() bindings.Config {
	config := bindings.Config{
		Dirs:        o.Features,
		BuiltIn:     features.FS,
		Limits:      o.limits(),
		MaxEntities: int(limit(o.MaxEntities)),
	}
	if len(o.Features) == 0 {
		config.OptionalDirs = o.dirs()
	}
	return config
}

// featureFlags returns the flags that lead another command to the same features.
func (o *options) featureFlags() (flags []string) {
	for _, dir := range o.Features {
		flags = append(flags, "--features", dir)
	}
	return flags
}

// command returns a command line to suggest to the user, with the --features of this one.
func (o *options) command(args ...string) string {
	return term.Line(term.Command(slices.Concat([]string{"runner"}, args, o.featureFlags())...))
}

func (o *options) open() (*bindings.Catalog, error) { return bindings.Open(o.config()) }

// openWithLimits is open with other flags in place of this command's limits, each with its value, as in "--budget 100".
// It keeps --call-time, which suits the machine and not the game.
func (o *options) openWithLimits(flags []string) (*bindings.Catalog, error) {
	other := *o
	other.limitFlags = limitFlags{}
	if _, err := kong.Must(&other.limitFlags).Parse(words(flags)); err != nil {
		return nil, err
	}
	other.CallTime = o.CallTime
	return other.open()
}

// words splits flags from their values, as a shell would.
func words(flags []string) []string { return strings.Fields(strings.Join(flags, " ")) }
