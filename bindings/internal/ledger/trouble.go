package ledger

import "time"

const (
	firstRetry   = 250 * time.Millisecond
	longestRetry = 2 * time.Second
	// noteInterval is how often the log hears of a failure that goes on.
	noteInterval = time.Minute
)

// trouble is how one kind of call to the store has been failing.
type trouble struct {
	// job follows "cannot" in the log.
	job              string
	failures         int
	delay            time.Duration
	retryAt, notedAt time.Time
}

func (t *trouble) mayRetry(now time.Time) bool { return !now.Before(t.retryAt) }

// record notes how a call went, and puts off the next if it has failed.
func (l *Ledger) record(t *trouble, err error) {
	if err == nil {
		if t.failures > 0 {
			l.config.Note("can %s again (attempts that failed: %d)", t.job, t.failures)
		}
		*t = trouble{job: t.job}
		return
	}
	now := l.config.Now()
	if t.failures == 0 || now.Sub(t.notedAt) >= noteInterval {
		l.config.Warn("cannot %s, and will try again while the game goes on: %v", t.job, err)
		t.notedAt = now
	}
	t.failures++
	t.delay = min(max(2*t.delay, firstRetry), longestRetry)
	t.retryAt = now.Add(t.delay)
}

// IsRetrying reports whether some call waits to be made again.
func (l *Ledger) IsRetrying() bool {
	return l.reading.failures+l.writing.failures+l.releasing.failures > 0
}

// Hurry lets the next Advance repeat a call that has failed, however short a time ago.
func (l *Ledger) Hurry() {
	for _, t := range []*trouble{&l.reading, &l.writing, &l.releasing} {
		t.retryAt = time.Time{}
	}
}
