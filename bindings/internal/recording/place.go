package recording

import (
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
)

// Place is how far a [Writer] had come at some moment. A replay can start there, and so can another writer. It never changes.
type Place struct {
	// Inputs counts those before it.
	Inputs int

	tick, tickRate int64
	chain          chain
	packer         packer
	features       *loader.Catalog
	// last is the frame before it, if a [Reel] has kept that.
	last *keptFrame
}

// Place writes what is waiting, and returns where the recording is then, or nil if it has failed.
func (w *Writer) Place() *Place {
	w.Flush()
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.err != nil {
		return nil
	}

	w.packer.isShared = true
	p := &Place{Inputs: w.inputs, tick: w.next.Tick, tickRate: w.tickRate, chain: w.chain, packer: w.packer, features: w.features}
	if reel, ok := w.out.(*Reel); ok {
		p.last = reel.lastIfWhole()
	}
	return p
}

// Mark returns that of the frames before the place.
func (p *Place) Mark() Mark { return p.chain.mark() }

// IsKept reports whether the frames before a place are in memory, so that its recording can go on. A nil place has none.
func (p *Place) IsKept() bool { return p != nil && p.last != nil }

// Continue gives an empty reel the frames before a place that is kept, and returns a writer that adds to them.
func (p *Place) Continue(reel *Reel) *Writer {
	reel.startAfter(p.last)
	w := &Writer{
		out:         reel,
		chain:       p.chain,
		packer:      p.packer,
		features:    p.features,
		inputs:      p.Inputs,
		next:        Frame{Tick: p.tick},
		writtenTick: p.tick,
		tickRate:    p.tickRate,
	}
	w.flushTimer = time.AfterFunc(longestWait, w.Flush)
	return w
}
