package saved

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

func TestPutRefusesWhatAFileWouldLose(t *testing.T) {
	for want, section := range map[string]any{
		"hidden, which is not exported": []struct{ Shown, hidden int }{{1, 2}},
		"use Writer.Entity":             map[string]def.Entity{"a": 1},
		"a def.TaskHandle":              []def.TaskHandle{},
		"use Writer.Tag":                []tag.ID{},
		"holds a interface":             []any{},
		"Skipped, which is not": struct {
			Skipped int `cbor:"-"`
		}{},
		"put twice":        1,
		"use Writer.Table": struct{ Data *plain.Table }{},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got the panic %q, want one that says %q", got, want)
				}
			}()
			w := NewWriter(nil)
			w.Put("s", section)
			w.Put("s", section)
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

func TestPutKeepsACopy(t *testing.T) {
	live := map[string]int{"a": 1}
	w := NewWriter(nil)
	w.Put("s", live)
	live["a"] = 2
	if got := Get[map[string]int](NewReader(w.World, nil, 0, nil), "s"); got["a"] != 1 {
		t.Errorf("the save holds %v", got)
	}
}
