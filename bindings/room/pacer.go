package room

import (
	"slices"
	"time"
)

const (
	// playPerKeyframe is how many times longer than a keyframe takes a game must play before the next. So keyframes cost the
	// same share of play in any world, and so does a seek, which plays from one.
	playPerKeyframe = 14
	// leastKeyframeSeconds is of the game's time. A seek over less than that is too quick to be worth the memory.
	leastKeyframeSeconds = 2
	// mostDebt is how far keyframes may run over a tenth of play. It holds back those of a world that starts large or has
	// suddenly grown, before their median shows it.
	mostDebt = 50 * time.Millisecond
)

// pacer says when a game is due a keyframe, by what its ticks and its keyframes have cost in real time.
type pacer struct {
	// ticks and played are since the last keyframe, or the last try at one.
	ticks  int
	played time.Duration
	// costs are those of the latest tries, oldest first. Their median passes over a game's first, which copies all that
	// never changes too, and over one that met a pause of the machine.
	costs [5]time.Duration
	// typical is that median.
	typical time.Duration
	// credit is a tenth of all play, less the cost of all tries.
	credit time.Duration
	// failures counts the tries in a row that gave no keyframe.
	failures int
}

func (p *pacer) addTick(cost time.Duration) {
	p.ticks++
	p.played += cost
	p.credit += cost / 10
}

func (p *pacer) isDue(tickRate int) bool {
	wait := playPerKeyframe * p.typical << p.failures
	isAffordable := p.credit-p.typical >= -mostDebt
	return p.ticks >= leastKeyframeSeconds*tickRate && p.played >= wait && isAffordable
}

// addTry takes note of a try at a keyframe. Each failure doubles the wait, so a game that can have none soon pays nothing.
func (p *pacer) addTry(cost time.Duration, succeeded bool) {
	const mostDoublings = 16
	p.failures = min(p.failures+1, mostDoublings)
	if succeeded {
		p.failures = 0
	}
	p.credit -= cost

	copy(p.costs[:], p.costs[1:])
	p.costs[len(p.costs)-1] = cost
	sorted := p.costs
	slices.Sort(sorted[:])
	p.typical = sorted[len(sorted)/2]
	p.restart()
}

// restart begins the wait anew, as at a keyframe.
func (p *pacer) restart() {
	p.ticks = 0
	p.played = 0
}
