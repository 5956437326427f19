package server

import (
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/mirror"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

type status struct {
	paused, finished, replay bool
	speed                    float64
}

func (s status) message() jsonl.Object {
	return jsonl.Object{"type", "status", "paused", s.paused, "speed", s.speed, "finished", s.finished, "replay", s.replay}
}

// settle runs the commands that need no tick, and tells the clients whatever has changed.
func (r *room) settle() {
	if r.past == nil {
		r.game.World().Flush()
	}
	r.readEvents()
	r.publish(false)
}

// settleIfPaused leaves the news to the next frame, if one is coming. So however often players ask for
// something, the others get no more messages.
func (r *room) settleIfPaused() {
	if r.status.paused {
		r.settle()
	}
}

func (r *room) readEvents() {
	events := r.game.World().Events()
	r.mirror.Add(events)
	if r.isPlayground() {
		r.noteScriptFaults(events)
	}
	if r.past != nil {
		return // the log has had them
	}
	if r.isPlayground() {
		r.lootHistory.follow(r.game.World())
	}
	for i := range events {
		switch e := &events[i]; e.Kind {
		case event.Fault:
			r.config.Log.Faults(e.Detail.(*def.Fault))
		case event.Log:
			r.config.Log.Script(e)
		case event.Reload:
			r.config.Log.Info("%s: %s (%.0f ms)", e.Name, e.Text, 1000*e.Value)
		}
	}
	if warnings := r.game.Warnings(); warnings != nil {
		r.config.Log.Faults(warnings...)
	}
}

// publish sends the news.
func (r *room) publish(ticked bool) {
	r.dropRemovedSeats()
	r.sendFrame("content", ticked)
}

// sendFrame sends what has changed in the world. A snapshot, if one is needed, gives the reason.
func (r *room) sendFrame(reason string, ticked bool) {
	frame := r.mirror.Frame()
	if frame.Rebuilt {
		r.sendSnapshot(reason, r.clients...)
	}
	for _, c := range r.clients {
		var viewer *mirror.Viewer
		if c.seat != nil {
			viewer = &c.seat.viewer
		}
		if text, news := frame.Message(c.designer, viewer); news || ticked {
			c.post(letter{text: text})
		}
	}
	r.showStatus()
}

func (r *room) showStatus() {
	r.status.finished, r.status.replay = r.game.World().Finished(), r.past != nil
	if r.status != r.told {
		r.told = r.status
		r.broadcast(r.status.message())
	}
}

func (r *room) sendSnapshot(reason string, to ...*client) {
	for _, c := range to {
		fields := jsonl.Object{"reason", reason, "game", r.games, "showing", r.showing()}
		if c.designer {
			fields = append(fields, "seed", r.setup.Seed, "args", r.game.World().Args())
		}
		c.post(letter{text: r.mirror.Snapshot(fields)})
		if c.send(r.told.message()); c.seat != nil {
			c.seat.forget()
		}
	}
}

func (r *room) broadcast(message any) {
	text := jsonl.Encode(message)
	for _, c := range r.clients {
		c.post(letter{text: text})
	}
}

func (r *room) tellDesigners(text []byte) {
	for _, c := range r.clients {
		if c.designer {
			c.post(letter{text: text})
		}
	}
}
