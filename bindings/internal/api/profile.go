package api

import (
	"cmp"
	"maps"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// Profile sums what callbacks cost. A callback's cost leaves out the callbacks that it sets off, and the exports that it calls.
type Profile struct {
	Costs map[Site]*Cost
	// Earlier is the time of each feature in the profiles that this one has replaced.
	Earlier map[string]time.Duration
	// nested is the time of the callbacks that have ended within the running one.
	nested time.Duration
}

// TimeByFeature returns a new map of the time in this profile and the earlier ones. The profile may be nil.
func (p *Profile) TimeByFeature() map[string]time.Duration {
	times := map[string]time.Duration{}
	if p == nil {
		return times
	}
	maps.Copy(times, p.Earlier)
	for site, cost := range p.Costs {
		times[site.Feature] += cost.Time
	}
	return times
}

// Site is a function, by its first line, and the feature that it runs in.
type Site struct {
	Feature string
	sandbox.Position
	// IsTrials is set if it is no function, but the copies of the game that a line has asked for.
	IsTrials bool
}

// Cost is what one function has used. Each resumption of a task is a call.
type Cost struct {
	Calls, Instructions int64
	Time                time.Duration
}

// stopwatch times one callback. The zero one, which a nil Profile starts, does nothing.
type stopwatch struct {
	profile *Profile
	began   time.Time
	outer   time.Duration // Profile.nested of the callback that set this one off
}

func (p *Profile) start() stopwatch {
	if p == nil {
		return stopwatch{}
	}
	w := stopwatch{profile: p, began: time.Now(), outer: p.nested}
	p.nested = 0
	return w
}

// stop adds the call that has just ended to its function's cost.
func (w *stopwatch) stop(s *Script, fn lua.LValue) {
	p := w.profile
	if p == nil {
		return
	}
	took := time.Since(w.began)
	cost := p.costOf(s.Site(fn))
	cost.Calls++
	cost.Instructions += s.State.LastCost()
	cost.Time += took - p.nested
	p.nested = w.outer + took
}

func (p *Profile) costOf(site Site) *Cost {
	cost := p.Costs[site]
	if cost == nil {
		cost = &Cost{}
		p.Costs[site] = cost
	}
	return cost
}

// addTrials charges a request for the time since some moment, and for what its trials ran. Each choice is a call.
func (p *Profile) addTrials(t *trial, since time.Time) {
	if p == nil {
		return
	}
	at := t.request.at
	cost := p.costOf(Site{Feature: at.Feature, Position: sandbox.Position{File: at.File, Line: at.Line}, IsTrials: true})
	cost.Calls += int64(t.stopped + t.finished)
	cost.Instructions += t.instructions
	cost.Time += time.Since(since)
}

// Site returns where a function of this script is written now.
func (s *Script) Site(fn lua.LValue) Site {
	site := Site{Feature: s.Feature}
	if f, ok := fn.(*lua.LFunction); ok && !f.IsG {
		site.File = f.Proto.SourceName
		site.Line = cmp.Or(s.moved[site.File][f.Proto.LineDefined], f.Proto.LineDefined)
	}
	return site
}
