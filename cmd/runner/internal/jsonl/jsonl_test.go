package jsonl

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

func TestEncode(t *testing.T) {
	for want, value := range map[string]any{
		`{}`:                        &plain.Table{},
		`["a",[true]]`:              plain.Of(1, "a", 2, plain.Of(1, true)),
		`{"1":"a","3":"c"}`:         plain.Of(1, "a", 3, "c"),
		`{"1.5":1,"true":2}`:        plain.Of(1.5, 1, true, 2),
		`{"x":1,"y":0,"z":-0.5}`:    geom.Vec3{X: 1, Z: -0.5},
		`{"b":null,"a":"\n\u0000"}`: Object{"b", math.Inf(1), "a", "\n\x00"},
	} {
		if got := string(Encode(value)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestEncodeBoundsATableThatDoublesAtEachLevel(t *testing.T) {
	table := plain.Of("leaf", true)
	for range 100 {
		table = plain.Of("left", table, "right", plain.Of(1, table))
	}
	got := Encode(table)
	if !json.Valid(got) || len(got) > 2*maxBytes || !strings.Contains(string(got), cutMark) {
		t.Errorf("got %d bytes, valid: %v; want valid JSON that was cut near %d bytes", len(got), json.Valid(got), maxBytes)
	}
}
