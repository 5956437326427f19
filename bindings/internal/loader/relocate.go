package loader

import (
	"bytes"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
)

// lineMoves holds the new number of each line that has moved, by file and then by its old number.
type lineMoves map[string]map[int]int

// relocate points the running scripts at the running catalog. It adds to the changes, by feature, those that need no
// reload: to assets, and to comments or spacing. Such scripts keep running, so it moves the lines that they know.
func (s *Session) relocate(changes map[string][]string) {
	a := s.running
	moves := lineMoves{}
	var edited []string
	for _, d := range a.declared {
		if d.Script.Spec {
			continue
		}
		for _, name := range d.savedAssets(a.catalog) {
			changes[d.ID] = append(changes[d.ID], name+" changed")
		}
		if d.relocate(a.catalog, moves) {
			edited = append(edited, d.ID)
			changes[d.ID] = append(changes[d.ID], cosmeticChange)
		}
	}
	if len(moves) > 0 {
		a.moveLines(moves, edited)
	}
}

// savedAssets returns, in order, the script's assets of which a catalog has another version.
func (d *Declared) savedAssets(c *Catalog) (names []string) {
	for key, old := range d.used {
		if isAsset(key.name) && key.sourceIn(c, c.sourceOf(d.ID)).find(key.name) != old {
			names = append(names, key.name)
		}
	}
	slices.Sort(names)
	return names
}

// relocate gives a script the files of a catalog in which its code is the same, and adds to moves. It reports whether
// the text of a file differs.
func (d *Declared) relocate(c *Catalog, moves lineMoves) (edited bool) {
	d.Source = c.sourceOf(d.ID)
	d.catalog = c
	d.home = d.Source
	for key, old := range d.used {
		fresh := d.use(key)
		if fresh == old || isAsset(key.name) {
			continue
		}
		d.loaded[fresh] = d.loaded[old]
		delete(d.loaded, old)

		moves[old.Path] = d.Script.State.Relocate(old.chunk, fresh.chunk)
		d.Script.Relocate(old.Path, moves[old.Path])
		if !bytes.Equal(old.Data, fresh.Data) {
			edited = true
		}
	}
	return edited
}

// moveLines renumbers the lines that some features' declarations remember.
func (a *assembly) moveLines(moves lineMoves, features []string) {
	for _, p := range a.parts {
		if p.patched == nil && p.base == nil && !slices.Contains(features, p.owner.ID) {
			continue
		}
		moves.move(&p.written.At)
		// A definition without patches or a base shares its nodes with its part.
		isWritten := p.node == p.written.Node
		p.written.Node = moves.moved(p.written.Node)
		if isWritten {
			p.node = p.written.Node
		} else {
			p.node = moves.moved(p.node)
		}
	}

	for _, id := range features {
		d := a.byID[id]
		for _, root := range d.roots() {
			*root = moves.moved(*root)
		}
		for i := range d.sharedCalls {
			moves.move(&d.sharedCalls[i].at)
		}
		for _, p := range d.patches {
			moves.move(&p.at)
			for _, op := range p.operations {
				moves.move(&op.At)
			}
		}
	}
}

func (moves lineMoves) move(at *sandbox.Position) {
	if line, ok := moves[at.File][at.Line]; ok {
		at.Line = line
	}
}

// moved returns a tree, which may be nil, at its new lines. It is a copy, since snapshots may share the old one.
func (moves lineMoves) moved(root *schema.Node) *schema.Node {
	if root == nil {
		return nil
	}
	root = root.Clone()
	root.Walk(func(_ string, n *schema.Node) {
		moves.move(&n.At)
		for i := range n.Patches {
			moves.move(&n.Patches[i].At)
		}
	})
	root.Seal()
	return root
}
