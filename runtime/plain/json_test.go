package plain_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

func TestJSONOfATable(t *testing.T) {
	entity := def.Entity(3<<24 | 5)
	effect := def.EffectHandle{Target: entity, Serial: 7}
	shared := plain.Of(1, true)
	type report struct {
		A    plain.Table
		B, C *plain.Table
	}
	for want, value := range map[string]any{
		`{}`:                               &plain.Table{Binding: "no part of the data"},
		`["a",[true],{}]`:                  plain.Of(1, "a", 2, shared, 3, &plain.Table{}),
		`{"1":"a","3":"c"}`:                plain.Of(1, "a", 3, "c"),
		`{"1":4,"2":3,"10":2,"a":1}`:       plain.Of("a", 1, 10, 2, 2, 3, 1, 4),
		`{"1.5":1e+21,"true":false}`:       plain.Of(true, false, 1.5, 1e21),
		`{"at":{"x":1,"y":0,"z":-0.5}}`:    plain.Of("at", geom.Vec3{X: 1, Z: -0.5}),
		`[3,"effect#7"]`:                   plain.Of(1, entity, 2, effect),
		`{"effect#7":2,"3":1}`:             plain.Of(entity, 1, effect, 2),
		`{"\"":"\n\u0000é"}`:               plain.Of(`"`, "\n\x00é"),
		`{"left":[true],"right":[true]}`:   plain.Of("left", shared, "right", shared),
		`{"by":"value"}`:                   *plain.Of("by", "value"),
		`{"in":[[true]]}`:                  map[string][]plain.Table{"in": {*shared}},
		`{"A":[true],"B":[true],"C":null}`: report{A: *shared, B: shared},
	} {
		if got, err := json.Marshal(value); err != nil || string(got) != want {
			t.Errorf("got %s and the error %v, want %s", got, err, want)
		}
	}
}

func TestBytesThatAreNotUTF8AreReplacedInJSON(t *testing.T) {
	data, err := json.Marshal(plain.Of(1, "a\xff"))
	if err != nil {
		t.Fatal(err)
	}
	var got [1]string
	if err := json.Unmarshal(data, &got); err != nil || got[0] != "a\uFFFD" {
		t.Errorf("%s reads as %q, with the error %v", data, got, err)
	}
}

func TestWhatJSONCannotHoldIsAnError(t *testing.T) {
	clash := plain.Of(3, "number", def.Entity(3<<24), "entity")
	loop := &plain.Table{}
	loop.Set("next", loop)
	deep := &plain.Table{}
	for range 1000 {
		deep = plain.Of(1, deep)
	}
	doubling := plain.Of(1, strings.Repeat("x", 1<<16))
	for range 100 {
		doubling = plain.Of(1, doubling, 2, doubling)
	}

	for want, table := range map[string]*plain.Table{
		`the table has two keys that are both written as "1"`:           plain.Of(1, "number", "1", "string"),
		`the table at bags.1 has two keys that are both written as "3"`: plain.Of("bags", plain.Of(1, clash)),
		"the table at first.next holds itself":                          plain.Of("first", loop),
		"nested more than 1000 deep":                                    deep,
		"longer than 64 MiB":                                            doubling,
	} {
		if _, err := json.Marshal(table); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
	if _, err := json.Marshal(deep.Get(1)); err != nil {
		t.Errorf("1000 levels: %v", err)
	}
}
