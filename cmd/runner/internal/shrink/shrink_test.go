package shrink

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

func TestFindsExactlyWhatIsNeeded(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		var all, needed []int
		for i, isNeeded := range rapid.SliceOf(rapid.Bool()).Draw(t, "needed") {
			all = append(all, i)
			if isNeeded {
				needed = append(needed, i)
			}
		}
		least, done := List(context.Background(), all, func(part []int) bool {
			return !slices.ContainsFunc(needed, func(i int) bool { return !slices.Contains(part, i) })
		})
		if !done || !slices.Equal(least, needed) {
			t.Fatalf("got %v (done: %v), want %v", least, done, needed)
		}
	})
}

func TestKeepsTheBestWhenTimeRunsOut(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	least, done := List(ctx, []int{1, 2, 3, 4, 5, 6, 7, 8}, func(part []int) bool {
		if len(part) == 4 {
			cancel()
			return true
		}
		return false
	})
	if done || !slices.Equal(least, []int{1, 2, 3, 4}) {
		t.Fatalf("got %v (done: %v), want the first half", least, done)
	}
}

func TestTriesNoSublistTwice(t *testing.T) {
	tried := map[string]bool{}
	least, _ := List(t.Context(), []byte("abcdefgh"), func(part []byte) bool {
		if tried[string(part)] {
			t.Errorf("%q is tried again", part)
		}
		tried[string(part)] = true
		return slices.Contains(part, 'b') && slices.Contains(part, 'g')
	})
	if string(least) != "bg" {
		t.Errorf("got %q, want bg", least)
	}
}
