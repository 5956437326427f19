package cluster

import (
	"testing"
	"time"
)

func TestUnansweredRequestsUseUpTheWaitAndNoMore(t *testing.T) {
	for _, wait := range []time.Duration{time.Millisecond, 4 * time.Second, 5100 * time.Millisecond, 8 * time.Second, time.Minute} {
		c, start := countdown{wait: wait}, time.Unix(0, 0)
		now := start
		for !c.over(now) {
			began := now
			now = now.Add(c.forRequest(now))
			c.note(began, errNoAnswer)
		}
		if took := now.Sub(start); took < wait || took > max(wait+heartbeat, leastRequestTime) {
			t.Errorf("a wait of %v took %v", wait, took)
		}
	}
}

func TestTheWaitStartsAfreshAfterWork(t *testing.T) {
	c, start := countdown{wait: time.Minute}, time.Unix(0, 0)
	later := start.Add(time.Hour)
	c.note(start, errNoAnswer)
	c.note(later, nil)
	c.resume()
	if c.over(later) || c.forRequest(later) != requestTime {
		t.Errorf("%v is left, and a request gets %v", c.left(later), c.forRequest(later))
	}
}
