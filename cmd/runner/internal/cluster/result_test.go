package cluster

import (
	"slices"
	"testing"
)

func TestPiecesOfTwoAttemptsDoNotMix(t *testing.T) {
	lost := result{Data: []byte("the first attempt")}.pieces(7, 4)
	kept := result{Data: []byte("the other attempt")}.pieces(7, 4)
	slices.Reverse(kept)
	a := assembly{}
	for _, p := range slices.Concat(lost[1:], kept[1:], lost[1:], kept[1:]) {
		r, whole := a.add(p)
		if whole {
			t.Fatalf("%q is whole without a piece", r.Data)
		}
	}
	r, whole := a.add(kept[0])
	if !whole || string(r.Data) != "the other attempt" {
		t.Errorf("got %q and %v", r.Data, whole)
	}
}
