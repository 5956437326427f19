package runtime_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// FuzzRandomPlay plays random content whose callbacks do random things, and audits the world after every
// move. The seeds below run as an ordinary test; go test -fuzz tries others.
func FuzzRandomPlay(f *testing.F) {
	for seed := range uint64(25) {
		f.Add(seed)
	}
	f.Add(uint64(493)) // a cue handler runs at the limit of nesting
	f.Fuzz(func(t *testing.T, seed uint64) {
		plain, noisy := play(t, seed, false), play(t, seed, true)
		if plain != noisy {
			t.Errorf("the hash is %s, but %s with cue handlers and refused swaps", plain, noisy)
		}
	})
}

// chaos is one random game, with the test's own record of what its scripts did.
type chaos struct {
	*runtime.World
	t    *testing.T
	luck dice
	// cosmetics adds cue handlers and swaps that are refused, neither of which may change the outcome.
	cosmetics bool
	features  map[string]*def.Feature
	leaving   string // the mod that is being turned off
	fuel      int    // how many more things scripts may do in this move
	storm     bool   // scripts repeat one deed, which makes loops
	deed      int
	loading   bool

	entities  []def.Entity
	loose     map[looseTag]int
	appliers  map[def.EffectHandle][]string
	grants    []owned[def.GrantHandle]
	tasks     []owned[def.TaskHandle]
	casts     []cast
	ends      map[def.TaskHandle]int
	hooked    map[def.EffectHandle]int
	importers map[def.Entity]bool

	started, activeCues, parts int
}

type looseTag struct {
	entity       def.Entity
	name, author string
}

type owned[H any] struct {
	handle H
	author string
}

type cast struct {
	handle def.TaskHandle
	owner  def.Entity
	*def.Ability
}

func newChaos(t *testing.T, seed uint64, cosmetics bool) *chaos {
	c := &chaos{
		t: t, luck: newDice(seed), cosmetics: cosmetics, loose: map[looseTag]int{},
		appliers: map[def.EffectHandle][]string{}, ends: map[def.TaskHandle]int{},
		hooked: map[def.EffectHandle]int{}, importers: map[def.Entity]bool{},
	}
	c.features = map[string]*def.Feature{"base": base(c.luck)}
	for _, id := range mods {
		c.features[id] = c.mod(id, c.luck.Uint64())
	}
	var faults def.Faults
	c.World, faults = runtime.New(runtime.Config{Features: c.active(), Experience: "base:game", Seed: seed})
	if faults.Failed() {
		t.Fatal(faults)
	}
	c.Start()
	return c
}

// play returns the hash at the end of the play, before everything is turned off.
func play(t *testing.T, seed uint64, cosmetics bool) string {
	c := newChaos(t, seed, cosmetics)
	for range 120 {
		c.fuel = 30
		c.storm = c.luck.oneIn(15)
		c.deed = c.luck.IntN(deeds)
		if c.storm {
			c.fuel = 150
		}
		c.move()
		c.audit()
	}
	hash := c.Hash()
	for _, id := range mods {
		c.fuel = 30
		c.turnOff(id)
		c.audit()
	}
	c.auditEmpty()
	return hash
}

// active lists the features in the order of a map, which must not matter.
func (c *chaos) active() []*def.Feature { return slices.Collect(maps.Values(c.features)) }

func (c *chaos) swap() {
	if faults := c.Swap(c.active()); faults.Failed() {
		c.t.Fatal(faults)
	}
}

func (c *chaos) move() {
	d := c.luck
	id, seed := pick(d, mods...), d.Uint64()
	switch roll := d.IntN(40); {
	case roll == 0:
		c.turnOff(id)
	case roll == 1:
		c.features["base"] = base(d)
		c.swap()
	case roll == 2:
		c.refuseSwap(id, seed)
	case roll < 5 || c.features[id] == nil && roll < 12:
		c.features[id] = c.mod(id, seed)
		c.swap()
	case roll < 14:
		for range 1 + d.IntN(4) {
			c.tally()
			c.Step()
		}
	case c.features[id] != nil:
		c.act(id, c.anyone(), 0, d.IntN(deeds))
	}
}

