package bindings

import (
	"fmt"
	"math"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/recording"
	"github.com/lyrebird/lyrebird/runtime"
)

// Mismatch is the first interval in which a replay differs from its recording.
type Mismatch struct {
	// From is the last tick at which the sums were the same, or else the first tick. At To they differ.
	From, To           int64
	Recorded, Replayed string
	// Checksum is set if those are of World.Checksum, which sees more and is recorded less often, and the hashes are the same.
	// Otherwise they are of World.Hash.
	Checksum bool
	// OtherRelease is set if another release made the recording, so that this is a difference of version.
	OtherRelease bool

	tickRate int
	cause    string
}

// Error tells the interval and the likely cause.
func (m *Mismatch) Error() string {
	when := fmt.Sprintf("between ticks %d and %d (%v s to %v s)", m.From, m.To, m.seconds(m.From), m.seconds(m.To))
	if m.From == m.To {
		when = fmt.Sprintf("at tick %d (%v s)", m.To, m.seconds(m.To))
	}
	sum := "hash"
	if m.Checksum {
		sum = "checksum"
	}
	return fmt.Sprintf("the replay first differs from the recording %s, with the %s %s in place of %s; %s",
		when, sum, m.Replayed, m.Recorded, m.cause)
}

// seconds returns the time of a tick, to two decimals.
func (m *Mismatch) seconds(tick int64) float64 {
	return math.Round(100*float64(tick)/float64(m.tickRate)) / 100
}

// checker is how far a replay has come in comparing its world with the recorded sums.
type checker struct {
	// next is an index of the tape's Checks.
	next int
	// off is set once the games are known to differ.
	off bool
	// hashMatched and checksumMatched are the ticks at which each sum was last the same, or else the first tick.
	hashMatched, checksumMatched int64
	mismatch                     *Mismatch
}

// compare makes a check. After one that fails, no more are made.
func (p *Replay) compare(check recording.Check) {
	c := &p.checker
	if c.off {
		return
	}

	w := p.game.World()
	hash := w.Hash()
	if hash != check.Hash {
		p.noteMismatch(check, &Mismatch{From: c.hashMatched, Recorded: check.Hash, Replayed: hash})
		return
	}
	c.hashMatched = check.Tick

	if check.Checksum == "" || p.recording.tape.ChecksumVersion != recording.ChecksumVersion {
		return
	}
	checksum, err := w.Checksum()
	if err != nil {
		return // the host has put something in this world that cannot be saved
	}
	if checksum != check.Checksum {
		p.noteMismatch(check, &Mismatch{From: c.checksumMatched, Recorded: check.Checksum, Replayed: checksum, Checksum: true})
		return
	}
	c.checksumMatched = check.Tick
}

// noteMismatch completes the mismatch of a check, with its likeliest cause, and ends the checking.
func (p *Replay) noteMismatch(check recording.Check, m *Mismatch) {
	p.checker.mismatch = m
	p.checker.off = true
	m.To = check.Tick
	m.OtherRelease = p.recording.Release != runtime.Version
	m.tickRate = p.recording.TickRate

	const stopped = "a script of the %s was stopped by --call-time or --max-memory, which never strike at the same place twice"
	known := p.knownDifference()
	switch {
	case m.OtherRelease:
		m.cause = known
	case check.Unrepeatable:
		m.cause = fmt.Sprintf(stopped, "recorded game")
	case p.game.session.Unrepeatable():
		m.cause = fmt.Sprintf(stopped, "replay") + "; raise the limit"
	case known != "":
		m.cause = known
	case p.recording.tape.Version < recording.Version:
		m.OtherRelease = true
		m.cause = "this is a difference of version: an earlier release recorded it, " +
			"and it may have met a result that has been corrected"
	default:
		m.cause = "either the host changed the world directly, " +
			"or a script that only shows the game changed a local that the rules read, or this is a bug in Lyrebird"
	}
}

// knownDifference says how the replay was set up otherwise than the recorded game, or returns "" if it was not.
func (p *Replay) knownDifference() string {
	if release := p.recording.Release; release != runtime.Version {
		return fmt.Sprintf("this is a difference of version: release %.40s recorded it, and this is %s", release, runtime.Version)
	}
	if len(p.neededFlags) > 0 {
		return "it was recorded with higher limits: if you trust it, replay it with " + strings.Join(p.neededFlags, " ")
	}
	return ""
}
