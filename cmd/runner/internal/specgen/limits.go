package specgen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/playback"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// takeLimits notes the limits that the survey played under, and opens the features here with the same.
//
// A recording never raises a limit by itself. Often the game does not reach the lower one, but if it does then the
// replay is another game, perhaps with a fault that the recorded one never had. That gives no spec.
func (j *job) takeLimits(p *playback.Playback) (err error) {
	inForce, lacking := p.LimitFlags()
	metLimit := j.spec.Fault != nil && blamesAny(j.spec.Fault, lacking)
	mayHaveCaughtLimit := p.Mismatch() != nil && !p.Mismatch().OtherRelease && len(lacking) > 0
	if metLimit || mayHaveCaughtLimit {
		return fmt.Errorf("%s was recorded with higher limits, and does not replay under these, so no spec was written; "+
			"if you trust it, try again with %s", j.Name, strings.Join(lacking, " "))
	}
	if j.ranOutOfTime() {
		j.warn("the fault comes from --call-time, which depends on the machine and is longer under runner test; " +
			"give runner test the --call-time of this command, which is 5s by default")
	}

	j.recordedLimits = inForce
	j.here, err = j.Open(inForce)
	return err
}

// ranOutOfTime reports whether the spec's fault is that of the limit on time.
func (j *job) ranOutOfTime() bool {
	return j.spec.Fault != nil && blamesAny(j.spec.Fault, []string{"--call-time"})
}

// blamesAny reports whether a fault is that of reaching one of some limits. Every such fault names its flag.
func blamesAny(f *def.Fault, limitFlags []string) bool {
	return slices.ContainsFunc(limitFlags, func(flag string) bool {
		name, _, _ := strings.Cut(flag, " ")
		return strings.Contains(f.Error(), name)
	})
}

// neededLimits returns those of the recorded limits without which a spec does not repeat the game.
func (j *job) neededLimits(text []byte) []string {
	// On a busy machine the clock may come before a limit that a quiet one would meet, so a try would prove nothing.
	if j.ranOutOfTime() {
		return j.recordedLimits
	}

	suffices := func(limitFlags []string) bool {
		features, err := j.Open(limitFlags)
		return err == nil && j.test(features, text) == nil
	}
	if len(j.recordedLimits) == 0 || suffices(nil) {
		return nil
	}

	needed := j.recordedLimits
	for _, flag := range j.recordedLimits {
		others := slices.DeleteFunc(slices.Clone(needed), func(other string) bool { return other == flag })
		if len(others) > 0 && suffices(others) {
			needed = others
		}
	}
	return needed
}

// withLimitsLine puts a line before a spec that names the flags that it needs, if there are any.
func withLimitsLine(text []byte, limitFlags []string) []byte {
	if len(limitFlags) == 0 {
		return text
	}
	return fmt.Appendf(nil, "-- It needs the limits that it was recorded with: runner test %s\n%s", strings.Join(limitFlags, " "), text)
}
