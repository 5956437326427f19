package loot

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// The constants are those of Dota 2's published table.
func TestSmoothConstants(t *testing.T) {
	for rate, want := range map[float64]float64{0.05: 0.003801658303553, 0.25: 0.084744091852317, 0.5: 0.302103025348742, 1: 1} {
		if got := smoothSlope(rate); math.Abs(got-want) > 1e-12 {
			t.Errorf("%v: got %v, want %v", rate, got, want)
		}
	}
	// The series that takes over for small slopes must meet the sum.
	if summed, series := smoothTries(1e-6), smoothTries(math.Nextafter(1e-6, 0)); math.Abs(summed/series-1) > 1e-12 {
		t.Errorf("the sum gives %v, and the series %v", summed, series)
	}
}

func TestAliasTablesKeepEveryShare(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		weights := []float64{2e-7, 0, 1}
		for range r.IntN(200) {
			weights = append(weights, math.Floor(3*r.Float64())*r.ExpFloat64())
		}
		a, got := newAlias(weights), make([]float64, len(weights))
		for i, c := range a.columns {
			own := float64(c.own) / (1 << 64)
			got[i] += own / float64(len(weights))
			got[c.other] += (1 - own) / float64(len(weights))
		}
		for i, want := range a.shares {
			if math.Abs(got[i]-want) > 1e-9*want {
				t.Fatalf("entry %d of %d has the share %v, not %v", i, len(weights), got[i], want)
			}
		}
	}
}

func TestAbsurdTablesAreRefused(t *testing.T) {
	one := []Entry{{Item: "a", Weight: 1}}
	big := must(t, "big", Pool{Rolls: &Range{Min: MaxRolls, Max: MaxRolls}, Entries: one})
	for want, pool := range map[string]Pool{
		"entry 1: a weight cannot be -1":      {Entries: []Entry{{Weight: -1}}},
		"a weight cannot be NaN":              {Entries: []Entry{{Weight: math.NaN()}}},
		"every weight or chance is zero":      {Entries: []Entry{{Item: "a"}}},
		"from 3 to 1 is reversed":             {Rolls: &Range{Min: 3, Max: 1}, Entries: one},
		"over the limit of 10000":             {Rolls: &Range{Min: 1, Max: MaxRolls + 1}, Entries: one},
		"picks, over the limit of 1000000":    {Rolls: &Range{Min: 500, Max: 500}, Entries: []Entry{{Table: big, Weight: 1}}},
		"a bonus count must be a finite":      {Entries: []Entry{{Weight: 1, BonusCount: math.Inf(1)}}},
		"a level cannot be NaN":               {Entries: []Entry{{Weight: 1, Level: math.NaN()}}},
		"a weight cannot be -2":               {Entries: []Entry{{Weight: 1, Rarities: map[string]float64{"Rare": -2}}}},
		"every rarity is zero":                {Entries: []Entry{{Weight: 1, Rarities: map[string]float64{"Rare": 0}}}},
		"entry 2: a pool cannot mix weights ": {Entries: []Entry{{Weight: 1}, {Chance: new(0.5)}}},
	} {
		if _, err := New("bad", pool); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	lucky := must(t, "lucky", Pool{BonusRolls: 1, Entries: one})
	for _, luck := range []float64{1e7, 1e300, math.NaN()} {
		if _, err := new(Roller).Roll(nil, lucky, rand.NewPCG(1, 1), Looter{Luck: luck}); err == nil {
			t.Errorf("luck %v was allowed", luck)
		}
	}
}

func TestAbsurdLuckAndLevels(t *testing.T) {
	coins := must(t, "coins", Pool{Entries: []Entry{{Item: "a", Chance: new(0.5), Quality: 1e300, BonusCount: 1e300}}})
	for luck, want := range map[float64][]Drop{1e300: {{Item: "a", Count: MaxCount}}, -1e300: nil} {
		if got, err := new(Roller).Roll(nil, coins, rand.NewPCG(1, 1), Looter{Luck: luck}); err != nil || !slices.Equal(got, want) {
			t.Errorf("luck %v: got %v, %v", luck, got, err)
		}
	}
	hoard := must(t, "hoard", Pool{Entries: []Entry{{Table: coins, Weight: 1, BonusCount: 1}}})
	for _, looter := range []Looter{{Luck: 1e7}, {Luck: 1e300}, {Level: -1}, {Level: math.NaN()}, {Level: math.Inf(1)}} {
		_, rollErr := new(Roller).Roll(nil, hoard, rand.NewPCG(1, 1), looter)
		_, oddsErr := hoard.Odds(looter)
		if rollErr == nil || oddsErr == nil {
			t.Errorf("%+v was allowed", looter)
		}
	}
	for _, maxDrops := range []int{-1, math.MaxInt} {
		if _, err := NewCapped("bad", maxDrops, evenPool(1, once, false)); err == nil {
			t.Errorf("a cap of %d was allowed", maxDrops)
		}
	}
}

func TestACapCountsOnlyItsOwnRoll(t *testing.T) {
	table := mustCap(t, 2, evenPool(3, Range{Min: 5, Max: 5}, false)).WithWeights(map[string]float64{"0": 2})
	drops, _ := new(Roller).Roll(make([]Drop, 3), table, rand.NewPCG(1, 1), Looter{})
	if len(drops) != 5 {
		t.Errorf("got %d drops after 3, want 5", len(drops))
	}
}

func TestRollingDoesNotAllocate(t *testing.T) {
	for seed := range uint64(40) {
		m, table := randomListModel(t, seed)
		roller := &Roller{}
		random := rand.NewPCG(1, 1)
		drops := make([]Drop, 0, 1000)
		roll := func() {
			for range 100 {
				drops, _ = roller.Roll(drops[:0], table, random, m.Looter)
			}
		}
		if allocations := testing.AllocsPerRun(10, roll); allocations > 0 {
			t.Errorf("seed %d: %v allocations", seed, allocations)
		}
	}
}
