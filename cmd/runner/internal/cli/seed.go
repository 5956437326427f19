package cli

import (
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
)

// seed is a flag for a number, or for "random", which draws the number.
type seed struct {
	number   uint64
	isRandom bool
}

func (s *seed) UnmarshalText(text []byte) error {
	if strings.EqualFold(string(text), "random") {
		*s = seed{number: drawSeed(), isRandom: true}
		return nil
	}
	number, err := strconv.ParseUint(string(text), 0, 64)
	if err != nil {
		return fmt.Errorf(`expected a whole number of zero or more, or "random", not %q`, text)
	}
	*s = seed{number: number}
	return nil
}

// forLaterGames returns what draws their seeds, or nil if they follow from the first. The flag may be nil.
func (s *seed) forLaterGames() func() uint64 {
	if s == nil || !s.isRandom {
		return nil
	}
	return drawSeed
}

// drawSeed returns one that nobody can foresee. It has 53 bits, so that JSON and a spec can hold it exactly.
func drawSeed() uint64 {
	var bytes [8]byte
	_, _ = rand.Read(bytes[:]) // it never fails
	return binary.LittleEndian.Uint64(bytes[:]) >> 11
}
