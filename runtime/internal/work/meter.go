// Package work counts what each feature sets off in a tick, so that one that runs away can be switched off.
//
// Work is counted in instructions, and never by the clock, so every replay switches off the same feature at the same
// moment. A job is a callback, a timer that fires, a periodic execution or an input. Its work goes to the job that
// set it off: a loop that sends events pays for its listeners, and a timer's owner for those that hear it. But a job
// that is large by itself pays its own, so that a listener that runs away is not blamed on whoever sent the event.
package work

// A job is large once it passes largeJob instructions, which take about 2 ms, or the limit divided by largeShare if
// that is less.
const (
	largeJob   = 100_000
	largeShare = 10
)

// Meter counts the work of one world.
type Meter struct {
	// Limit is the most for one feature in a tick. Zero or less means none.
	Limit int64
	// Overrun is told of each feature that passes the limit, which is then off.
	Overrun func(feature string)

	accounts map[string]*Account
	// lastUsed is the account that was last asked for, which spares most lookups.
	lastUsed *Account
	// jobs are those that have begun and not ended, innermost last.
	jobs []job
	// period numbers the spans that the limit applies to: each tick, and between ticks each outermost job.
	period int64
	inTick bool
}

// Account is what is counted for one feature. The host's is nil.
type Account struct {
	Feature string
	// Off is set from an overrun until Reset.
	Off bool
	// Bytes is the memory that this version of the feature has made the world take, and that nothing gives back.
	Bytes int64

	// work is what it has been charged in period. It counts as zero in any later one.
	period, work int64
}

// job is a job that is running.
type job struct {
	account *Account
	// work is what it has done or set off, and nobody has been charged for yet.
	work int64
	// large is set once it pays for itself.
	large bool
}

// Account returns the account of a feature, or nil for "".
func (m *Meter) Account(feature string) *Account {
	if feature == "" {
		return nil
	}
	if m.lastUsed != nil && m.lastUsed.Feature == feature {
		return m.lastUsed
	}
	if m.accounts == nil {
		m.accounts = map[string]*Account{}
	}
	m.lastUsed = m.accounts[feature]
	if m.lastUsed == nil {
		m.lastUsed = &Account{Feature: feature}
		m.accounts[feature] = m.lastUsed
	}
	return m.lastUsed
}

// Current returns the account of the innermost job, or nil.
func (m *Meter) Current() *Account {
	if len(m.jobs) == 0 {
		return nil
	}
	return m.jobs[len(m.jobs)-1].account
}

// IsOff reports whether the feature has been switched off.
func (a *Account) IsOff() bool { return a != nil && a.Off }

// Reset gives a feature whose code has changed a fresh start.
func (a *Account) Reset() { *a = Account{Feature: a.Feature} }

// BeginTick starts every feature's count afresh.
func (m *Meter) BeginTick() {
	m.period++
	m.inTick = true
}

// EndTick follows BeginTick. Until the next tick, each outermost job has the whole limit to itself.
func (m *Meter) EndTick() { m.inTick = false }

// Begin begins a job. That of a nil account costs nobody, and the jobs that it sets off pay their own.
func (m *Meter) Begin(a *Account) {
	if len(m.jobs) == 0 && !m.inTick {
		m.period++ // a host may call a world any number of times between two ticks
	}
	m.jobs = append(m.jobs, job{account: a})
}

// End ends the innermost job, with the work that it did itself. Its work passes to the job that set it off, unless it
// is large or one of the two is the host's.
func (m *Meter) End(work int64) {
	m.Add(work)
	ended := m.jobs[len(m.jobs)-1]
	m.jobs = m.jobs[:len(m.jobs)-1]
	if ended.large || ended.account == nil || m.Current() == nil {
		m.charge(ended.account, ended.work)
	} else {
		m.Add(ended.work)
	}
}

// Add adds work to the innermost job, if there is one.
func (m *Meter) Add(work int64) {
	if len(m.jobs) > 0 {
		m.addToJob(work)
	}
}

// addToJob is apart from Add so that the case of a host's call, which is no job, is inlined.
func (m *Meter) addToJob(work int64) {
	j := &m.jobs[len(m.jobs)-1]
	j.work += work
	if m.Limit > 0 && j.work > min(largeJob, m.Limit/largeShare) {
		due := j.work
		j.work = 0
		j.large = true
		m.charge(j.account, due)
	}
}

// charge adds work to an account, and switches its feature off if that passes the limit.
func (m *Meter) charge(a *Account, work int64) {
	if a == nil || a.Off || m.Limit <= 0 {
		return
	}
	if a.period != m.period {
		a.period = m.period
		a.work = 0
	}
	a.work += work
	if a.work > m.Limit {
		a.Off = true
		m.Overrun(a.Feature)
	}
}
