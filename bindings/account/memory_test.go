package account

import (
	"errors"
	"testing"
)

func TestMemoryForgetsTheAccountThatHasGoneUnusedLongest(t *testing.T) {
	m := newMemory(3)
	for _, id := range []string{"stays", "old", "older", "old", "new"} {
		_, claimErr := m.Claim(t.Context(), id, "hash of "+id)
		var releaseErr error
		if id != "stays" {
			releaseErr = m.Release(t.Context(), []string{id})
		}
		if err := errors.Join(claimErr, releaseErr); err != nil {
			t.Fatal(err)
		}
	}
	for id, want := range map[string]error{"stays": nil, "old": nil, "older": ErrUnknown, "new": nil} {
		if _, err := m.FindBySecret(t.Context(), "hash of "+id); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", id, err, want)
		}
	}
}
