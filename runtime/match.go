package runtime

import (
	"cmp"
	"math/rand/v2"

	"github.com/lyrebird/lyrebird/runtime/internal/valid"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Args returns the experience's arguments. The caller must not change them.
func (w *World) Args() *plain.Table { return w.match.Args() }

// Stream is a source of random numbers that can be seeded again.
type Stream interface {
	rand.Source
	Seed(a, b uint64)
}

// Random returns the random stream with a name, which depends only on that name and the seed. Cosmetic
// code gets a stream apart, whatever the name.
func (w *World) Random(name string) Stream {
	if w.Cosmetic() {
		return w.kernel.CosmeticStream
	}
	return w.kernel.Streams.Get(name)
}

// Reseed gives the world another seed, from which every random stream starts afresh. A copy that looks ahead needs it, or it
// would foresee the rolls of the real game. A recording does not hold it.
func (w *World) Reseed(seed uint64) error {
	if err := w.changeable(); err != nil {
		return err
	}
	w.kernel.Reseed(seed)
	return nil
}

// Record adds a sample to a metric.
func (w *World) Record(metric string, value float64) error {
	if err := cmp.Or(w.changeable(), valid.Finite("a metric", value)); err != nil {
		return err
	}
	w.match.Record(metric, value)
	return nil
}

// Finish asks whoever steps the world to stop.
func (w *World) Finish() error {
	if err := w.changeable(); err != nil {
		return err
	}
	w.match.Finish()
	return nil
}

// Finished reports whether Finish was called.
func (w *World) Finished() bool { return w.match.Finished() }
