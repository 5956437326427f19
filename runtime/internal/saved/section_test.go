package saved

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

func TestPutRefusesWhatAFileWouldLose(t *testing.T) {
	for want, section := range map[string]any{
		"hidden, which is not exported": []struct{ Shown, hidden int }{{1, 2}},
		"use Writer.Entity":             map[string]def.Entity{"a": 1},
		"use Writer.Table":              struct{ Data *plain.Table }{},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got the panic %q, want one that says %q", got, want)
				}
			}()
			NewWriter(nil).Put("s", section)
		}()
	}
}

func TestGetRefusesASectionThatDoesNotFit(t *testing.T) {
	type section struct{ Entity ID }
	for want, stored := range map[string]any{
		"open it with a newer one": struct{ Entity, Later int }{1, 2},
		"the save is damaged: s: ": "a text",
		"out of range":             section{Entity: math.MaxUint64},
	} {
		r := NewReader(&World{Sections: map[string]any{"s": stored}}, nil, 0, nil)
		got := Get[section](r, "s")
		if err := r.Finish(); got != (section{}) || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v and %v, want an error that says %q", got, err, want)
		}
	}
}
