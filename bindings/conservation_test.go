package bindings_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/features"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

// edition is the market with its definitions under some names. What has another edition's names is dormant in it, but
// for the vest, which is redirected.
type edition struct {
	catalog                        *bindings.Catalog
	torch, mail, diary, fame, vest string
}

func marketEditions(t *testing.T) (editions []edition) {
	source, err := os.ReadFile("testdata/market/feature.lua")
	if err != nil {
		t.Fatal(err)
	}
	for _, n := range [][6]string{
		{"torch", "mail", "diary", "Fame", "vest", "jerkin"},
		{"lamp", "hauberk", "journal", "Renown", "jerkin", "vest"},
	} {
		const format = "return { torch = %q, mail = %q, diary = %q, fame = %q, vest = %q, old_vest = %q }"
		names := fmt.Sprintf(format, n[0], n[1], n[2], n[3], n[4], n[5])
		files := fstest.MapFS{"market/feature.lua": {Data: source}, "market/names.lua": {Data: []byte(names)}}
		catalog, err := bindings.Open(bindings.Config{FS: []fs.FS{files}, BuiltIn: features.FS})
		if err != nil {
			t.Fatal(err)
		}
		editions = append(editions, edition{catalog, "market:" + n[0], "market:" + n[1], "market:" + n[2], n[3], "market:" + n[4]})
	}
	return editions
}

// good is a kind of item, with the wear and the marks that tell its stacks apart.
type good struct {
	item string
	left any
	marks
}

// marks is what a script has given a stack. Each is zero unless it has.
type marks struct {
	extraLevels float64
	name        string
	glow        any
}

func goodOf(stack def.Stack) good {
	given := marks{extraLevels: stack.Level - 1, name: stack.Name, glow: stack.Stats.Field("Glow")}
	return good{item: stack.Handle.Item, left: wearOf(stack).Field("left"), marks: given}
}

func wearOf(stack def.Stack) *plain.Table {
	fields, _ := stack.Fragments.Field("market:wear").(*plain.Table)
	return fields
}

// person is what the model knows of a player. Its days and fame are by the name of the component and the attribute.
type person struct {
	id            uint64
	name, account string
	away          bool
	days, fame    map[string]float64
}

// deposit is an exported stack, with what the model knows of it.
type deposit struct {
	data  *plain.Table
	good  good
	count int
}

// market plays a game beside a model that only counts.
type market struct {
	t        *testing.T
	editions []edition
	edition
	game   *bindings.Game
	goods  map[good]int
	people []*person
	crates map[uint64]*person // by ID, with their owners
	bank   []deposit
	// did counts what has happened over all games, so that the test can tell that it tried everything.
	did map[string]int
}

func (m *market) world() *runtime.World { return m.game.World() }

func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func (m *market) pawn(p *person) def.Entity { return must(m.world().Info(m.world().Entity(p.id))).Pawn }

func (m *market) anyone(t *rapid.T) *person {
	if len(m.people) == 0 {
		t.Skip("nobody has come")
	}
	return m.people[rapid.IntRange(0, len(m.people)-1).Draw(t, "person")]
}

func (m *market) anyStack(t *rapid.T, holder def.Entity) def.Stack {
	stacks := must(m.world().Inventory(holder))
	if len(stacks) == 0 {
		t.Skip("it holds nothing")
	}
	return stacks[rapid.IntRange(0, len(stacks)-1).Draw(t, "stack")]
}

func (m *market) anyCrate(t *rapid.T) uint64 {
	if len(m.crates) == 0 {
		t.Skip("nothing is built")
	}
	return rapid.SampledFrom(slices.Sorted(maps.Keys(m.crates))).Draw(t, "crate")
}

