package def_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/def"
)

func TestSuggest(t *testing.T) {
	known := []string{
		"Health", "MaxHealth", "Mana", "cooldown", "cooldown_tags", "duration", "to", "x",
		"dash:burst", "combat:damage", "State.Stunned", "State.Sleeping", "bar", "car",
	}
	for _, c := range []struct{ why, word, want string }{
		{"a missing letter", "Helth", "Health"},
		{"another case", "health", "Health"},
		{"swapped neighbours", "Mnaa", "Mana"},
		{"two slips in a long word", "coldwn", "cooldown"},
		{"the nearer of two", "cooldown_tag", "cooldown_tags"},
		{"a tie, by the alphabet", "far", "bar"},
		{"the wrong feature", "hero:damage", "combat:damage"},
		{"the wrong feature and a slip", "hero:damge", "combat:damage"},
		{"no feature", "burst", "dash:burst"},
		{"the wrong parent", "Status.Stunned", "State.Stunned"},
		{"a beginning", "State.Stun", "State.Stunned"},
		{"an abbreviation", "dur", "duration"},
		{"only the parent in common", "State.Dead", ""},
		{"one letter for another", "y", ""},
		{"nothing alike", "Strength", ""},
		{"nothing at all", "", ""},
		{"the word itself", "duration", ""},
		{"a word too long to compare", strings.Repeat("Health", 40), ""},
	} {
		for range 2 {
			if got := def.Suggest(c.word, known); got != c.want {
				t.Errorf("%s: Suggest(%q) = %q, want %q", c.why, c.word, got, c.want)
			}
			slices.Reverse(known)
		}
	}
}

func TestOnlyACloseWordIsSuggested(t *testing.T) {
	near := [][2]string{
		{"gvie", "give"}, {"giv", "give"}, {"givee", "give"}, {"GIVE", "give"}, {"gove", "give"}, {"ot", "to"}, {"ad", "add"},
		{"tag", "tags"}, {"boxes", "box"}, {"ability", "abilities"}, {"entities", "entity"},
		{"helt", "Health"}, {"velosety", "velocity"}, {"maxhelth", "max_health"}, {"здорове", "здоровье"},
		{"pos", "position"}, {"Health", "MaxHealth"}, {"tag", "has_tag"}, {"give_item", "give"}, {"applyEffect", "apply"},
		{"State.Burning", "State.Burn"}, {"hero:potoin", "hero:potion"}, {"Stat.Stuned", "State.Stunned"},
	}
	for _, c := range near {
		if got := def.Suggest(c[0], []string{c[1]}); got != c[1] {
			t.Errorf("%q is not taken for %q", c[0], c[1])
		}
	}

	far := [][2]string{
		{"size", "give"}, {"name", "take"}, {"time", "hide"}, {"speed", "spend_all"}, {"level", "lethal"}, {"mana", "main"},
		{"remove", "revoke"}, {"damage", "manage"}, {"Burning", "Running"}, {"strength", "stealth"}, {"hp", "mp"}, {"меч", "щит"},
		{"age", "damage"}, {"ice", "price"}, {"useless", "use"}, {"baseline", "base"}, {"con", "confirm_target"},
		{"hero:size", "hero:give"}, {"a_long_feature:fire", "a_long_feature:mine"},
		{"State.Frozen", "State"}, {"State.Dead", "State.Deep"}, {"Event.Hit.Hard", "Event.Hit"},
	}
	for _, c := range far {
		if got := def.Suggest(c[0], []string{c[1]}); got != "" {
			t.Errorf("%q is taken for %q", c[0], got)
		}
	}
}
