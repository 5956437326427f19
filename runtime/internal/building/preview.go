package building

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
)

// preview is one task's wait for a placement.
type preview struct {
	task def.TaskHandle
	// wait is the serial of that wait, since the task may go on to others.
	wait uint64
	slot *Slot
	// order has the builder and the range. The placement is worked out afresh each time.
	order def.BuildOrder
	// fromCrosshair and noSnap are those of the wait.
	fromCrosshair, noSnap bool

	// announced is what the event stream last told.
	announced def.Preview
	// atTickStart is the preview as this tick began, with the builder and the free yaw that it came from.
	atTickStart struct {
		preview def.Preview
		builder build.Builder
		freeYaw float64
	}
}

// prepareWait checks a wait for a placement, which is never over at once.
func (s *System) prepareWait(t *task.Task, w *task.Wait) (over bool, err error) {
	if err := ability.PrepareForInput(t, w); err != nil {
		return false, err
	}
	if w.Range != nil && !(*w.Range >= 0 && *w.Range <= build.MaxRange) {
		return false, &def.Fault{
			Message: fmt.Sprintf("a builder's range cannot be %v", *w.Range),
			Hint:    fmt.Sprintf("use 0 to %d", build.MaxRange),
		}
	}
	_, err = s.structures.Find(w.Name)
	return false, err
}

// beginPreview starts the preview of a task that has begun to wait.
func (s *System) beginPreview(t *task.Task) {
	s.dropEndedPreviews()
	p := &preview{
		task:          t.Handle,
		wait:          t.Wait.Serial,
		slot:          s.structures.Slot(t.Wait.Name),
		order:         def.BuildOrder{Builder: t.Owner, Range: t.Wait.Range},
		fromCrosshair: t.Wait.FromCrosshair,
		noSnap:        t.Wait.NoSnap,
	}
	s.previews = append(s.previews, p)
	s.announcePreview(p)
}

// waitingTask returns the task of a preview, or nil if its wait is over.
func (s *System) waitingTask(p *preview) *task.Task {
	t := s.tasks.Find(p.task)
	if t == nil || t.Wait.Serial != p.wait {
		return nil
	}
	return t
}

// newestPreview returns the newest preview of a builder whose task still waits, or nil.
func (s *System) newestPreview(builder def.Entity) *preview {
	for _, p := range slices.Backward(s.previews) {
		if p.order.Builder == builder && s.waitingTask(p) != nil {
			return p
		}
	}
	return nil
}

// dropEndedPreviews drops the previews whose tasks no longer wait, and tells that they have ended.
func (s *System) dropEndedPreviews() {
	s.previews = slices.DeleteFunc(s.previews, func(p *preview) bool {
		if s.waitingTask(p) != nil {
			return false
		}
		s.Journal.Add(event.Preview, p.order.Builder, p.slot.ID).Text = "ended"
		return true
	})
}

// rayOf returns the ray that a preview follows, unless its builder is gone. Even where that is the line of the
// crosshair, the piece is checked from the eye.
func (s *System) rayOf(p *preview) (ray build.Builder, exists bool) {
	ray, exists = s.builderOf(&p.order)
	if exists && p.fromCrosshair {
		ray = s.host.CrosshairLine(p.order.Builder, ray.Range)
	}
	return ray, exists
}

// evaluate works out where a preview's piece would go now, and why it may not.
func (s *System) evaluate(p *preview) def.Preview {
	result := def.Preview{BuildOrder: p.order, Structure: p.slot.ID, Reason: string(build.OutOfRange)}
	ray, exists := s.rayOf(p)
	rules := p.slot.Current
	if !exists || rules == nil {
		return result
	}

	shape := *rules.Shape
	if p.noSnap {
		shape.Type = "" // which no socket takes
	}
	placement, inBounds := s.site.Aim(&shape, ray, s.freeYaws[p.order.Builder])
	result.Placement = placement
	result.Size = rules.Def.Size
	if inBounds {
		result.Reason = s.check(rules, &result.BuildOrder)
	}
	return result
}

// announcePreview adds an event if a preview differs from what was last told of it.
func (s *System) announcePreview(p *preview) {
	now := s.evaluate(p)
	if now == p.announced {
		return
	}
	p.announced = now
	e := s.Journal.Add(event.Preview, p.order.Builder, p.slot.ID)
	e.Text = cmp.Or(now.Reason, "valid")
	e.Detail = new(now) // a copy, so that a preview that has not changed allocates nothing
}

// Preview returns what an entity's newest preview shows now, if it has one.
func (s *System) Preview(e def.Entity) (def.Preview, bool) {
	p := s.newestPreview(e)
	if p == nil {
		return def.Preview{}, false
	}
	return s.evaluate(p), true
}

// BeginTick notes what each builder sees before any input is read. So two who confirm one spot in a tick
// both ask for that spot, and the second is refused, in place of building wherever the ray now leads.
func (s *System) BeginTick() {
	for _, p := range s.previews {
		p.atTickStart.builder, _ = s.builderOf(&p.order)
		p.atTickStart.preview = s.evaluate(p)
		p.atTickStart.freeYaw = s.freeYaws[p.order.Builder]
	}
}

// confirm ends a task's wait with the order that its preview stands for. If the preview is not valid, it tells why,
// and the task waits on.
func (s *System) confirm(t *task.Task) {
	at := slices.IndexFunc(s.previews, func(p *preview) bool { return p.wait == t.Wait.Serial })
	p := s.previews[at]

	// The builder means what it saw as the tick began, if that was valid and it has not moved or turned since.
	start := &p.atTickStart
	builder, _ := s.builderOf(&p.order)
	wasValid := start.preview.Structure != "" && start.preview.Reason == ""
	unmoved := builder == start.builder && s.freeYaws[t.Owner] == start.freeYaw
	chosen := start.preview
	if !wasValid || !unmoved {
		chosen = s.evaluate(p)
	}

	if chosen.Reason != "" {
		s.announceRefusal(t.Owner, p.slot.ID, chosen.Reason)
		return
	}
	s.tasks.Wake(t, def.Woken{Order: &chosen.BuildOrder})
}

// EndTick abandons the previews of structures that are no longer defined, turns the free yaws, and tells of each
// preview that has changed.
func (s *System) EndTick() {
	for _, p := range slices.Clone(s.previews) {
		t := s.waitingTask(p)
		if t != nil && p.slot.Current == nil {
			s.tasks.Abandon(t)
		}
	}
	s.dropEndedPreviews()

	for i, p := range s.previews {
		s.turnByHeldInput(p.order.Builder, s.previews[:i])
		s.announcePreview(p)
	}
}
