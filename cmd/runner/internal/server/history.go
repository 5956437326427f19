package server

import (
	"bytes"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
)

func (r *room) historyMessage() []byte {
	var last, seeking, quick any
	showing := "live"
	if p := r.past; p != nil {
		if last = p.last; p.changed {
			showing = "changed"
		} else if p.replay != nil {
			showing = "recorded"
		}
		if r.seeking.abandon != nil {
			seeking = jsonl.Object{"tick", p.target, "reached", p.reached}
		}
	}
	if r.quick.save != nil {
		quick = r.quick.moment
	}
	return jsonl.Encode(jsonl.Object{
		"type", "history", "showing", showing, "first", r.firstTick, "last", last, "full", r.live.tape.isFull(),
		"seeking", seeking, "revision", r.revision, "quick_save", quick,
	})
}

// showHistory tells the designers what has changed about the recording and the quick save.
func (r *room) showHistory() {
	if !r.isPlayground() || r.game == nil {
		return
	}
	if text := r.historyMessage(); !bytes.Equal(text, r.history) {
		r.history = text
		r.tellDesigners(text)
	}
}
