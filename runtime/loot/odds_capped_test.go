package loot

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var itemRarities = map[string][]Rarity{
	"a": {{Name: "Rare", MinLevel: 5}, {Name: "Common"}, {Name: "Magic", MinLevel: 1}},
	"b": {{Name: "Rare", MinLevel: 3}},
}

// A list is the drops of one roll, in order, with three bytes for each: its item, its count and the initial of its rarity.
type list string

const dropBytes = 3

// lists is the probability of each list.
type lists map[list]float64

func (l lists) mix(other lists, p float64) {
	for x, q := range other {
		l[x] += p * q
	}
}

// listModel enumerates every list that a roll can give, straight from the rules.
type listModel struct {
	Looter
	pools map[*Table][]Pool
	// room is the cap in force. Cutting each list to it at once keeps them few, and a list's start does not depend on its end.
	room     int
	rarities map[string]float64
	// tooMany is set if the lists are too many to enumerate.
	tooMany *bool
}

func (m listModel) then(first, second lists) lists {
	both := lists{}
	if len(first)*len(second) > 20_000 {
		*m.tooMany = true
		return both
	}
	for x, p := range first {
		for y, q := range second {
			joined := x + y
			both[joined[:min(len(joined), dropBytes*m.room)]] += p * q
		}
	}
	return both
}

func (m listModel) table(t *Table) lists {
	m.room = min(m.room, cmp.Or(t.MaxDrops(), m.room))
	result := lists{"": 1}
	for _, p := range m.pools[t] {
		if !p.When.Matches(m.Tags) {
			continue
		}
		entries := slices.DeleteFunc(slices.Clone(p.Entries), func(e Entry) bool { return !e.When.Matches(m.Tags) })
		pool := lists{}
		for n := p.Rolls.Min; n <= p.Rolls.Max; n++ {
			rolls := n + int(math.Floor(p.BonusRolls*m.Luck))
			if p.Entries[0].Chance != nil {
				pool.mix(m.tries(p, entries, 0, rolls), 1/float64(p.Rolls.size()))
			} else {
				pool.mix(m.picks(p, entries, rolls), 1/float64(p.Rolls.size()))
			}
		}
		result = m.then(result, pool)
	}
	return result
}

func (m listModel) picks(p Pool, entries []Entry, left int) lists {
	weight := func(e Entry) float64 { return max(0, e.Weight+e.Quality*m.Luck) }
	sum := 0.0
	for _, e := range entries {
		sum += weight(e)
	}
	if left <= 0 || sum == 0 || *m.tooMany {
		return lists{"": 1}
	}
	result := lists{}
	for i, e := range entries {
		rest := entries
		if p.Unique {
			rest = slices.Delete(slices.Clone(entries), i, i+1)
		}
		result.mix(m.then(m.entry(e), m.picks(p, rest, left-1)), weight(e)/sum)
	}
	return result
}

// tries goes on from the i-th entry, in a roll that counts among those that are left.
func (m listModel) tries(p Pool, entries []Entry, i, left int) lists {
	if left <= 0 || *m.tooMany {
		return lists{"": 1}
	}
	if i == len(entries) {
		return m.tries(p, entries, 0, left-1)
	}
	afterFailure := m.tries(p, entries, i+1, left)
	afterSuccess := afterFailure
	if p.Unique {
		afterSuccess = m.tries(p, slices.Delete(slices.Clone(entries), i, i+1), i, left)
	}
	chance := max(0, min(*entries[i].Chance+entries[i].Quality*m.Luck, 1))
	result := lists{}
	result.mix(m.then(m.entry(entries[i]), afterSuccess), chance)
	result.mix(afterFailure, 1-chance)
	return result
}

func (m listModel) entry(e Entry) lists {
	m.Level = cmp.Or(e.Level, m.Level)
	if e.Rarities != nil {
		m.rarities = e.Rarities
	}
	var inner lists
	if e.Table != nil {
		inner = m.table(e.Table)
	}
	result := lists{}
	for n := e.Count.Min; n <= e.Count.Max; n++ {
		count := n + int(math.Floor(e.BonusCount*m.Luck))
		one := lists{"": 1}
		switch {
		case count <= 0:
		case e.Table != nil:
			for range count {
				one = m.then(one, inner)
			}
		case e.Item != "":
			one = m.drop(e.Item, count)
		case e.Among != nil:
			one = lists{}
			for _, share := range e.Among {
				one.mix(m.drop(share.Item, count), share.Weight/(e.Among[0].Weight+e.Among[1].Weight))
			}
		}
		result.mix(one, 1/float64(e.Count.size()))
	}
	return result
}

