package loader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
)

// cosmeticChange stands in a list of changes for one to comments or spacing, which is told only if there is no other.
const cosmeticChange = ""

// describeChanges says, for each feature that came, went or was declared again, what is different.
func describeChanges(old, fresh *assembly) map[string][]string {
	changes := map[string][]string{}
	for _, d := range old.declared {
		if fresh.byID[d.ID] == nil {
			changes[d.ID] = []string{"removed"}
		}
	}
	for _, d := range fresh.declared {
		before := old.byID[d.ID]
		if before == nil {
			changes[d.ID] = []string{"added"}
		} else if before != d {
			changes[d.ID] = describeFeature(old, fresh, before, d)
		}
	}
	return changes
}

// describeFeature lists the differences between two declarations of a feature. There is always at least one.
func describeFeature(old, fresh *assembly, before, after *Declared) []string {
	changes := slices.Concat(
		describeDefinitions(old, fresh, before, after),
		tagsOnlyIn(after, before, "+"),
		tagsOnlyIn(before, after, "−"),
		describeNodes("tag_redirects", before.redirects, after.redirects),
		describeNodes("item_redirects", before.itemRedirects, after.itemRedirects),
		describeNodes("state", before.stateDefaults, after.stateDefaults),
		describeNodes("profile", before.profileDefaults, after.profileDefaults),
	)
	if before.stateOptions != nil && after.stateOptions != nil {
		changes = append(changes, describeNodes("state", before.stateOptions, after.stateOptions)...)
	}
	if before.profileOptions != nil && after.profileOptions != nil {
		changes = append(changes, describeNodes("profile", before.profileOptions, after.profileOptions)...)
	}
	changes = append(changes, describeNodes("", before.manifest, after.manifest)...)

	switch {
	case len(changes) > 0:
		return changes
	case before.Source.Path != after.Source.Path:
		return []string{"now from another folder"}
	}
	return []string{"code changed"}
}

// describeDefinitions lists the changes to a feature's own definitions, to those that it patches, and to the heirs of both.
func describeDefinitions(old, fresh *assembly, before, after *Declared) (changes []string) {
	reaches := func(p *part) bool { return p.owner == after || before.hasPatchOf(p.id) || after.hasPatchOf(p.id) }
	for _, p := range fresh.parts {
		isOwn := p.owner == after
		if !reaches(p) && !slices.ContainsFunc(p.bases(), reaches) {
			continue
		}
		earlier := old.byKey[p.definitionKey]
		name := strings.TrimPrefix(p.id, after.ID+":")
		switch {
		case earlier == nil && isOwn:
			changes = append(changes, "+"+kinds.Noun(p.kind)+" "+name)
		case earlier == nil:
		case isOwn && name == after.ID:
			// The report begins with the feature's ID, so "dash: dash cooldown" would say it twice.
			changes = append(changes, describeNodes("", earlier.node, p.node)...)
		default:
			changes = append(changes, describeNodes(name, earlier.node, p.node)...)
		}
	}

	for _, p := range old.parts {
		if p.owner == before && fresh.byKey[p.definitionKey] == nil {
			changes = append(changes, "−"+kinds.Noun(p.kind)+" "+bare(p.id))
		}
	}
	return changes
}

func (d *Declared) hasPatchOf(id string) bool {
	return slices.ContainsFunc(d.patches, func(p *patch) bool { return p.id == id })
}

// describeNodes lists the differences between two trees, each after their subject.
func describeNodes(subject string, old, fresh *schema.Node) (changes []string) {
	for _, change := range schema.Diff(old, fresh) {
		changes = append(changes, strings.TrimSpace(subject+" "+change))
	}
	return changes
}

// tagsOnlyIn lists the tags that one declaration has and another lacks. Tags come from any number of calls, and their
// order means nothing.
func tagsOnlyIn(d, other *Declared, sign string) (changes []string) {
	for _, name := range d.feature.Tags {
		if !slices.Contains(other.feature.Tags, name) {
			changes = append(changes, sign+"tag "+name)
		}
	}
	return changes
}

// summarize joins changes into one line.
func summarize(changes []string) string {
	var fields, odds []string
	for _, change := range changes {
		if strings.HasPrefix(change, oddsPrefix) {
			odds = append(odds, change)
		} else if change != cosmeticChange {
			fields = append(fields, change)
		}
	}
	shown := slices.Concat(shorten(fields), shorten(odds))
	return cmp.Or(strings.Join(shown, ", "), "only comments or spacing changed")
}

// shorten puts a count in place of the end of a long list.
func shorten(list []string) []string {
	const most = 8
	if len(list) > most {
		return append(list[:most], fmt.Sprintf("and %d more", len(list)-most))
	}
	return list
}
