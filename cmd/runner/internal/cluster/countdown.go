package cluster

import (
	"errors"
	"time"
)

// errNoAnswer is the failure of a request that ran out of time.
var errNoAnswer = errors.New("it does not answer")

// leastRequestTime is what a server that has answered so far gets for a request, however little is left of --wait.
const leastRequestTime = 3 * time.Second

// countdown holds a sweep to [Server.Wait], which covers the time that requests go unanswered too.
type countdown struct {
	// wait is zero for no limit.
	wait time.Duration
	// stalled is when work became impossible, or zero.
	stalled time.Time
	// unanswered is set if the last request ran out of time.
	unanswered bool
}

// stall starts the countdown, unless it runs.
func (c *countdown) stall(since time.Time) {
	if c.stalled.IsZero() {
		c.stalled = since
	}
}

// resume stops the countdown, so that the next stall has the whole wait.
func (c *countdown) resume() { c.stalled = time.Time{} }

func (c *countdown) left(now time.Time) time.Duration {
	if c.stalled.IsZero() {
		return c.wait
	}
	return c.wait - now.Sub(c.stalled)
}

func (c *countdown) over(now time.Time) bool { return c.wait > 0 && c.left(now) <= 0 }

// forRequest returns how long the next request may take.
func (c *countdown) forRequest(now time.Time) time.Duration {
	switch {
	case c.wait == 0:
		return requestTime
	case c.unanswered:
		return min(max(c.left(now), heartbeat), requestTime)
	}
	return min(max(c.left(now), leastRequestTime), requestTime)
}

// note takes the outcome of a request.
func (c *countdown) note(began time.Time, err error) {
	c.unanswered = errors.Is(err, errNoAnswer)
	if c.unanswered {
		c.stall(began)
	}
}
