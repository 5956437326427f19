package runtime_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// purse returns a feature with a profile. From version 2 its gold is in cents.
func purse(id string, version int) *def.Feature {
	migrate := func(old *plain.Table, _ int) (*plain.Table, error) {
		return plain.Of("gold", 100*old.Field("gold").(float64)), nil
	}
	return &def.Feature{
		Manifest: def.Manifest{ID: id},
		Profile:  &def.State{Defaults: plain.Of("gold", 0, "title", false), Version: version, Migrate: migrate},
		Actions:  []def.Action{&def.OnLeave{Handle: func(def.Entity, def.Leaving) error { return nil }}},
	}
}

func newBank(t *testing.T, features ...*def.Feature) *game {
	g := &game{}
	g.start(t, runtime.Config{Features: features})
	return g
}

// stored returns a profile in which some features have 5 gold, in version 1.
func (g *game) stored(features ...string) []byte {
	parts := map[string]runtime.ProfilePart{}
	for _, feature := range features {
		parts[feature] = runtime.ProfilePart{Version: 1, Data: plain.Of("gold", 5)}
	}
	profile, err := runtime.EncodeProfile(parts)
	g.ok(err)
	return profile
}

func (g *game) obey(c runtime.Command) (player def.Entity, refusal string) {
	c.Joined = func(p def.Entity, why string) { player, refusal = p, why }
	g.Submit(c)
	g.Flush()
	return player, refusal
}

func (g *game) admit(account string, profile []byte) def.Entity {
	player, refusal := g.obey(runtime.Command{Kind: runtime.Join, Name: account, Account: account, Profile: profile, Revision: 3})
	g.same("the refusal", refusal, "")
	return player
}

func (g *game) edit(player def.Entity, feature, key string, value any) {
	data, err := g.EditProfile(player, feature)
	g.ok(err)
	data.Set(key, value)
}

func (g *game) profile(player def.Entity) []byte {
	profile, err := g.Profile(player)
	g.ok(err)
	return profile
}

// changes describes the result of ChangedProfiles by each account's gold in the feature "a".
func (g *game) changes() string {
	var all []string
	for _, change := range g.ChangedProfiles() {
		parts, err := runtime.DecodeProfile(change.Data)
		g.ok(err)
		all = append(all, fmt.Sprint(change.Account, " ", parts["a"].Data.Field("gold")))
	}
	return strings.Join(all, ", ")
}

func TestOnlyAGuestsRealChangesAreToBeStored(t *testing.T) {
	g := newBank(t, purse("a", 1))
	ada, bo := g.admit("ada", g.stored("a")), g.admit("bo", nil)
	bot, _, _ := g.Join("bot")
	g.edit(ada, "a", "gold", 5)
	g.edit(bot, "a", "gold", 9)
	g.Step()
	g.same("the changes at first", g.changes(), "")
	g.same("the bytes that came in", g.profile(ada), g.stored("a"))
	g.same("the length of a new profile", len(g.profile(bo)), 0)

	g.edit(ada, "a", "gold", 4)
	g.edit(bo, "a", "gold", 1)
	g.ok(g.Destroy(bo))
	g.same("the changes of a trade", g.changes(), "ada 4, bo 1")
	g.same("the changes after that", g.changes(), "")

	cy := g.admit("cy", nil)
	g.edit(cy, "a", "gold", 4)
	g.same("the bytes of equal data", g.profile(cy), g.profile(ada))
}

func TestTheDataOfAFeatureThatIsOffIsKeptAndWakes(t *testing.T) {
	a := purse("a", 1)
	g := newBank(t, a)
	ada := g.admit("ada", g.stored("a", "b"))
	g.edit(ada, "a", "gold", 6)
	again := g.admit("again", g.profile(ada))
	g.same("the changes", g.changes(), "ada 6")

	g.swap(a, purse("b", 2))
	data, err := g.ProfileData(again, "b")
	g.ok(err)
	g.same("the gold that wakes", data.Field("gold"), 500.0)
	g.same("the changes of a migration", g.changes(), "ada 6, again 6")

	before := g.profile(ada)
	g.swap()
	g.same("the profile without any feature", g.profile(ada), before)
	if !g.Swap([]*def.Feature{purse("b", 1)}).Failed() {
		t.Error("a feature took data of a later version")
	}
}