func (c *chaos) turnOff(id string) {
	delete(c.features, id)
	c.leaving = id
	c.swap()
	c.leaving = ""
	maps.DeleteFunc(c.loose, func(l looseTag, _ int) bool { return l.author == id })
	c.auditGone(id)
}

func (c *chaos) refuseSwap(id string, seed uint64) {
	if !c.cosmetics {
		return
	}
	broken := maps.Clone(c.features)
	broken[id] = c.mod(id, seed)
	broken[id].Tags = append(broken[id].Tags, "t.a.New")
	broken[id].Effects[0].Tags = []string{"Undeclared"}
	before := c.Hash()
	if faults := c.Swap(slices.Collect(maps.Values(broken))); !faults.Failed() || c.Hash() != before {
		c.t.Fatalf("a broken swap gave the faults %v, and took the hash from %s to %s", faults, before, c.Hash())
	}
}

// anyone returns a pawn, which now and then is one that was destroyed.
func (c *chaos) anyone() def.Entity {
	if !c.luck.oneIn(10) {
		c.entities = slices.DeleteFunc(c.entities, func(e def.Entity) bool { return !c.Exists(e) })
	}
	if len(c.entities) < 2 {
		c.spawn()
	}
	if len(c.entities) == 0 {
		return c.Game()
	}
	return pick(c.luck, c.entities...)
}

func (c *chaos) spawn() {
	if len(c.Find(nil)) > 6 {
		return
	}
	if e, err := c.Spawn("base:pawn", def.Spawn{}); err == nil {
		c.entities = append(c.entities, e)
	}
}

// script is what every callback runs.
func (c *chaos) script(author string, self def.Entity, task def.TaskHandle) error {
	if c.features[author] == nil && author != c.leaving {
		c.t.Fatalf("a script of %s ran while it was off", author)
	}
	if c.Cosmetic() {
		return nil
	}
	for i := 0; i < 2 && c.fuel > 0 && (c.storm || c.luck.oneIn(3)); i++ {
		c.fuel--
		deed := c.deed
		if !c.storm || c.luck.oneIn(4) {
			deed = c.luck.IntN(deeds)
		}
		if c.luck.oneIn(5) {
			self = c.anyone()
		}
		c.act(author, self, task, deed)
	}
	return sometimes(c.luck, 50, errors.New("the script failed"))
}

func (c *chaos) body(author string) def.Body {
	return func(t *def.Task) (def.Wait, error) {
		if t.Waits == 0 {
			c.tasks = append(c.tasks, owned[def.TaskHandle]{t.Handle, author})
		}
		err := c.script(author, t.Owner, t.Handle)
		wait := c.luck.wait()
		if c.luck.oneIn(5) && len(c.entities) > 0 {
			wait.On = pick(c.luck, c.entities...)
		}
		return wait, err
	}
}

func (c *chaos) handleCue(e def.Entity, _ string, _ *def.Cue) error {
	c.Random("chance m1:e0").Uint64()
	if _, err := c.View(e); err != nil {
		c.t.Fatalf("a cue handler cannot read its entity: %v", err)
	}
	if _, err := c.WhyNot(e, "m1:a0", nil); err == nil && len(c.tasks) > 0 {
		c.StopTask(c.tasks[len(c.tasks)-1].handle)
	}
	if c.loading {
		return nil // a load shows every active cue afresh, so a camera pushed here would not be the save's
	}
	return errors.Join(c.Destroy(e), c.SetBase(e, "X", 1), c.AddTag(e, "U", nil), c.PushCamera(e, "base:view", nil))
}

const deeds = 34

