// Package stream derives named random streams from a world's seed, so that a roll in one does not
// shift the others.
package stream

import (
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
)

// Set holds the streams of one world.
type Set struct {
	Seed    uint64
	streams map[string]*rand.PCG
}

// Get returns the stream with a name, which starts when it is first asked for. The pointer stays valid, also after Load.
func (s *Set) Get(name string) *rand.PCG {
	pcg := s.streams[name]
	if pcg == nil {
		if s.streams == nil {
			s.streams = map[string]*rand.PCG{}
		}
		pcg = Derive(s.Seed, name)
		s.streams[name] = pcg
	}
	return pcg
}

// Used yields, by name, the streams that are no longer at their start.
func (s *Set) Used() iter.Seq2[string, *rand.PCG] {
	return func(yield func(string, *rand.PCG) bool) {
		for _, name := range slices.Sorted(maps.Keys(s.streams)) {
			pcg := s.streams[name]
			if *pcg == *Derive(s.Seed, name) {
				continue
			}
			if !yield(name, pcg) {
				return
			}
		}
	}
}

// Save returns the states of the streams that have been used.
func (s *Set) Save() map[string][]byte {
	states := map[string][]byte{}
	for name, pcg := range s.Used() {
		states[name], _ = pcg.MarshalBinary() // it never fails
	}
	return states
}

// Reseed starts every stream afresh from a seed. Whoever holds a stream sees its new state.
func (s *Set) Reseed(seed uint64) {
	s.Seed = seed
	for name, pcg := range s.streams {
		*pcg = *Derive(seed, name)
	}
}

// Load is the inverse of Save, for a set that has just been given the seed of that.
func (s *Set) Load(states map[string][]byte) error {
	for name, state := range states {
		if err := s.Get(name).UnmarshalBinary(state); err != nil {
			return err
		}
	}
	return nil
}

// Derive returns a stream at its start.
func Derive(seed uint64, name string) *rand.PCG {
	sum := sha256.Sum256(append(binary.LittleEndian.AppendUint64(nil, seed), name...))
	return rand.NewPCG(binary.LittleEndian.Uint64(sum[:]), binary.LittleEndian.Uint64(sum[8:]))
}

// Float draws a number from [0, 1). It takes one value from the stream, and uses its top 53 bits.
func Float(pcg *rand.PCG) float64 { return float64(float64(pcg.Uint64()>>11) / (1 << 53)) }
