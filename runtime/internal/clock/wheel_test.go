package clock

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

// alarm is a timer, with the model's record of it.
type alarm struct {
	timer    Timer
	set      bool
	deadline int64
	kind     Kind
	rank     uint64
	fire     func(*alarm, Kind)
}

func (a *alarm) Fire(kind Kind) { a.fire(a, kind) }

func TestWheelAgreesWithSortingEveryTimer(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		c := &Clock{Rate: rapid.SampledFrom([]int64{1, 7, 60, 144, 10_000}).Draw(t, "rate")}
		w := NewWheel(c)
		alarms := make([]*alarm, 12)
		moves := 100
		move := func() {
			moves--
			if moves < 0 {
				return
			}
			a := alarms[rapid.IntRange(0, len(alarms)-1).Draw(t, "timer")]
			ticks := rapid.SampledFrom([]int64{-3, 0, 1, 1, 2, 5, buckets - 1, buckets, buckets + 1}).Draw(t, "ticks")
			a.set = true
			a.deadline = max(0, (c.Tick+ticks)*Second/c.Rate+rapid.Int64Range(-1, 1).Draw(t, "offset"))
			a.kind = Kind(rapid.IntRange(0, 2).Draw(t, "kind"))
			how := rapid.IntRange(0, 4).Draw(t, "how")
			switch {
			case how == 4:
				a.set = false
				w.Stop(&a.timer)
			case how == 3 && a.rank != 0:
				w.Repeat(&a.timer, a, a.kind, a.rank, a.deadline)
			default:
				a.rank = w.Rank()
				w.Set(&a.timer, a, a.kind, a.deadline)
			}
		}
		// A timer that is repeated keeps a rank just before its own, so no other lies between the two.
		pending := func() []*alarm {
			list := slices.DeleteFunc(slices.Clone(alarms), func(a *alarm) bool { return !a.set })
			slices.SortFunc(list, func(a, b *alarm) int {
				return cmp.Or(cmp.Compare(a.deadline, b.deadline), cmp.Compare(a.kind, b.kind), cmp.Compare(a.rank, b.rank))
			})
			return list
		}
		for i := range alarms {
			alarms[i] = &alarm{fire: func(a *alarm, kind Kind) {
				if !a.set || a != pending()[0] || a.deadline > c.Now || kind != a.kind || a.timer.IsSet() {
					t.Fatalf("timer %d fired out of turn at %d: %+v", i, c.Now, a)
				}
				a.set = false
				for range rapid.IntRange(0, 2).Draw(t, "moves") {
					move()
				}
			}}
		}
		for range buckets + 30 {
			for i := 0; c.Tick < 20 && i < 3; i++ {
				move()
			}
			c.Advance()
			w.Fire()
			set := 0
			for _, a := range alarms {
				if a.set {
					set++
				}
				if a.set && a.deadline <= c.Now || a.set != a.timer.IsSet() {
					t.Fatalf("at %d a timer is %+v", c.Now, a)
				}
			}
			if w.Len() != set {
				t.Fatalf("%d timers are set, want %d", w.Len(), set)
			}
		}
	})
}