func (m listModel) drop(item string, count int) lists {
	start := list(item) + list([]byte{byte(count)})
	weights := lists{}
	sum := 0.0
	for _, r := range itemRarities[item] {
		if r.MinLevel <= cmp.Or(m.Level, 1) {
			weights[start+list(r.Name[:1])] = m.rarities[r.Name]
			sum += m.rarities[r.Name]
		}
	}
	if sum == 0 {
		return lists{start + "-": 1}
	}
	result := lists{}
	result.mix(weights, 1/sum)
	return result
}

// odds counts an outcome in every list.
func (l lists) odds(outcome Outcome) (odds Odds) {
	for drops, p := range l {
		count := 0
		for i := 0; i < len(drops); i += dropBytes {
			if drops[i] == outcome.Item[0] && (outcome.Rarity == "" || drops[i+2] == outcome.Rarity[0]) {
				count += int(drops[i+1])
			}
		}
		odds.Chance += p * float64(min(1, count))
		odds.Mean += p * float64(count)
	}
	return odds
}

// randomListModel returns three small random tables within each other, with caps, bonuses, levels and rarities.
func randomListModel(t *testing.T, seed uint64) (listModel, *Table) {
	plain, _ := randomModel(t, seed)
	r := rand.New(rand.NewPCG(seed, 1))
	m := listModel{Looter: plain.Looter, pools: map[*Table][]Pool{}, room: 1000, tooMany: new(false)}
	m.Level = float64(2 * r.IntN(4))

	var table *Table
	for depth := range 3 {
		other, source := randomModel(t, 3*seed+uint64(depth))
		pools := other.pools[source]
		for i := range pools {
			pools[i].Rolls.Max += r.IntN(2)
			for j := range pools[i].Entries {
				varyEntry(r, &pools[i].Entries[j], table)
			}
		}
		var err error
		table, err = NewCapped(fmt.Sprint("depth", depth), r.IntN(4), pools...)
		if err != nil {
			t.Fatal(err)
		}
		m.pools[table] = pools
	}
	return m, table
}

func varyEntry(r *rand.Rand, e *Entry, inner *Table) {
	if e.Table != nil || r.IntN(4) == 0 {
		e.Item = ""
		e.Among = nil
		e.Table = inner
	}
	if r.IntN(2) == 0 {
		e.Count = &Range{Min: 1, Max: 1}
	}
	if r.IntN(4) == 0 {
		e.BonusCount = float64(r.IntN(4)-1) / 2
	}
	if e.Chance != nil {
		e.Quality = float64(r.IntN(3)-1) / 4
	}
	if r.IntN(4) == 0 {
		e.Level = float64(1 + r.IntN(6))
	}
	if r.IntN(3) == 0 {
		e.Rarities = map[string]float64{"Rare": 1, "Magic": float64(r.IntN(3)), "Common": float64(r.IntN(2))}
		e.ItemRarities = itemRarities
	}
}

func TestOddsEqualEnumerationOfOrders(t *testing.T) {
	const seeds = 500
	compared, bitten := 0, 0
	for seed := range uint64(seeds) {
		m, table := randomListModel(t, seed)
		all := m.table(table)
		if *m.tooMany {
			continue
		}
		compared++
		if table.maxDrops > 0 && newCalculation(table, m.Looter).extentOf(table).drops > float64(table.maxDrops) {
			bitten++
		}
		odds := outcomesOf(t, table, m.Looter)
		for _, item := range itemNames {
			for _, rarity := range []string{"", "Common", "Magic", "Rare"} {
				outcome := Outcome{Item: item, Rarity: rarity}
				want := all.odds(outcome)
				got, listed := odds[outcome]
				isNear := math.Abs(got.Chance-want.Chance) < 1e-11 && math.Abs(got.Mean-want.Mean) < 1e-11
				if !isNear || got.Margin != 0 || listed != (want.Chance > 0) {
					t.Fatalf("seed %d, %v: got %+v, want %+v", seed, outcome, got, want)
				}
			}
		}
	}
	t.Logf("compared %d tables, of which %d can pass their cap", compared, bitten)
	if compared < seeds*3/4 || bitten < seeds/4 {
		t.Error("too few of the tables test anything")
	}
}

