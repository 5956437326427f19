package loader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// explain locates and sorts the faults of an assembly, its selection and its link. It leaves out those
// that merely follow from others.
func (a *assembly) explain(missing, linking def.Faults) def.Faults {
	// The faults that features have by themselves follow from no others.
	own := 0
	for _, d := range a.declared {
		own += len(d.Faults())
	}
	others := slices.DeleteFunc(slices.Concat(a.faults[own:], linking), func(f *def.Fault) bool {
		return a.followsFromMissing(f, missing) || a.followsFromFaulty(f)
	})

	faults := slices.Concat(a.faults[:own], missing, a.explainInherited(others))
	for _, f := range faults {
		a.suggestDependency(f)
		a.locate(f)
	}
	return sortFaults(faults)
}

// sortFaults sorts faults by place, and drops repeats. Of a fault and a warning that say the same, the fault stays.
func sortFaults(faults def.Faults) def.Faults {
	compare := func(a, b *def.Fault) int {
		return cmp.Or(
			strings.Compare(a.File, b.File),
			a.Line-b.Line,
			strings.Compare(a.Subject(), b.Subject()),
			strings.Compare(a.Message, b.Message),
		)
	}
	slices.SortStableFunc(faults, func(a, b *def.Fault) int { return cmp.Or(compare(a, b), falseFirst(a.Warning, b.Warning)) })
	return slices.CompactFunc(faults, func(a, b *def.Fault) bool { return compare(a, b) == 0 })
}

// suggestDependency names the inactive feature that has what is unknown. For a tag or an attribute, a near miss among
// the active features is the likelier cause.
func (a *assembly) suggestDependency(f *def.Fault) {
	isID := strings.Contains(f.Word, ":")
	if f.Code != def.UnknownName || f.Word == "" || f.Suggestion != "" && !isID {
		return
	}
	if id := a.provider(f.Word); id != "" {
		f.Hint = fmt.Sprintf(`the feature %s has it, but is not active: add depends = { %s = "*" }`, id, id)
	}
}

// provider returns the inactive feature that declares a name, or "". A built-in one counts only for its IDs.
func (a *assembly) provider(name string) string {
	isID := strings.Contains(name, ":")
	for _, id := range a.catalog.IDs() {
		d := a.catalog.features[id]
		if a.byID[id] == nil && d.provides(name) && (isID || !d.Source.BuiltIn) {
			return id
		}
	}
	return ""
}

// provides reports whether the feature declares an ID, a tag or an attribute.
func (d *Declared) provides(name string) bool {
	if slices.ContainsFunc(d.feature.Tags, func(declared string) bool { return strings.EqualFold(declared, name) }) {
		return true
	}
	return slices.ContainsFunc(d.Definitions, func(x *Definition) bool {
		return x.ID == name || x.Kind == "attributes" && x.Node.Get(name) != nil
	})
}

// root returns the node that the paths of a fault's definition start from, or nil.
func (a *assembly) root(kind, id string) *schema.Node {
	if p := a.byKey[definitionKey{kind: kind, id: id}]; p != nil {
		return p.node
	}
	d := a.byID[id]
	if d == nil {
		return nil
	}
	switch kind {
	case "feature":
		return d.manifest
	case "tags":
		return d.tags
	case "tag_redirects":
		return d.redirects
	case "item_redirects":
		return d.itemRedirects
	case "state":
		return d.stateOptions
	case "profile":
		return d.profileOptions
	}
	return nil
}

// locate gives a fault its file, line and source text. The runtime knows only its definition and its path. If patches
// have changed the field, the last of them is blamed.
func (a *assembly) locate(f *def.Fault) {
	root := a.root(f.Kind, f.ID)
	if d := a.byID[f.ID]; d != nil && f.Kind == "state" && f.Quiet {
		root = d.stateDefaults // the warning is about a key, and not about an option
	}
	if f.File == "" && root != nil {
		n, written := faultyNode(root, f)
		at := lastChange(n)
		f.File = at.File
		f.Line = at.Line
		f.Path = written
	}

	a.catalog.Annotate(f)
	for _, d := range a.declared {
		if d.Script.Spec && f.Source == "" {
			d.Quote(f)
		}
	}
}

// faultyNode returns the node that a fault is about, and the fault's path as the author knows it.
func faultyNode(root *schema.Node, f *def.Fault) (n *schema.Node, written string) {
	trail, written := root.Trail(f.Path)
	return trail[len(trail)-1].Spelling(f.Word), written
}

// lastChange returns the line of the last patch of a node, or else its own. An heir's own table comes after the patches
// of its base.
func lastChange(n *schema.Node) sandbox.Position {
	if len(n.Patches) == 0 {
		return n.At
	}
	last := n.Patches[len(n.Patches)-1]
	if last.Of != "" && n.From == "" {
		return n.At
	}
	return last.At
}

// Annotate adds to a fault the text of its line, and blames the feature whose file that is.
func (c *Catalog) Annotate(f *def.Fault) {
	for id, d := range c.features {
		if file := d.Source.fileAt(f.File); file != nil {
			f.Feature = id
			Quote(f, file)
			return
		}
	}
}

// Quote adds to a fault the text of its line, if that is in one of this script's own files.
func (d *Declared) Quote(f *def.Fault) {
	if file := d.Source.fileAt(f.File); file != nil {
		Quote(f, file)
	}
}

// Quote adds to a fault the text of its line in a file. If the fault's word is an ID that the line has by its bare name,
// the word becomes that name.
func Quote(f *def.Fault, file *File) {
	// The line of a sheet in another encoding is shown as far as it is UTF-8. UTF-16 has zeros between its letters.
	f.Source = strings.ToValidUTF8(file.Line(f.Line), "\ufffd")
	f.Source = strings.ReplaceAll(f.Source, "\x00", "")

	const longest = 400
	if len(f.Source) > longest {
		f.Source = strings.ToValidUTF8(f.Source[:longest], "") + "…"
	}
	if !strings.Contains(f.Source, f.Word) {
		f.Word = bare(f.Word)
	}
}