// command checks that the world has a place exactly when the model does, and returns the player if so.
func (m *market) command(t *rapid.T, c runtime.Command, needsPlace bool) (player def.Entity) {
	present := len(slices.DeleteFunc(slices.Clone(m.people), func(p *person) bool { return p.away }))
	c.Joined = func(e def.Entity, refusal string) {
		if (refusal == "full") != (needsPlace && present == 3) {
			t.Fatalf("with %d present the refusal is %q", present, refusal)
		}
		if refusal == "" {
			player = e
		}
	}
	m.world().Submit(c)
	m.world().Flush()
	return player
}

func (m *market) visit(t *rapid.T) {
	p := &person{name: fmt.Sprint("visitor ", len(m.people)), days: map[string]float64{}, fame: map[string]float64{}}
	p.account = "account of " + p.name
	if player := m.command(t, runtime.Command{Kind: runtime.Join, Name: p.name, Account: p.account}, true); player != 0 {
		p.id = player.ID()
		m.people = append(m.people, p)
		for _, armour := range []string{m.mail, "market:plate"} {
			_, _, err := m.world().Give(m.pawn(p), def.ItemHandle{Item: armour}, 1)
			m.goods[good{item: armour}] += must(1, err)
		}
	}
}

func (m *market) comeOrGo(t *rapid.T) {
	p := m.anyone(t)
	name := rapid.SampledFrom([]string{p.name, p.name + "'"}).Draw(t, "name")
	c := runtime.Command{Kind: runtime.GoAway, Entity: m.world().Entity(p.id), Name: name}
	if p.away {
		c.Kind = runtime.ComeBack
	}
	if m.command(t, c, p.away) != 0 {
		p.away, p.name = !p.away, c.Name
		m.did["coming and going"]++
	}
}

func (m *market) give(t *rapid.T) {
	item := rapid.SampledFrom([]string{m.torch, m.torch, m.mail, m.vest, "market:plate"}).Draw(t, "item")
	made, count := good{item: item}, 1
	if item == m.torch {
		made.left, count = 10.0, rapid.IntRange(1, 7).Draw(t, "count")
	}
	made.extraLevels = rapid.SampledFrom([]float64{0, 0, 0, 1}).Draw(t, "extra levels")
	if m.accepts(t, m.pawn(m.anyone(t)), fmt.Sprintf("p:give(%q, %d, { level = %v })", item, count, 1+made.extraLevels)) {
		m.goods[made] += count
	}
}

func (m *market) burn(t *rapid.T) {
	stack := m.anyStack(t, m.pawn(m.anyone(t)))
	if wearOf(stack) != nil {
		m.goods[goodOf(stack)] -= stack.Count
		wearOf(stack).Set("left", rapid.IntRange(9, 10).Draw(t, "left"))
		m.goods[goodOf(stack)] += stack.Count
	}
}

func (m *market) take(t *rapid.T) {
	pawn := m.pawn(m.anyone(t))
	stack := m.anyStack(t, pawn)
	count := must(m.world().Count(pawn, def.ItemHandle{Item: stack.Handle.Item}))
	if count < stack.Count || must(m.world().Take(pawn, stack.Handle, 1)) != "" {
		t.Fatalf("%v cannot be counted or taken", stack.Handle)
	}
	m.goods[goodOf(stack)]--
	if stack.Definition == nil {
		m.did["taking what is dormant"]++
	}
}

func (m *market) move(stack def.Stack, to def.Entity) {
	_, refusal, err := m.world().Give(to, stack.Handle, 0)
	if must(refusal, err) == "" {
		m.did["trading"]++
	}
}

func (m *market) drop(t *rapid.T) {
	pawn := m.pawn(m.anyone(t))
	_, refusal, err := m.world().Drop(pawn, m.anyStack(t, pawn).Handle, "")
	must(refusal, err)
}

// gather takes a hero to each pickup in turn.
func (m *market) gather(t *rapid.T) {
	w, pawn := m.world(), m.pawn(m.anyone(t))
	for _, e := range w.Find(nil) {
		if info, _ := w.Info(e); info.Kind == "Pickup" {
			must(0, w.SetPose(pawn, runtime.Pose{Position: info.Motion.Position}))
			m.wait(t)
		}
	}
}

