package schema

import (
	"cmp"
	"slices"
	"strings"
)

// Diff lists how one tree differs from another, as in "cost.Stamina 25 → 10". Functions are all alike.
func Diff(old, fresh *Node) []string { return appendDiff(nil, "", old, fresh) }

// appendDiff adds the changes at or below a path.
func appendDiff(changes []string, path string, old, fresh *Node) []string {
	given := cmp.Or(old, fresh)
	if given == nil {
		return changes
	}
	// An absent list is an empty one, and so is a whole tree that is absent.
	if given.Value == nil && (given.Type.Shape == List || path == "") {
		empty := &Node{Type: given.Type}
		old = cmp.Or(old, empty)
		fresh = cmp.Or(fresh, empty)
	}

	bothGiven := old != nil && fresh != nil
	likeTables := bothGiven && old.Value == nil && fresh.Value == nil && old.Type == fresh.Type
	switch {
	case likeTables && old.Type.Shape == List && len(old.Children) != len(fresh.Children):
		entries := slices.Concat(entriesOnlyIn(fresh, old, "+"), entriesOnlyIn(old, fresh, "−"))
		return append(changes, strings.TrimSpace(path+" "+strings.Join(entries, " ")))
	case likeTables:
		return appendChildDiffs(changes, path, old, fresh)
	case bothGiven && old.String() == fresh.String():
		return changes
	}
	return append(changes, strings.TrimSpace(path+" "+brief(old)+" → "+brief(fresh)))
}

// appendChildDiffs compares two tables key by key. What has gone comes last.
func appendChildDiffs(changes []string, path string, old, fresh *Node) []string {
	before := old.childrenByKey()
	for _, child := range fresh.Children {
		changes = appendDiff(changes, join(path, child.Label()), before[child.Key], child)
	}

	after := fresh.childrenByKey()
	for _, child := range old.Children {
		if after[child.Key] == nil {
			changes = appendDiff(changes, join(path, child.Label()), child, nil)
		}
	}
	return changes
}

func (n *Node) childrenByKey() map[any]*Node {
	children := make(map[any]*Node, len(n.Children))
	for _, child := range n.Children {
		children[child.Key] = child
	}
	return children
}

// entriesOnlyIn names the entries of a list that another lacks, each after a sign. An action goes by its function's name.
func entriesOnlyIn(list, other *Node, sign string) (names []string) {
	unmatched := map[string]int{}
	for _, item := range other.Children {
		unmatched[item.String()]++
	}

	for _, item := range list.Children {
		text := item.String()
		action, isAction := strings.CutPrefix(item.Type.Title, ActionPrefix)
		switch {
		case unmatched[text] > 0:
			unmatched[text]--
		case isAction:
			names = append(names, sign+action)
		default:
			names = append(names, sign+brief(item))
		}
	}
	return names
}

// brief returns the text of a node, cut short for a report.
func brief(n *Node) string {
	if n == nil {
		return "none"
	}
	const longest = 60
	text := n.String()
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return text
}
