package item

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// CheckOptions returns the fault, if any, of making an item with some options, which may be nil.
func CheckOptions(d *def.Item, options *def.ItemOptions) error {
	if options == nil {
		return nil
	}
	if err := checkLevel(cmp.Or(options.Level, 1)); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(options.Stats)) {
		if err := checkStat(name, options.Stats[name]); err != nil {
			return err
		}
	}

	var rarities, affixes []string
	if d.Stats != nil {
		rarities = saved.Map(d.Stats.Rarities, func(r def.Rarity) string { return r.Name })
		affixes = saved.Map(d.Stats.Affixes, func(a def.Affix) string { return a.Name })
	}
	if options.Rarity != "" && !slices.Contains(rarities, options.Rarity) {
		return notAmong(d.ID, "rarity", options.Rarity, rarities)
	}
	for i, name := range options.Affixes {
		if !slices.Contains(affixes, name) {
			return notAmong(d.ID, "affix", name, affixes)
		}
		if slices.Contains(options.Affixes[:i], name) {
			return &def.Fault{Message: fmt.Sprintf("the affix %q is given twice", name), Hint: "remove one", Word: name}
		}
	}
	return nil
}

func checkLevel(level float64) error {
	if level > 0 && geom.IsFinite(level) {
		return nil
	}
	return &def.Fault{Message: fmt.Sprintf("an item's level cannot be %v", level), Hint: "give a finite number above zero"}
}

func checkStat(name string, value float64) error {
	if !utf8.ValidString(name) {
		return &def.Fault{Message: fmt.Sprintf("a stat cannot be called %q", name), Hint: "give it a name in UTF-8"}
	}
	if !geom.IsFinite(value) {
		return &def.Fault{Message: fmt.Sprintf("the stat %q cannot be %v", name, value), Hint: "give a finite number", Word: name}
	}
	return nil
}

// notAmong returns the fault of naming a rarity, an affix or a slot that an item does not have.
func notAmong(item, what, name string, known []string) *def.Fault {
	f := &def.Fault{
		Message:    fmt.Sprintf("%s has no %s %q", item, what, name),
		Hint:       "it has " + cmp.Or(strings.Join(known, ", "), "none"),
		Word:       name,
		Suggestion: def.Suggest(name, known),
	}
	if f.Suggestion != "" {
		f.Hint = fmt.Sprintf("did you mean %q?", f.Suggestion)
	}
	return f
}

// copyOptions returns options that their giver cannot change. Nil stays nil.
func copyOptions(options *def.ItemOptions) *def.ItemOptions {
	if options == nil {
		return nil
	}
	c := *options
	c.Affixes = slices.Clone(c.Affixes)
	c.Stats = maps.Clone(c.Stats)
	return &c
}

// knownOptions returns a copy of some options without the rarity and the affixes that an item lacks.
func knownOptions(d *def.Item, options *def.ItemOptions) *def.ItemOptions {
	known := copyOptions(options)
	stats := cmp.Or(d.Stats, &def.Stats{})
	if !slices.ContainsFunc(stats.Rarities, func(r def.Rarity) bool { return r.Name == known.Rarity }) {
		known.Rarity = ""
	}
	known.Affixes = slices.DeleteFunc(known.Affixes, func(name string) bool { return findAffix(stats, name, known.Level) == nil })
	return known
}