func (m *market) wait(t *rapid.T) {
	for range 35 {
		m.failOnFaults(t)
		m.world().Step()
	}
}

func (m *market) health(pawn def.Entity) (health, most float64) {
	health, _, _ = m.world().Attribute(pawn, "Health")
	most, _, _ = m.world().Attribute(pawn, "MaxHealth")
	return health, most
}

func (m *market) swap(t *rapid.T) {
	w, pawn := m.world(), m.pawn(m.anyone(t))
	stack := m.anyStack(t, pawn)
	must(0, w.SetBase(pawn, "Health", 1000))
	before, _ := m.health(pawn)
	if rapid.Bool().Draw(t, "by the quick bar") {
		slot := rapid.IntRange(1, 2).Draw(t, "slot")
		_, selected, _ := w.QuickBar(pawn)
		if selected != slot {
			must(w.SelectQuickSlot(pawn, slot))
			before, _ = m.health(pawn) // that was a swap of its own, perhaps for nothing
		}
		must(w.SetQuickSlot(pawn, slot, stack.Handle))
	} else {
		must(w.Equip(pawn, stack.Handle))
	}
	after, most := m.health(pawn)
	if after != min(before, most) {
		t.Fatalf("a swap took Health from %v to %v, of at most %v", before, after, most)
	}
	if before > 100 && most != before && most > 100 {
		m.did["swapping"]++
	}
}

func (m *market) grow(t *rapid.T) {
	p := m.anyone(t)
	p.days[m.diary]++
	p.fame[m.fame]++
	must(m.world().Component(m.pawn(p), m.diary)).Set("days", p.days[m.diary])
	must(0, m.world().SetBase(m.pawn(p), m.fame, p.fame[m.fame]))
}

func (m *market) build(t *rapid.T) {
	p := m.anyone(t)
	order := def.BuildOrder{Owner: m.world().Entity(p.id)}
	order.X, order.Z = int64(rapid.IntRange(1, 5).Draw(t, "plot"))*100_000, 15_000
	crate, refusal, err := m.world().Place("market:crate", order)
	if must(refusal, err) == "" {
		m.crates[crate.ID()] = p
		_, _, err = m.world().Give(crate, def.ItemHandle{Item: m.torch}, 2)
		m.goods[good{item: m.torch, left: 10.0}] += must(2, err)
	}
}

func (m *market) demolish(t *rapid.T) {
	w, id := m.world(), m.anyCrate(t)
	pawn, at := m.pawn(m.crates[id]), must(w.Pose(w.Entity(id))).Position
	// Pawns stop a ray, so the owner stands nearer than anyone who has been gathering there.
	// Its crosshair is 60 to the right of its eye.
	must(0, w.SetPose(pawn, runtime.Pose{Position: geom.Vec3{X: at.X - 86, Y: -60}}))
	must(w.Activate(pawn, "building:demolish", nil))
	if w.Entity(id) == 0 {
		delete(m.crates, id)
		m.goods[good{item: "building:wood"}] += 5
		m.did["demolishing"]++
	}
}

func (m *market) reload(t *rapid.T) {
	m.chooseEdition(t)
	if faults := m.game.Reload(m.catalog); faults.Failed() {
		t.Fatal(faults)
	}
}

func (m *market) saveAndLoad(t *rapid.T) {
	m.chooseEdition(t)
	m.game = loadFile(m.t, m.catalog, saveFile(m.t, m.game))
}

func (m *market) failOnFaults(t *rapid.T) {
	for _, e := range m.world().Events() {
		if e.Kind == event.Fault {
			t.Fatal(e.Detail)
		}
	}
}

