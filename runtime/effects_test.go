package runtime_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

func TestPeriodicCountsDoNotDependOnTheTickRate(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		periodMillis, durationMillis := rapid.IntRange(1, 700).Draw(t, "period"), rapid.IntRange(1, 1000).Draw(t, "duration")
		if rapid.Bool().Draw(t, "the last is due at expiry") {
			durationMillis = periodMillis * (1 + durationMillis/periodMillis)
		}
		stacks := rapid.IntRange(1, 3).Draw(t, "stacks")
		w, faults := runtime.New(runtime.Config{TickRate: rapid.IntRange(1, 240).Draw(t, "rate"), Features: []*def.Feature{lab(def.Feature{
			Effects: []*def.Effect{{
				ID: "lab:e", Duration: def.Number(float64(durationMillis) / 1000), Period: float64(periodMillis) / 1000,
				Modifiers: add("X", 1), Stacking: &def.Stacking{Expire: def.ExpireOne},
			}},
		})}})
		if len(faults) > 0 {
			t.Fatal(faults)
		}
		e, _ := w.Spawn("lab:pawn", def.Spawn{})
		for range rapid.IntRange(0, 20).Draw(t, "ticks before") {
			w.Step()
		}
		want := 100
		for n := 1; n <= stacks; n++ {
			_, _, _ = w.Apply(e, "lab:e", def.Application{})
			want += n * durationMillis / periodMillis
		}
		for range 6 * w.TickRate() {
			w.Step()
		}
		if got, _, _ := w.Attribute(e, "X"); got != float64(want) {
			t.Fatalf("X is %v, want %v", got, want)
		}
	})
}
