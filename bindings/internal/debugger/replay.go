package debugger

import "github.com/lyrebird/lyrebird/bindings/internal/loader"

// replay plays a copy of the game from a keyframe, and tells a listener of each point until that returns false. The copy then
// finishes its tick unheard, since Go cannot drop a call half way. It reports false if the copy goes another way than the game did.
func (t *Track) replay(from keyframe, listen func(copied *Track, p *point) (goesOn bool)) (isFaithful bool) {
	copied := t.debugger.NewTrack()
	copied.game = t.game
	copied.clock = from.clock
	copied.listener = func(p *point) { copied.isAbandoned = !listen(copied, p) }
	session := from.open(copied)
	if session == nil {
		return copied.isOver()
	}

	for _, e := range t.history.entries[from.entry:] {
		if e.do != nil && !copied.isOver() {
			e.do(session)
		}
		for i := 0; i < e.ticks && !copied.isOver(); i++ {
			session.World.Step()
		}
		if copied.isOver() || e.do == nil && copied.clock != e.clock {
			return copied.isOver()
		}
	}
	if !copied.isOver() {
		session.World.Step() // the tick that the real game is in
	}
	return copied.isOver()
}

// isOver reports whether a replay is no longer wanted.
func (t *Track) isOver() bool { return t.isAbandoned || t.debugger.isDetached.Load() }

// open returns the game at the keyframe, followed by a track, or nil.
func (k keyframe) open(t *Track) *loader.Session {
	if k.snapshot == nil {
		return k.start(t)
	}
	session, err := k.snapshot.Start()
	if err != nil {
		return nil
	}
	session.Debug(t)
	t.readChanges()
	return session
}
