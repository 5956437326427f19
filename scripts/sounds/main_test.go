package main

import (
	"bytes"
	"io/fs"
	"testing"

	"github.com/lyrebird/lyrebird/features"
)

func TestTheShippedSoundsAreThoseThatItWrites(t *testing.T) {
	shipped, err := fs.Glob(features.FS, "*/*.wav")
	if err != nil || len(shipped) != len(sounds) {
		t.Fatalf("the features have %v, and it writes %d sounds (%v)", shipped, len(sounds), err)
	}
	for name, strikes := range sounds {
		file, err := features.FS.ReadFile(name)
		if err != nil || !bytes.Equal(file, encodeWAV(mix(strikes))) {
			t.Errorf("%s is out of date (%v); run go generate ./scripts/...", name, err)
		}
	}
}