func TestSamplesFitTheOddsUnderCaps(t *testing.T) {
	for seed := range uint64(150) {
		m, table := randomListModel(t, seed)
		fits(t, fmt.Sprint("seed ", seed), table, m.Looter, 20_000)
	}
	for _, e := range []Entry{
		{Chance: new(0.05), Smooth: true},
		{Chance: new(0.0), Pity: &Pity{Guarantee: 5}},
		{Chance: new(0.1), Pity: &Pity{After: 3, Step: 0.1}},
	} {
		e.Item = "b"
		e.Quality = 0.05
		table := mustCap(t, 1, Pool{Entries: []Entry{{Item: "a", Chance: new(0.3)}, e, {Item: "c", Chance: new(0.5)}}})
		fits(t, fmt.Sprintf("%+v", e), table, Looter{Luck: 2}, 200_000)
		if got := oddsOf(t, table, Looter{Luck: 2})["c"]; got.Margin != 0 {
			t.Errorf("%+v: one try with a counter made an estimate of %+v", e, got)
		}
	}
}

func mustCap(t *testing.T, maxDrops int, pools ...Pool) *Table {
	t.Helper()
	table, err := NewCapped("capped", maxDrops, pools...)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// evenPool returns a pool of items named "0", "1" and so on, all of one weight.
func evenPool(entries int, rolls Range, unique bool) Pool {
	pool := Pool{Rolls: &rolls, Unique: unique}
	for i := range entries {
		pool.Entries = append(pool.Entries, Entry{Item: fmt.Sprint(i), Weight: 1})
	}
	return pool
}

func TestLargeCappedTablesStayExact(t *testing.T) {
	rare := Pool{Rolls: &Range{Min: 7, Max: 7}, Entries: []Entry{{Item: "0", Weight: 1e-15}, {Item: "1", Weight: 1}}}
	for name, c := range map[string]struct {
		table *Table
		want  float64
	}{
		"many items":     {mustCap(t, 6, evenPool(5000, Range{Min: 7, Max: 7}, false)), atLeastOnce(1.0/5000, 6)},
		"many rolls":     {mustCap(t, 20, evenPool(50, Range{Min: 20, Max: MaxRolls}, false)), atLeastOnce(1.0/50, 20)},
		"unique":         {mustCap(t, 3, evenPool(20, Range{Min: 20, Max: 20}, true)), 3.0 / 20},
		"an idle cap":    {mustCap(t, 500, evenPool(500, Range{Min: 500, Max: 600}, true)), 1},
		"a minute share": {mustCap(t, 6, rare), 6e-15},
	} {
		if got := oddsOf(t, c.table, Looter{})["0"]; got.Margin != 0 || math.Abs(got.Chance/c.want-1) > 1e-9 {
			t.Errorf("%s: got %+v, want %v", name, got, c.want)
		}
	}
}

func TestCapsThatWouldExplodeAreEstimated(t *testing.T) {
	everyOther := Entry{Item: "1", Chance: new(0.0), Pity: &Pity{Guarantee: 2}}
	inStep := Pool{Entries: []Entry{everyOther, everyOther, {Item: "0", Chance: new(1.0)}}}
	streaky := Pool{Entries: []Entry{{Table: must(t, "streaky", Pool{Entries: []Entry{everyOther}}), Weight: 1}}}
	afterStreaky := Pool{Entries: []Entry{{Table: mustCap(t, 1, streaky, evenPool(1, once, false)), Weight: 1}}}
	for name, c := range map[string]struct {
		table *Table
		want  float64
	}{
		"one counter twice": {must(t, "twice", afterStreaky, streaky), 1}, // The try under the cap is always the one that fails.
		"unique":            {mustCap(t, 10, evenPool(100, Range{Min: 100, Max: 100}, true)), 0.1},
		"a high cap":        {mustCap(t, 9000, evenPool(9000, Range{Min: MaxRolls, Max: MaxRolls}, false)), atLeastOnce(1.0/9000, 9000)},
		"two counters":      {mustCap(t, 2, inStep), 0.5}, // They succeed together, where independence would give 0.75.
	} {
		if got := oddsOf(t, c.table, Looter{})["0"]; got.Margin == 0 || math.Abs(got.Chance-c.want) > 2*got.Margin {
			t.Errorf("%s: got %+v, want an estimate of %v", name, got, c.want)
		}
	}
}
