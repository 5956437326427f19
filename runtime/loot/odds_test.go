package loot

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/tag"
)

var itemNames = [...]string{"a", "b", "c"}

// outcomes is the probability of each whole result of a roll: a count for each item.
type outcomes map[[len(itemNames)]int]float64

func nothing() outcomes { return outcomes{{}: 1} }

func (o outcomes) then(next outcomes) outcomes {
	both := outcomes{}
	for x, p := range o {
		for y, q := range next {
			both[[...]int{x[0] + y[0], x[1] + y[1], x[2] + y[2]}] += p * q
		}
	}
	return both
}

func (o outcomes) mix(other outcomes, p float64) {
	for x, q := range other {
		o[x] += p * q
	}
}

// model enumerates every way that a roll can go, straight from the rules.
type model struct {
	Looter
	pools map[*Table][]Pool
}

func (m model) table(t *Table) outcomes {
	result := nothing()
	for _, p := range m.pools[t] {
		if !p.When.Matches(m.Tags) {
			continue
		}
		entries := slices.DeleteFunc(slices.Clone(p.Entries), func(e Entry) bool { return !e.When.Matches(m.Tags) })
		pool := outcomes{}
		for n := p.Rolls.Min; n <= p.Rolls.Max; n++ {
			pool.mix(m.rolls(p, entries, n+int(math.Floor(p.BonusRolls*m.Luck))), 1/float64(p.Rolls.Max-p.Rolls.Min+1))
		}
		result = result.then(pool)
	}
	return result
}

func (m model) rolls(p Pool, entries []Entry, left int) outcomes {
	if p.Entries[0].Chance != nil {
		result := nothing()
		for _, e := range entries {
			result = result.then(m.tries(p, e, left))
		}
		return result
	}
	weight := func(e Entry) float64 { return max(0, e.Weight+e.Quality*m.Luck) }
	sum := 0.0
	for _, e := range entries {
		sum += weight(e)
	}
	if left <= 0 || sum == 0 {
		return nothing()
	}
	result := outcomes{}
	for i, e := range entries {
		rest := entries
		if p.Unique {
			rest = slices.Delete(slices.Clone(entries), i, i+1)
		}
		result.mix(m.entry(e).then(m.rolls(p, rest, left-1)), weight(e)/sum)
	}
	return result
}

func (m model) tries(p Pool, e Entry, left int) outcomes {
	if left <= 0 {
		return nothing()
	}
	result := outcomes{}
	rest := m.tries(p, e, left-1)
	success := m.entry(e)
	if !p.Unique {
		success = success.then(rest)
	}
	result.mix(success, *e.Chance)
	result.mix(rest, 1-*e.Chance)
	return result
}

func (m model) entry(e Entry) outcomes {
	result := outcomes{}
	for n := e.Count.Min; n <= e.Count.Max; n++ {
		one := nothing()
		shares := e.Among
		if e.Item != "" {
			shares = []Share{{e.Item, 1}}
		}
		if len(shares) > 0 {
			one = outcomes{}
		}
		sum := 0.0
		for _, s := range shares {
			sum += s.Weight
		}
		for _, s := range shares {
			var counts [len(itemNames)]int
			counts[slices.Index(itemNames[:], s.Item)] = n
			one[counts] += s.Weight / sum
		}
		for i := 0; e.Table != nil && i < n; i++ {
			one = one.then(m.table(e.Table))
		}
		result.mix(one, 1/float64(e.Count.Max-e.Count.Min+1))
	}
	return result
}

// randomModel returns a small random table, with a looter.
func randomModel(t *testing.T, seed uint64) (model, *Table) {
	r := rand.New(rand.NewPCG(seed, 0))
	var registry tag.Registry
	id, _ := registry.Add("Lucky")
	m := model{Looter{Luck: float64(r.IntN(4) - 1), Tags: &tag.Set{}}, map[*Table][]Pool{}}
	if r.IntN(2) == 0 {
		m.Tags.Add(&registry, id)
	}
	when := func() *tag.Query {
		if r.IntN(5) > 0 {
			return nil
		}
		return tag.AllOf("Lucky").Compile(func(string) tag.ID { return id })
	}
	span := func(most int) *Range {
		least := r.IntN(most + 1)
		return &Range{Min: least, Max: least + r.IntN(most-least+1)}
	}
	var table *Table
	for level := range 2 {
		pools := make([]Pool, 1+r.IntN(1+level))
		for i := range pools {
			p := Pool{Rolls: span(2), BonusRolls: float64(r.IntN(2)) / 2, Unique: r.IntN(2) == 0, When: when()}
			byChance := r.IntN(3) == 0
			for range 1 + r.IntN(3) {
				e := Entry{Count: span(2), When: when(), Weight: float64(1+r.IntN(8)) / 2, Quality: float64(r.IntN(3) - 1)}
				if byChance {
					e.Chance = new(e.Weight / 4)
					e.Weight = 0
					e.Quality = 0
				}
				switch kind := r.IntN(6); {
				case kind < len(itemNames):
					e.Item = itemNames[kind]
				case kind == 3:
					e.Among = []Share{{"a", 1}, {"c", 3}}
				case kind == 4:
					e.Table = table
				}
				p.Entries = append(p.Entries, e)
			}
			pools[i] = p
		}
		table = must(t, fmt.Sprint("level", level), pools...)
		m.pools[table] = pools
	}
	return m, table
}

