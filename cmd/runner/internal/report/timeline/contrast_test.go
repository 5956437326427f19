package timeline

import (
	"math"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

const ada, bo = def.Entity(1 << 32), def.Entity(2 << 32)

func twoPlayers() *Timeline {
	t := New(nil, nil, true)
	t.Follow([]event.Event{{Kind: event.Join, Entity: ada, Text: "Ada"}, {Kind: event.Join, Entity: bo, Text: "Bo"}}, func(int) {})
	return t
}

func hit(keysAndValues ...any) event.Event {
	return event.Event{Kind: event.Message, Entity: ada, Name: "Hit", Detail: plain.Of(keysAndValues...)}
}

func TestAContrastShowsWhatDiffers(t *testing.T) {
	long := strings.Repeat("and so on ", 30)
	cue := func(d def.Cue) event.Event {
		return event.Event{Kind: event.Cue, Entity: ada, Name: "Bang", Text: "execute", Detail: &d}
	}
	cast := func(level float64) event.Event {
		return event.Event{Kind: event.AbilityStarted, Entity: ada, Name: "m:dash", Value: level}
	}
	metric := func(value float64) event.Event { return event.Event{Kind: event.Record, Name: "score", Value: value} }
	logged := func(line int, n float64) event.Event {
		detail := &event.LogDetail{At: def.Origin{File: "a.lua", Line: line}, Fields: plain.Of("n", n)}
		return event.Event{Kind: event.Log, Name: "info", Text: "hi", Detail: detail}
	}
	for _, c := range []struct {
		a, b                    event.Event
		sentence, first, second string
	}{
		{hit("amount", 25.0, "critical", false), hit("amount", 30.0, "critical", false), "Ada hears Hit", "amount 25", "amount 30"},
		{hit("a", long, "z", 1.0), hit("a", long, "z", 2.0), "Ada hears Hit", "z 1", "z 2"},
		{hit("say", long+"yes"), hit("say", long+"no"), "Ada hears Hit", `say "…yes"`, `say "…no"`},
		{hit("source", ada), hit("source", bo), "Ada hears Hit", "source Ada", "source Bo"},
		{hit(), hit("critical", true), "Ada hears Hit", "critical none", "critical true"},
		{hit("at", plain.Of("zone", "head")), hit("at", plain.Of("zone", "leg")), "Ada hears Hit", `at.zone "head"`, `at.zone "leg"`},
		{cue(def.Cue{Magnitude: 1}), cue(def.Cue{Magnitude: 2}), "cue Bang on Ada (execute)", "magnitude 1", "magnitude 2"},
		{cue(def.Cue{}), cue(def.Cue{Location: &geom.Vec3{X: 1}}), "cue Bang on Ada (execute)", "location none", "location (1, 0, 0)"},
		{cast(1), cast(2), "Ada uses m:dash", "level 1", "level 2"},
		{cast(1), cast(math.Inf(1)), "Ada uses m:dash", "level 1", `level "+Inf"`},
		{metric(5.001), metric(5.002), "record score 5", "value 5.001", "value 5.002"},
		{logged(1, 1), logged(9, 2), "log info: hi", "n 1", "n 2"},
	} {
		first, second := twoPlayers().Contrast(&c.a, twoPlayers(), &c.b)
		if first != c.sentence+" with "+c.first || second != c.sentence+" with "+c.second {
			t.Errorf("got %q and %q, for %q and %q", first, second, c.first, c.second)
		}
	}
}

func TestAChangeOfAnyFieldOfAnyKindOfEventShows(t *testing.T) {
	changes := []func(*event.Event){
		func(e *event.Event) { e.Tick++ },
		func(e *event.Event) { e.Entity = bo },
		func(e *event.Event) { e.Source = ada },
		func(e *event.Event) { e.Name = "other:name" },
		func(e *event.Event) { e.Text = "other" },
		func(e *event.Event) { e.Value += 1e-9 },
		func(e *event.Event) { e.Old = math.Inf(1) },
	}
	for kind := event.Spawn; kind.String() != ""; kind++ {
		for i, change := range changes {
			a := event.Event{Kind: kind, Entity: ada, Source: bo, Name: "m:name", Text: "text", Value: 2, Old: 1}
			b := a
			change(&b)
			first, second := twoPlayers().Contrast(&a, twoPlayers(), &b)
			differs := string(jsonl.Encode(jsonl.Event(&a))) != string(jsonl.Encode(jsonl.Event(&b)))
			if differs && first == second || strings.ContainsAny(first+second, "{}") {
				t.Errorf("change %d of %v reads %q and %q", i, kind, first, second)
			}
		}
	}
}

func TestDataIsCutBetweenWords(t *testing.T) {
	e := hit("amount", 25.0, "by", bo, "note", strings.Repeat("elephant ", 40), "x", 1.0, "y", 2.0)
	want := `Ada hears Hit with amount 25, by Bo, note "` + strings.TrimSpace(strings.Repeat("elephant ", 13)) + `…", 2 more`
	if got := twoPlayers().Phrase(&e); got != want {
		t.Errorf("got %q", got)
	}
}

func TestATableThatHoldsAnotherManyTimesOverStaysShort(t *testing.T) {
	table := plain.Of("end", true)
	for range 100 {
		table = plain.Of("a", table, "b", table)
	}
	a, b := hit("amount", 1.0, "tree", table), hit("amount", 2.0, "tree", table)
	if text := twoPlayers().Phrase(&a); len(text) > 4*longestData {
		t.Errorf("got %q", text)
	}
	if first, _ := twoPlayers().Contrast(&a, twoPlayers(), &b); first != "Ada hears Hit with amount 1" {
		t.Errorf("got %q", first)
	}
}
