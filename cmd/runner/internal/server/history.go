package server

import (
	"bytes"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
)

// What the game on show can be, in the protocol's words.
const (
	showingLive     = "live"
	showingRecorded = "recorded"
	showingChanged  = "changed"
)

// showing says what the game on show is. That is the live one until the first seek arrives.
func (r *room) showing() string {
	switch {
	case r.past == nil || r.past.replay == nil:
		return showingLive
	case r.past.changed:
		return showingChanged
	}
	return showingRecorded
}

func (r *room) historyMessage() []byte {
	var last, seeking, quick any
	if p := r.past; p != nil {
		last = p.last
		if r.seeking.abandon != nil {
			seeking = jsonl.Object{"tick", p.target, "reached", p.reached}
		}
	}
	if r.quick.save != nil {
		quick = r.quick.moment
	}
	return jsonl.Encode(jsonl.Object{
		"type", "history", "showing", r.showing(), "first", r.firstTick, "last", last, "full", r.live.tape.isFull(),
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