func must(t testing.TB, id string, pools ...Pool) *Table {
	t.Helper()
	table, err := New(id, pools...)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func oddsOf(t *testing.T, table *Table, looter Looter) map[string]Odds {
	t.Helper()
	odds, err := table.Odds(looter)
	if err != nil {
		t.Fatal(err)
	}
	return odds
}

func outcomesOf(t *testing.T, table *Table, looter Looter) map[Outcome]Odds {
	t.Helper()
	odds, err := table.Outcomes(looter)
	if err != nil {
		t.Fatal(err)
	}
	return odds
}

func TestOddsEqualEnumeration(t *testing.T) {
	for seed := range uint64(400) {
		m, table := randomModel(t, seed)
		odds, all := oddsOf(t, table, m.Looter), m.table(table)
		for i, item := range itemNames {
			var want Odds
			for counts, p := range all {
				want.Chance += p * float64(min(1, counts[i]))
				want.Mean += p * float64(counts[i])
			}
			if got := odds[item]; math.Abs(got.Chance-want.Chance) > 1e-12 || math.Abs(got.Mean-want.Mean) > 1e-12 || got.Margin != 0 {
				t.Fatalf("seed %d, item %s: got %+v, want %+v", seed, item, got, want)
			}
		}
	}
}

// fits checks a sample against the odds, within five standard errors.
func fits(t *testing.T, what string, table *Table, looter Looter, rolls int) {
	t.Helper()
	var s Sample
	if err := s.Add(table, rand.NewPCG(7, 7), looter, rolls); err != nil {
		t.Fatal(err)
	}
	odds := outcomesOf(t, table, looter)
	for _, item := range slices.AppendSeq(slices.Collect(maps.Keys(odds)), maps.Keys(s.items)) {
		want, got := odds[item], s.OddsOf(item)
		spread := 5*math.Sqrt(want.Chance*(1-want.Chance)/float64(rolls)) + 1e-9 + want.Margin
		if math.Abs(got.Chance-want.Chance) > spread || math.Abs(got.Mean-want.Mean) > 0.05*want.Mean+4*spread {
			t.Errorf("%s, item %s: saw %+v, computed %+v", what, item, got, want)
		}
	}
}

func TestSamplesFitTheOdds(t *testing.T) {
	for seed := range uint64(150) {
		m, table := randomModel(t, seed)
		fits(t, fmt.Sprint("seed ", seed), table, m.Looter, 20_000)
	}
	for _, e := range []Entry{
		{Chance: new(0.05), Smooth: true}, {Chance: new(0.5), Smooth: true}, {Chance: new(0.1), Pity: &Pity{Guarantee: 5}},
		{Chance: new(0.0), Pity: &Pity{After: 3, Step: 0.1}}, {Chance: new(0.006), Pity: &Pity{After: 73, Step: 0.06, Guarantee: 90}},
	} {
		e.Item = "a"
		fits(t, fmt.Sprintf("%+v", e), must(t, "streak", Pool{Entries: []Entry{e}}), Looter{}, 200_000)
	}
}

func TestWhatWouldExplodeIsEstimated(t *testing.T) {
	const entries, picks = 100, 10
	pool := Pool{Rolls: &Range{Min: picks, Max: picks}, Unique: true}
	for i := range entries {
		pool.Entries = append(pool.Entries, Entry{Item: fmt.Sprint(i), Weight: 1})
	}
	got := oddsOf(t, must(t, "wide", pool), Looter{})["0"]
	if got.Margin == 0 || math.Abs(got.Chance-0.1) > 2*got.Margin {
		t.Errorf("got %+v, want an estimate of 0.1", got)
	}

	// A guarantee on every second try makes two tries certain, which independence would not.
	twice := Pool{Rolls: &Range{Min: 2, Max: 2}, Entries: []Entry{{Item: "a", Chance: new(0.0), Pity: &Pity{Guarantee: 2}}}}
	if got := oddsOf(t, must(t, "twice", twice), Looter{})["a"]; got.Margin == 0 || got.Chance != 1 {
		t.Errorf("got %+v, want an estimate of 1", got)
	}
}

func TestRollsFor(t *testing.T) {
	for _, c := range []struct{ chance, confidence, want float64 }{
		{0.5, 0.5, 1}, {0.5, 0.75, 2}, {0.1, 0.5, 7}, {0.1, 0.99, 44}, {1, 0.99, 1}, {2e-7, 0.5, 3_465_736}, {0, 0.5, math.Inf(1)},
	} {
		if got := (Odds{Chance: c.chance}).RollsFor(c.confidence); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
