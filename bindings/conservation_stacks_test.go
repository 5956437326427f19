package bindings_test

import (
	"fmt"
	"maps"
	"slices"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// These are the market's deeds that part, change, export and redirect stacks.

// accepts runs a call of Lua, with an entity as p, and reports whether it was not refused.
func (m *market) accepts(t *rapid.T, p def.Entity, call string) bool {
	results, err := m.game.Eval(call, map[string]def.Entity{"p": p})
	if err != nil {
		t.Fatal(err)
	}
	return results[0] != "nil"
}

// inLua returns an expression for a stack.
func (m *market) inLua(stack def.Stack) string {
	stacks := must(m.world().Inventory(stack.Holder))
	i := slices.IndexFunc(stacks, func(s def.Stack) bool { return s.Handle == stack.Handle })
	return fmt.Sprintf("p:items()[%d]", i+1)
}

// divide does something to part of a stack, which may be more than there is. None of these makes or destroys an item.
func (m *market) divide(t *rapid.T) {
	pawn := m.pawn(m.anyone(t))
	stack, other := m.inLua(m.anyStack(t, pawn)), m.inLua(m.anyStack(t, pawn))
	count := rapid.IntRange(1, 3).Draw(t, "count")
	taker := fmt.Sprintf("world:players()[%d].pawn", 1+slices.Index(m.people, m.anyone(t)))
	calls := map[string]string{
		"splitting":     fmt.Sprintf("%s:split(%d)", stack, count),
		"merging":       fmt.Sprintf("%s:merge(%s)", stack, other),
		"giving some":   fmt.Sprintf("%s:give(%s, %d)", taker, stack, count),
		"dropping some": fmt.Sprintf(`p:drop(%s, { count = %d, pickup = "market:heap" })`, stack, count),
	}
	deed := rapid.SampledFrom(slices.Sorted(maps.Keys(calls))).Draw(t, "deed")
	if m.accepts(t, pawn, calls[deed]) {
		m.did[deed]++
	}
}

func (m *market) mark(t *rapid.T) {
	stack := m.anyStack(t, m.pawn(m.anyone(t)))
	marked := goodOf(stack)
	call := `:rename("Pride")`
	if rapid.Bool().Draw(t, "by a stat") {
		call = `:set_stat("Glow", 2)`
		marked.glow = 2.0
	} else {
		marked.name = "Pride"
	}
	if m.accepts(t, stack.Holder, m.inLua(stack)+call) {
		m.goods[goodOf(stack)] -= stack.Count
		m.goods[marked] += stack.Count
		m.did["marking"]++
	}
}

// deposit takes a stack out of the world, to be withdrawn in any later game and edition.
func (m *market) deposit(t *rapid.T) {
	stack := m.anyStack(t, m.pawn(m.anyone(t)))
	data, refusal, err := m.world().ExportItem(stack.Handle)
	if must(refusal, err) != "" || must(m.world().Take(stack.Holder, stack.Handle, stack.Count)) != "" {
		t.Fatalf("%v cannot be exported or taken", stack.Handle)
	}
	m.goods[goodOf(stack)] -= stack.Count
	m.bank = append(m.bank, deposit{data: data, good: goodOf(stack), count: stack.Count})
}

func (m *market) withdraw(t *rapid.T) {
	if len(m.bank) == 0 {
		t.Skip("the bank is empty")
	}
	d := m.bank[0]
	_, refusal, err := m.world().ImportItem(m.pawn(m.anyone(t)), d.data)
	if must(refusal, err) == "" {
		d.good.item = m.redirected(d.good.item)
		m.goods[d.good] += d.count
		m.bank = m.bank[1:]
		m.did["withdrawing"]++
	}
}

// redirected returns what the stacks of an item are in this edition. Each takes over the vests of the other.
func (m *market) redirected(item string) string {
	if slices.ContainsFunc(m.editions, func(e edition) bool { return e.vest == item }) {
		return m.vest
	}
	return item
}

// chooseEdition picks the edition that the game is about to have.
func (m *market) chooseEdition(t *rapid.T) {
	m.edition = m.editions[rapid.IntRange(0, 1).Draw(t, "edition")]
	goods := map[good]int{}
	for g, count := range m.goods {
		if next := m.redirected(g.item); next != g.item {
			g.item = next
			m.did["redirecting"]++
		}
		goods[g] += count
	}
	m.goods = goods
}
