package api

import "time"

// A trial is paid for in ticks. So that the limit is about its time, a copy of the game and heavy scripts count as ticks too.
// At this rate the default limit is about a second of scripts. So it comes well before the limit on time, which does not replay.
const instructionsPerTick = 2_000

func copyCost(entities int) int64 { return 100 + int64(entities)/2 }

// allowance is what some trials may take, or have taken.
type allowance struct {
	ticks int64
	// bytes are for the results, which are all in memory before any script can be checked for holding them.
	bytes int64
	// time is on the wall clock. It is for what ticks cannot count alike on every machine, such as copying a large Lua heap.
	time time.Duration
}

// budget is an allowance for some takers: a feature's requests, or a request's choices.
type budget struct {
	left   allowance
	takers int64
}

// spend gives the next taker an equal share of what is left. One that takes more ticks or bytes is charged only its
// share, so that it starves no other.
func (b *budget) spend(take func(share allowance) (spent allowance)) {
	share := allowance{ticks: b.left.ticks / b.takers, bytes: b.left.bytes / b.takers, time: b.left.time / time.Duration(b.takers)}
	spent := take(share)
	b.left.ticks -= min(spent.ticks, share.ticks)
	b.left.bytes -= min(spent.bytes, share.bytes)
	b.left.time -= spent.time
	b.takers--
}

// budgetsOf returns the budget of each feature that has made a request.
func budgetsOf(requests []*request) map[string]*budget {
	budgets := map[string]*budget{}
	for _, r := range requests {
		if budgets[r.at.Feature] == nil {
			limits := r.caller.script.State.Limits()
			budgets[r.at.Feature] = &budget{left: allowance{ticks: limits.TrialTicks, bytes: limits.MemoryBytes, time: limits.CallTime}}
		}
		budgets[r.at.Feature].takers++
	}
	return budgets
}