// act does one thing on behalf of a mod. Many are mistakes, such as the use of a destroyed entity,
// whose errors are of no interest: the audit shows that they changed nothing.
func (c *chaos) act(author string, e def.Entity, task def.TaskHandle, deed int) {
	d, by := c.luck, &def.Origin{Feature: author}
	effect := fmt.Sprint(pick(d, mods...), ":e", d.IntN(effectsPerMod))
	ability := fmt.Sprint(pick(d, author, pick(d, mods...)), ":a", d.IntN(abilitiesPerMod))
	loose := looseTag{e, pick(d, stateTags...), author}
	how := def.Application{Level: sometimes(d, 2, new(2.0)), By: by}
	how.Stacks = sometimes(d, 5, 3)
	how.Duration = sometimes(d, 6, new(pick(d, 0.1, 1.5, math.Inf(1))))
	if d.oneIn(2) && len(c.entities) > 0 {
		how.Source = pick(d, c.entities...)
	}
	if (task == 0 || d.oneIn(4)) && len(c.tasks) > 0 {
		task = pick(d, c.tasks...).handle
	}
	switch deed {
	case 0:
		if d.oneIn(2) {
			_ = c.Destroy(e)
		}
	case 1:
		c.spawn()
	case 2, 3, 4:
		_, _ = c.Activate(e, ability, nil)
	case 5:
		_, _ = c.Cancel(e, ability)
	case 6:
		c.StopTask(task)
	case 7:
		_, _ = c.Commit(task)
	case 8:
		h, _, _ := c.Hold(task, effect, how)
		c.appliers[h] = append(c.appliers[h], "a task")
	case 9, 10:
		if effects, _ := c.Effects(e); len(effects) > 0 {
			_, _ = c.RemoveEffect(pick(d, effects...).Handle, d.IntN(2))
		}
	case 11:
		c.loose[loose]++
		if c.AddTag(e, loose.name, by) != nil {
			c.loose[loose]--
		}
	case 12:
		for _, loose.name = range stateTags {
			if c.loose[loose] > 0 && author != c.leaving {
				c.loose[loose]--
				_, _ = c.RemoveTag(e, loose.name, by)
			}
		}
	case 13:
		_ = c.Send(e, pick(d, eventTags...), nil)
	case 14:
		_ = c.Broadcast(pick(d, eventTags...), nil)
	case 15:
		grant := pick(d,
			def.AbilityGrant{Ability: ability, Input: pick(d, inputTags...)},
			def.AbilityGrant{Ability: pick(d, mods...) + ":set"},
		)
		if h, err := c.Grant(e, grant, by); err == nil {
			c.grants = append(c.grants, owned[def.GrantHandle]{h, author})
		}
	case 16:
		if len(c.grants) > 0 {
			_, _ = c.Revoke(pick(d, c.grants...).handle)
		}
	case 17, 18:
		kind := pick(d, runtime.Press, runtime.Press, runtime.Release, runtime.Release, runtime.ConfirmTarget, runtime.CancelTarget)
		_ = c.Input(runtime.Command{Kind: kind, Entity: e, Name: pick(d, inputTags...)})
	case 19:
		_ = c.SetBase(e, pick(d, attributes[:4]...), float64(d.IntN(120)))
	case 20:
		_, _ = c.StartTask(c.body(author), by)
	case 21:
		_ = c.ResetCooldown(e, ability)
	case 22:
		c.actAsPlayer(e)
	case 23, 24, 25:
		c.changeEffect(e, by)
	case 26:
		_ = c.AdjustCooldown(e, ability, pick(d, -5, -0.05, 0.5), by)
	case 27:
		if len(c.grants) > 0 {
			_, _ = c.SetGrantLevel(pick(d, c.grants...).handle, pick(d, 1.0, 2, 3))
		}
	case 28:
		if d.oneIn(3) {
			c.copyEntity(e, c.anyone(), by)
		}
	default:
		h, _, _ := c.Apply(e, effect, how)
		c.appliers[h] = append(c.appliers[h], author)
	}
}

func (c *chaos) actAsPlayer(e def.Entity) {
	players := c.Players()
	if len(c.Find(nil)) > 6 {
		_ = c.Destroy(pick(c.luck, c.Find(nil)...))
		return
	}
	if len(players) == 0 {
		_, _, _ = c.Join("player")
		return
	}
	switch player := pick(c.luck, players...); c.luck.IntN(3) {
	case 0:
		_ = c.Possess(player, e)
	case 1:
		_, _ = c.SpawnFor(player, "", nil)
	default:
		_ = c.Destroy(player)
	}
}

// tally counts the events that the audit balances.
func (c *chaos) tally() {
	for _, e := range c.Events() {
		switch {
		case e.Kind == event.AbilityStarted:
			c.started++
		case e.Kind == event.Cue && e.Text == "active":
			c.activeCues++
		case e.Kind == event.Cue && e.Text == "removed":
			c.activeCues--
		}
	}
}
