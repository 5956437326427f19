package loader

import (
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// root returns the node that the paths of a fault's definition start from, or nil.
func (a *assembly) root(kind, id string) *schema.Node {
	if p := a.byKey[definitionKey{kind, id}]; p != nil {
		return p.node
	}
	if d := a.byID[id]; d != nil {
		return map[string]*schema.Node{"feature": d.manifest, "tags": d.tags, "tag_redirects": d.redirects, "state": d.stateOptions}[kind]
	}
	return nil
}

// locate gives a fault its file, line and source text.
func (a *assembly) locate(f *def.Fault) {
	root := a.root(f.Kind, f.ID)
	if d := a.byID[f.ID]; d != nil && f.Kind == "state" && f.Quiet {
		root = d.defaults // the warning is about a key, and not about an option
	}
	if f.File == "" && root != nil {
		trail, written := root.Trail(f.Path)
		n := trail[len(trail)-1].Spelling(f.Word)
		at := n.At
		if len(n.Patches) > 0 {
			at = n.Patches[len(n.Patches)-1].At
		}
		f.File, f.Line, f.Path = at.File, at.Line, written
	}
	a.catalog.Annotate(f)
	for _, d := range a.declared {
		if d.Script.Spec && f.Source == "" {
			d.Quote(f)
		}
	}
}

// Quote adds to a fault the text of its line, if that is in one of this script's own files.
func (d *Declared) Quote(f *def.Fault) {
	if file := d.Source.fileAt(f.File); file != nil {
		Quote(f, file)
	}
}
