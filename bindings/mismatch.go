package bindings

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/recording"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime"
)

// Mismatch is the first interval in which a replay differs from its recording.
type Mismatch struct {
	// From is the last tick at which the hashes were the same, or else the first tick. At To they differ.
	From, To           int64
	Recorded, Replayed string
	// OtherRelease is set if another release made the recording, so that this is a difference of version.
	OtherRelease bool

	rate  int
	cause string
}

// Error tells the interval and the likely cause.
func (m *Mismatch) Error() string {
	seconds := func(tick int64) float64 { return math.Round(100*float64(tick)/float64(m.rate)) / 100 }
	when := fmt.Sprintf("between ticks %d and %d (%v s to %v s)", m.From, m.To, seconds(m.From), seconds(m.To))
	if m.From == m.To {
		when = fmt.Sprintf("at tick %d (%v s)", m.To, seconds(m.To))
	}
	return fmt.Sprintf("the replay first differs from the recording %s, with the hash %s in place of %s; %s", when, m.Replayed, m.Recorded, m.cause)
}

func (p *Replay) differ(c recording.Check, hash string) *Mismatch {
	r := p.recording
	m := &Mismatch{From: p.verified, To: c.Tick, Recorded: c.Hash, Replayed: hash, OtherRelease: r.Release != runtime.Version, rate: r.TickRate}
	const stopped = "a script of the %s was stopped by --call-time or --max-memory, which never strike at the same place twice"
	switch m.cause = p.excuse(); {
	case m.OtherRelease:
	case c.Unrepeatable:
		m.cause = fmt.Sprintf(stopped, "recorded game")
	case p.game.session.Unrepeatable():
		m.cause = fmt.Sprintf(stopped, "replay") + "; raise the limit"
	case m.cause == "" && r.tape.Version < recording.Version:
		m.OtherRelease = true
		m.cause = "this is a difference of version: an earlier release recorded it, and it may have met a result that has been corrected"
	case m.cause == "":
		m.cause = "either the host changed the world directly, or a script that only shows the game changed a local that the rules read, or this is a bug in Lyrebird"
	}
	return m
}

// excuse returns what is known from the start to set the replay apart from the recorded game, or "".
func (p *Replay) excuse() string {
	if release := p.recording.Release; release != runtime.Version {
		return fmt.Sprintf("this is a difference of version: release %.40s recorded it, and this is %s", release, runtime.Version)
	}
	if len(p.raised) > 0 {
		return "it was recorded with higher limits: if you trust it, replay it with " + strings.Join(p.raised, " ")
	}
	return ""
}

// limit is a limit that a recording stores, by the name of its flag.
type limit struct {
	flag     string
	value    *int64
	standard int64
}

// repeatableLimits leaves out the time of a call, which means nothing on another machine.
func repeatableLimits(l *Limits, maxEntities *int64) []limit {
	standard := sandbox.DefaultLimits()
	return []limit{
		{sandbox.LimitBudget, &l.CallInstructions, standard.CallInstructions},
		{sandbox.LimitLoadBudget, &l.LoadInstructions, standard.LoadInstructions},
		{sandbox.LimitString, &l.StringBytes, standard.StringBytes},
		{sandbox.LimitMemory, &l.MemoryBytes, standard.MemoryBytes},
		{sandbox.LimitSource, &l.SourceBytes, standard.SourceBytes},
		{"max-entities", maxEntities, runtime.DefaultMaxEntities},
		{sandbox.LimitTickBudget, &l.TickInstructions, sandbox.Limits{CallInstructions: l.CallInstructions}.Tick()},
	}
}

// resolved returns the limit, or a negative value for none.
func (l limit) resolved() int64 { return cmp.Or(*l.value, l.standard) }

// lowerLimits takes each recorded limit that is lower, and returns the flags that would allow those that are higher.
func lowerLimits(limits *Limits, maxEntities *int64, recorded map[string]int64) (raised []string) {
	// The budget of a tick follows that of a call unless it was given, and so needs no flag of its own. A recording of
	// version 1 has none.
	tickFollows := recorded[sandbox.LimitTickBudget] == sandbox.Limits{CallInstructions: recorded[sandbox.LimitBudget]}.Tick()
	for _, l := range repeatableLimits(limits, maxEntities) {
		if l.flag == sandbox.LimitTickBudget && (recorded[l.flag] == 0 || tickFollows && *l.value == 0) {
			continue
		}
		switch own, theirs := l.resolved(), cmp.Or(recorded[l.flag], l.standard); {
		case theirs > 0 && (own < 0 || theirs <= own):
			*l.value = theirs
		case own > 0:
			raised = append(raised, fmt.Sprintf("--%s %d", l.flag, max(theirs, 0)))
		}
	}
	return raised
}
