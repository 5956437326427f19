package room

import (
	"testing"
	"time"
)

const ticksInAnHour = 3600 * 60

// pace plays an hour at 60 ticks a second, and returns how often it tried a keyframe, and what share of play that took.
func pace(tick time.Duration, keyframe func(try int) time.Duration, succeeds bool) (tries int, share float64) {
	var p pacer
	var spent time.Duration
	for range ticksInAnHour {
		p.addTick(tick)
		if p.isDue(60) {
			cost := keyframe(tries)
			p.addTry(cost, succeeds)
			spent += cost
			tries++
		}
	}
	return tries, float64(spent) / float64(ticksInAnHour*tick)
}

func always(cost time.Duration) func(int) time.Duration {
	return func(int) time.Duration { return cost }
}

func TestKeyframesTakeAtMostATenthOfPlay(t *testing.T) {
	oftenDear := func(try int) time.Duration {
		if try%5 == 0 {
			return 100 * time.Millisecond
		}
		return time.Millisecond
	}
	for name, c := range map[string]struct {
		tick       time.Duration
		keyframe   func(int) time.Duration
		leastTries int
	}{
		"the arena":           {20 * time.Microsecond, always(time.Millisecond), 300},
		"a huge idle world":   {20 * time.Microsecond, always(100 * time.Millisecond), 3},
		"a busy world":        {10 * time.Millisecond, always(time.Millisecond), 1800},
		"keyframes that vary": {200 * time.Microsecond, oftenDear, 150},
	} {
		most := 0.1 + float64(mostDebt)/float64(ticksInAnHour*c.tick)
		tries, share := pace(c.tick, c.keyframe, true)
		if tries < c.leastTries || share > most {
			t.Errorf("%s: %d keyframes take %.3f of play", name, tries, share)
		}
	}
}

func TestAGameThatCanHaveNoKeyframesSoonStopsTrying(t *testing.T) {
	if tries, share := pace(20*time.Microsecond, always(time.Millisecond), false); tries > 12 || share > 0.01 {
		t.Errorf("%d tries take %.3f of play", tries, share)
	}
}