func TestAProfileThatCannotBeReadChangesNothing(t *testing.T) {
	g := newBank(t, purse("a", 1))
	good := g.stored("a")
	ada := g.admit("ada", good)
	before := g.checksum()
	for want, bad := range map[string][]byte{
		"does not begin as a profile does": []byte(`{"gold":5}`),
		"damaged: unexpected EOF":          good[:len(good)-1],
		"has format 2":                     bytes.Replace(good, []byte("F\x01"), []byte("F\x02"), 1),
		"a table is malformed":             bytes.Replace(good, []byte("\x82\x80"), []byte("\x82\xf4"), 1),
	} {
		for _, kind := range []runtime.CommandKind{runtime.Join, runtime.CatchUp} {
			_, refusal := g.obey(runtime.Command{Kind: kind, Entity: ada, Name: "bo", Profile: bad, Revision: 9})
			g.same("the refusal", refusal, "profile")
		}
		if faults := g.faults(); len(faults) != 1 || !strings.Contains(faults[0].Message, want) {
			t.Errorf("want a fault with %q, and got %v", want, faults)
		}
	}
	info, _ := g.Info(ada)
	g.same("the world and the revision", []any{g.checksum(), info.Revision}, []any{before, uint64(3)})
}

func TestWhatAProfileCannotHoldUndoesItsFeaturesTick(t *testing.T) {
	cycle := &plain.Table{}
	cycle.Set("self", cycle)
	vast := plain.Of(1, true)
	for range 60 {
		vast = plain.Of(1, vast, 2, vast)
	}
	for want, bad := range map[string]any{
		"profile a: profile.title holds a live entity":     def.Entity(7),
		"profile a: profile.title.self holds itself":       cycle,
		"profile a: profile.title takes the profile past ": vast,
	} {
		g := newBank(t, purse("a", 1), purse("b", 1))
		ada, bo := g.admit("ada", g.stored("a")), g.admit("bo", nil)
		g.edit(ada, "a", "gold", 0)
		g.edit(ada, "b", "gold", 1)
		g.edit(bo, "a", "gold", 5)
		g.edit(bo, "a", "title", bad)
		before := g.checksum()
		g.same("the changes", g.changes(), "ada 5")
		g.same("the checksum, which foresees the undoing", g.checksum(), before)
		if faults := g.faults(); len(faults) != 1 || !strings.Contains(faults[0].Error(), want) {
			t.Errorf("want a fault with %q, and got %v", want, faults)
		}
	}
}

func TestProfilesSurviveASave(t *testing.T) {
	g := newBank(t, purse("a", 1))
	ada, bo := g.admit("ada", g.stored("a", "gone")), g.admit("bo", nil)
	unchanged := g.Hash()
	g.edit(bo, "a", "title", nil)
	if g.Hash() == unchanged {
		t.Error("the hash does not cover profiles")
	}
	staying := g.checksum()
	g.SetRevision(ada, 8)
	g.same("the checksum after a new revision", g.checksum(), staying)
	g.obey(runtime.Command{Kind: runtime.SignOff, Entity: ada, Name: "stopped"})
	if g.checksum() == staying {
		t.Error("a save does not hold who has signed off")
	}

	for version, want := range map[int]string{1: "", 2: "ada 500, bo 0"} {
		w, _ := runtime.New(runtime.Config{Features: []*def.Feature{purse("a", version)}})
		loaded := &game{World: w, t: t}
		if version == 1 {
			g.survivesASave(w)
			g.same("the hash", w.Hash(), g.Hash())
			g.same("the bytes that came in", loaded.profile(w.Entity(ada.ID())), g.stored("a", "gone"))
		} else {
			save, _ := g.Save()
			g.same("the faults of the load", len(w.Load(save)), 0)
		}
		info, _ := w.Info(w.Entity(ada.ID()))
		g.same("the revision", info.Revision, uint64(8))
		g.same("the changes after a load", loaded.changes(), want)
	}
}

func TestCatchingUpDropsWhatWasToBeStored(t *testing.T) {
	g := newBank(t, purse("a", 1))
	ada := g.admit("ada", nil)
	g.edit(ada, "a", "gold", 1)
	g.obey(runtime.Command{Kind: runtime.CatchUp, Entity: ada, Profile: g.stored("a"), Revision: 9})
	info, _ := g.Info(ada)
	g.same("the changes, bytes and revision", []any{g.changes(), g.profile(ada), info.Revision}, []any{"", g.stored("a"), uint64(9)})
}
