package link

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// bindings is a linked set of input bindings.
type bindings struct {
	// keys maps keys to input actions, and tags maps input actions to input tags.
	keys map[string]string
	tags map[string]tag.ID
}

func linkInput(p place, d *def.Input) *bindings { return new(p.bindings(d.Bindings)) }

// bindings links some bindings, and notes their input actions for checkInputActions.
func (p place) bindings(d def.Bindings) bindings {
	b := bindings{keys: d.Keys, tags: map[string]tag.ID{}}
	for _, key := range slices.Sorted(maps.Keys(d.Keys)) {
		at := p.in("keys").in(key)
		at.checkKeyName(key)
		p.unit.keyedActions = append(p.unit.keyedActions, def.Reference{At: at.Origin, Name: d.Keys[key]})
	}
	for _, action := range slices.Sorted(maps.Keys(d.Tags)) {
		b.tags[action] = p.in("tags").in(action).tag(d.Tags[action])
		p.unit.taggedActions = append(p.unit.taggedActions, action)
	}
	return b
}

// longKeyNames are the usual names of the keys that have more than one character. Any other name is
// allowed, since a host may have keys of its own.
var longKeyNames = strings.Fields(`Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown CapsLock
	Up Down Left Right LeftShift RightShift LeftControl RightControl LeftAlt RightAlt
	MouseLeft MouseRight MouseMiddle WheelUp WheelDown`)

// checkKeyName warns of a key whose name is one typo away from a usual one.
func (p place) checkKeyName(key string) {
	const shortest = 5
	isUsual := func(name string) bool { return strings.EqualFold(name, key) }
	if len(key) < shortest || slices.ContainsFunc(longKeyNames, isUsual) {
		return
	}
	match := def.Suggest(key, longKeyNames)
	similarLength := len(match) <= len(key)+1 && len(key) <= len(match)+1
	isNumbered := unicode.IsDigit(rune(key[len(key)-1]))
	if match != "" && similarLength && !isNumbered {
		p.fault(&def.Fault{Message: fmt.Sprintf("%q is not a usual key", key), Hint: didYouMean(match), Word: key, Warning: true})
	}
}

// checkInputActions reports the keys whose input action leads to no tag in any of the units.
func (l *linker) checkInputActions(units []*unit) {
	tagged := map[string]bool{}
	for _, u := range units {
		for _, action := range u.taggedActions {
			tagged[action] = true
		}
	}
	for _, u := range units {
		for _, action := range u.keyedActions {
			if !tagged[action.Name] {
				l.placeOf(action.At).untaggedAction(action.Name, tagged)
			}
		}
	}
}

func (p place) untaggedAction(action string, tagged map[string]bool) {
	hint := fmt.Sprintf("add it to tags, as in tags = { %s = \"InputTag.Name\" }", action)
	if match := def.Suggest(action, slices.Collect(maps.Keys(tagged))); match != "" {
		hint = didYouMean(match)
	}
	p.fail(fmt.Sprintf("the input action %q leads to no tag", action), hint)
}
