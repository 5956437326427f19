package schema

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// A path leads from a node to one below it. It is their labels with dots between, as in "modifiers.1.attribute".

func join(path, step string) string {
	if path == "" {
		return step
	}
	return path + "." + step
}

var brackets = strings.NewReplacer("[", ".", "]", "")

// WithDots returns a path that a user wrote with "modifiers.1" in place of "modifiers[1]".
func WithDots(path string) string { return brackets.Replace(path) }

// Walk visits the node and all below it, parents first, each with its path from this one.
func (n *Node) Walk(visit func(path string, n *Node)) { n.walk("", visit) }

func (n *Node) walk(path string, visit func(string, *Node)) {
	if n == nil {
		return
	}
	visit(path, n)
	for _, child := range n.Children {
		child.walk(join(path, child.Label()), visit)
	}
}

// Trail returns this node and those along a path from it, as far as they exist. It also returns the path as the author
// knows it: with the places that entries had before faulty ones left their lists, and without implied lists.
func (n *Node) Trail(path string) (trail []*Node, written string) {
	for {
		trail = append(trail, n)
		next := n.firstStep(path)
		if next == nil || path == "" {
			return trail, strings.TrimSuffix(join(written, path), ".")
		}

		path = strings.TrimPrefix(path[len(next.Label()):], ".")
		if !n.isUnwritten() && !next.isUnwritten() {
			written = join(written, n.writtenLabel(next))
		}
		n = next
	}
}

// firstStep returns the child that a path begins with, or nil. A key may hold dots, as a tag does, so the longest one
// that fits is taken.
func (n *Node) firstStep(path string) (best *Node) {
	for _, child := range n.Children {
		label := child.Label()
		fits := path == label || strings.HasPrefix(path, label+".")
		if fits && (best == nil || len(label) > len(best.Label())) {
			best = child
		}
	}
	return best
}

// isUnwritten reports whether the node is an implied list to which no patch has added.
func (n *Node) isUnwritten() bool { return n.implied && len(n.Children) == 1 }

// writtenLabel returns the label of a child. In a list, it counts the faulty entries that were left out before it.
func (n *Node) writtenLabel(child *Node) string {
	place, isPlace := child.Key.(float64)
	if !isPlace || n.Type.Shape != List {
		return child.Label()
	}
	for _, lost := range n.Lost {
		gap, _ := strconv.ParseFloat(lost, 64) // a list loses only places
		if gap <= place {
			place++
		}
	}
	return sandbox.FormatNumber(place)
}

// Spelling returns the first node at or below this one whose key or value is a word, or else this one.
func (n *Node) Spelling(word string) *Node {
	var spelled *Node
	n.Walk(func(_ string, below *Node) {
		if word != "" && spelled == nil && (below.Value == word || below.Key == word) {
			spelled = below
		}
	})
	return cmp.Or(spelled, n)
}
