package bindings

import (
	"cmp"
	"fmt"
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime"
)

// Limits bound what scripts may use. Zero means the default, and a negative value no limit. They guard
// against accidents: hostile mods need a process of their own.
type Limits struct {
	// CallInstructions is for a callback, or a task between two waits. Its default is 2 million.
	CallInstructions int64
	// LoadInstructions is for loading a feature or running a test. Its default is 50 million.
	LoadInstructions int64
	// CallTime is wall-clock time for one call. Its default is 5 s.
	CallTime time.Duration
	// StringBytes is for one string. Its default is 16 MB.
	StringBytes int64
	// MemoryBytes is for what one feature keeps alive. Its default is 256 MB.
	MemoryBytes int64
	// SourceBytes is for one file. Its default is 4 MB.
	SourceBytes int64
	// TickInstructions is for all that one feature sets off in a tick. Its default is 50 million, or 25 times
	// CallInstructions if that is more.
	TickInstructions int64
	// TrialTicks is for all the trials of wait.trials that one feature asks for in a tick. Its default is 36,000.
	TrialTicks int64
}

// gameLimits are all the limits that a game runs under.
type gameLimits struct {
	sandbox.Limits
	maxEntities int64
}

func newGameLimits(scripts Limits, maxEntities int) *gameLimits {
	return &gameLimits{Limits: sandbox.Limits(scripts), maxEntities: int64(maxEntities)}
}

// storedLimit is a limit that recordings and bundles store, under the name of its flag.
type storedLimit struct {
	flag string
	// value points into a gameLimits. Where that has zero, byDefault applies.
	value     *int64
	byDefault int64
}

// inForce returns the limit that applies, or a negative value for none.
func (l storedLimit) inForce() int64 { return cmp.Or(*l.value, l.byDefault) }

// flagFor returns the flag that sets the limit to a value, which is negative for none. On the command line, that is 0.
func (l storedLimit) flagFor(value int64) string {
	return fmt.Sprintf("--%s %d", l.flag, max(value, 0))
}

// stored lists the limits that are stored by flag. It leaves out CallTime, which means nothing on another machine.
func (l *gameLimits) stored() []storedLimit {
	defaults := sandbox.DefaultLimits()
	return []storedLimit{
		{flag: sandbox.LimitBudget, value: &l.CallInstructions, byDefault: defaults.CallInstructions},
		{flag: sandbox.LimitLoadBudget, value: &l.LoadInstructions, byDefault: defaults.LoadInstructions},
		{flag: sandbox.LimitString, value: &l.StringBytes, byDefault: defaults.StringBytes},
		{flag: sandbox.LimitMemory, value: &l.MemoryBytes, byDefault: defaults.MemoryBytes},
		{flag: sandbox.LimitSource, value: &l.SourceBytes, byDefault: defaults.SourceBytes},
		{flag: "max-entities", value: &l.maxEntities, byDefault: runtime.DefaultMaxEntities},
		{flag: sandbox.LimitTickBudget, value: &l.TickInstructions, byDefault: defaultTickBudget(l.CallInstructions)},
		{flag: sandbox.LimitTrialTicks, value: &l.TrialTicks, byDefault: defaults.TrialTicks},
	}
}

// defaultTickBudget returns the default of TickInstructions, which depends on CallInstructions.
func defaultTickBudget(callInstructions int64) int64 {
	return sandbox.Limits{CallInstructions: callInstructions}.Tick()
}

// limitsToStore returns the limits of a catalog by flag, with the defaults filled in.
func limitsToStore(features *loader.Catalog) map[string]int64 {
	byFlag := map[string]int64{}
	for _, limit := range newGameLimits(Limits(features.Limits), features.MaxEntities).stored() {
		byFlag[limit.flag] = limit.inForce()
	}
	return byFlag
}

// lowerTo takes each limit of a recording or a bundle that is no higher than the host's own. It returns the flags, with
// their values, that would allow the others.
func (l *gameLimits) lowerTo(stored map[string]int64) (neededFlags []string) {
	// A recording of version 1 has no budget for a tick. And where both sides leave that budget to its default, it follows
	// the budget of a call, and needs no flag of its own.
	storedTick := stored[sandbox.LimitTickBudget]
	bothByDefault := l.TickInstructions == 0 && storedTick == defaultTickBudget(stored[sandbox.LimitBudget])
	skipTickBudget := storedTick == 0 || bothByDefault

	for _, limit := range l.stored() {
		if limit.flag == sandbox.LimitTickBudget && skipTickBudget {
			continue
		}
		if limit.flag == sandbox.LimitTrialTicks && stored[limit.flag] == 0 {
			continue // it was made by a release without trials
		}
		own := limit.inForce()
		wanted := cmp.Or(stored[limit.flag], limit.byDefault)
		switch {
		case wanted > 0 && (own < 0 || wanted <= own):
			*limit.value = wanted
		case own > 0:
			neededFlags = append(neededFlags, limit.flagFor(wanted))
		}
	}
	return neededFlags
}

// emptyCatalog returns a catalog with these limits, to hold the features of a recording or a bundle.
func (l *gameLimits) emptyCatalog(native map[string]loader.Native) *loader.Catalog {
	return loader.Carried(l.Limits, int(l.maxEntities), native)
}