func (m *market) agreesWithModel(t *rapid.T) {
	m.failOnFaults(t)
	w, found := m.world(), map[good]int{}
	for _, e := range w.Find(nil) {
		for _, stack := range must(w.Inventory(e)) {
			found[goodOf(stack)] += stack.Count
		}
	}
	maps.DeleteFunc(m.goods, func(_ good, count int) bool { return count == 0 })
	if !maps.Equal(found, m.goods) || len(w.Players()) != len(m.people) {
		t.Fatalf("the world has %v and %d players, and should have %v and %d", found, len(w.Players()), m.goods, len(m.people))
	}
	for _, p := range m.people {
		info := must(w.Info(w.Entity(p.id)))
		fame, _, _ := w.Attribute(info.Pawn, m.fame)
		days := must(w.Component(info.Pawn, m.diary)).Field("days")
		if info.Name != p.name || info.Account != p.account || info.Away != p.away || fame != p.fame[m.fame] || days != p.days[m.diary] {
			t.Fatalf("%+v is %s of %s, away: %t, with %v fame and %v days", *p, info.Name, info.Account, info.Away, fame, days)
		}
	}
	for id, owner := range m.crates {
		if got := must(w.Info(w.Entity(id))).Owner; got.ID() != owner.id {
			t.Fatalf("the crate of %s belongs to %v", owner.name, got)
		}
	}
}

func TestNoItemFieldOrPlayerIsLostOrDoubled(t *testing.T) {
	editions, did := marketEditions(t), map[string]int{}
	testenv.Property(t, func(rt *rapid.T) {
		m := &market{t: t, editions: editions, edition: editions[0], goods: map[good]int{}, crates: map[uint64]*person{}, did: did}
		m.game = startGame(t, m.catalog, bindings.GameConfig{Experience: "market"})
		m.visit(rt)
		for range 3 { // each is some 30 steps, and a story needs more
			rt.Repeat(map[string]func(*rapid.T){
				"": m.agreesWithModel, "visit": m.visit, "come or go": m.comeOrGo, "grow": m.grow,
				"give": m.give, "give more": m.give, "burn": m.burn, "take": m.take, "swap": m.swap, "swap again": m.swap,
				"drop": m.drop, "gather": m.gather, "wait": m.wait, "build": m.build, "demolish": m.demolish,
				"trade":  func(t *rapid.T) { m.move(m.anyStack(t, m.pawn(m.anyone(t))), m.pawn(m.anyone(t))) },
				"store":  func(t *rapid.T) { m.move(m.anyStack(t, m.pawn(m.anyone(t))), m.world().Entity(m.anyCrate(t))) },
				"divide": m.divide, "divide again": m.divide, "mark": m.mark, "deposit": m.deposit, "withdraw": m.withdraw,
				"reload": m.reload, "save and load": m.saveAndLoad,
			})
		}
	})
	t.Log(did)
	deeds := []string{
		"coming and going", "taking what is dormant", "trading", "swapping", "demolishing",
		"splitting", "merging", "giving some", "dropping some", "marking", "withdrawing", "redirecting",
	}
	for _, deed := range deeds {
		if did[deed] < 10 {
			t.Errorf("the games have too little %s: %d", deed, did[deed])
		}
	}
}

func TestALoadKnowsTheNamesThatAReloadDoes(t *testing.T) {
	editions := marketEditions(t)
	const question = `p:count("market:torch"), p:stacks("market:mail (stats)"), p:component("market:diary"), p:equip("market:mail")`
	game := startGame(t, editions[0].catalog, bindings.GameConfig{Experience: "market"})
	loaded := loadFile(t, editions[1].catalog, saveFile(t, game))
	if faults := game.Reload(editions[1].catalog); faults.Failed() {
		t.Fatal(faults)
	}
	for _, g := range []*bindings.Game{game, loaded} {
		p := map[string]def.Entity{"p": g.World().Game()}
		if got, err := g.Eval(question, p); fmt.Sprint(got) != `[0 0 nil nil "missing"]` {
			t.Errorf("got %v and %v", got, err)
		}
		if _, err := g.Eval(`p:count("market:torhc")`, p); err == nil {
			t.Error("a name that never was is no error")
		}
	}
}
