package debugger

import (
	"cmp"
	"strings"
)

// judge returns why a game that is going forward stops at a point, or nil.
func (t *Track) judge(p *point) *Reason {
	// Breakpoints count their hits and print their messages whatever else stops the game.
	changed := t.changeAt(p, true)
	hit := t.hitAt(p, true)
	return cmp.Or(t.faultAt(p), changed, hit, t.stepEndAt(p), t.pauseAt(p))
}

// anyStopAt is judge for a search that goes back, and so counts and prints nothing.
func (t *Track) anyStopAt(p *point) *Reason {
	return cmp.Or(t.faultAt(p), t.changeAt(p, false), t.hitAt(p, false))
}

func (t *Track) faultAt(p *point) *Reason {
	if p.kind != atFault || !t.debugger.settings.Load().faults {
		return nil
	}
	text := p.fault.Message
	if p.fault.Hint != "" {
		text += "; " + p.fault.Hint
	}
	return &Reason{Kind: Faulted, Text: text}
}

func (t *Track) hitAt(p *point, isForward bool) (reason *Reason) {
	if p.kind != atLine {
		return nil
	}
	for _, b := range t.debugger.breakpointsAt(p.function, p.line) {
		if stops, problem := t.passes(p, &b.trigger, nil, isForward); stops {
			reason = reason.with(Hit, b.ID, problem)
		}
	}
	return reason
}

func (t *Track) changeAt(p *point, isForward bool) (reason *Reason) {
	for _, c := range p.changes {
		if stops, problem := t.passes(p, &c.breakpoint.trigger, c.variables(), isForward); stops {
			reason = reason.with(Changed, c.breakpoint.ID, cmp.Or(problem, c.describe(p.cause)))
		}
	}
	return reason
}

// with adds a breakpoint to a reason, which may be nil.
func (r *Reason) with(kind ReasonKind, id int, text string) *Reason {
	r = cmp.Or(r, &Reason{Kind: kind})
	r.Breakpoints = append(r.Breakpoints, id)
	r.Text = strings.TrimSpace(r.Text + "\n" + text)
	return r
}

// pauseAt prefers a line, which has a stack to look at, and waits a second of the game for one.
func (t *Track) pauseAt(p *point) *Reason {
	d := t.debugger
	if !d.wantsPause.Load() {
		return nil
	}
	if p.kind == afterTick {
		d.ticksSincePause++
	}
	if p.kind == atLine || p.kind == afterTick && d.ticksSincePause >= t.host.World.TickRate() {
		return &Reason{Kind: Paused}
	}
	return nil
}
