package runtime

import (
	"errors"
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
)

// Hash returns a hash of most of the world's state, as 16 hex digits. The same seed, content and commands give the same
// hash on every machine. Recordings hold it, so what it covers never changes: cues, cameras, tasks, steering and held
// or pending input are no part of it. [World.Checksum] covers more.
//
// It starts the world if need be.
func (w *World) Hash() string {
	w.Start()
	k := w.kernel
	k.Work.Add(work.Hashing * int64(w.entities.Len()))

	var d digest.Digest
	d.Int(int64(k.Streams.Seed), k.Clock.Tick, k.Clock.Rate)
	w.entities.HashCounters(&d)
	actors := w.abilities.NewHasher()
	for _, e := range w.entities.OldestFirst() {
		w.entities.HashIdentity(&d, e)
		actors.Hash(&d, &e.Actor)
		if bag := w.items.UsedBag(e.Entity); bag != nil {
			bag.Hash(&d)
		}
		e.HashComponents(&d)
		w.timers.Hash(&d, e.Entity)
		w.cameras.HashCursor(&d, e.Entity)
		w.screens.Hash(&d, e.Entity)
		w.profiles.Hash(&d, e.Entity)
		d.Drain()
	}
	w.items.Hash(&d)
	w.building.Hash(&d)
	w.scene.Hash(&d)
	w.states.Hash(&d)
	for name, stream := range k.Streams.Used() {
		copied := *stream
		d.String(name)
		d.Int(int64(copied.Uint64()), int64(copied.Uint64()))
	}
	return fmt.Sprintf("%016x", d.Sum())
}

// Checksum returns a hash of all that [World.Save] keeps, as 16 hex digits, apart from cameras and the versions and
// fingerprints of features. The same seed, content and commands give the same checksum on every machine, within one
// release. It fails where Save does, and takes a few times as long.
//
// Like a save, it lacks the locals of scripts and what tasks wait for. Worlds that differ only there have equal checksums,
// until that leads to another difference.
func (w *World) Checksum() (string, error) {
	if w.Busy() {
		return "", errors.New("cannot take a checksum from a callback; take it between two ticks")
	}
	hadSpare := w.spareRecords != nil
	s, err := w.Save()
	if err != nil {
		return "", err
	}
	sum := s.world.Checksum()
	if hadSpare {
		w.Recycle(s) // the host meant that memory for its own next save
	}
	return sum, nil
}
