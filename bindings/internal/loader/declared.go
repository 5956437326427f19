package loader

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Declared is what one run of a feature's file, or of a spec file, declared.
type Declared struct {
	_ struct{} `snapshot:"fixed"`

	ID     string
	Source *Source
	Script *api.Script
	// Definitions are in the order written.
	Definitions []*Definition
	byKey       map[definitionKey]*Definition

	// manifest is nil if the file returned none, and the two of the state or the profile if it defines none.
	manifest                        *schema.Node
	tags, redirects                 *schema.Node
	itemRedirects                   *schema.Node
	stateDefaults, stateOptions     *schema.Node
	profileDefaults, profileOptions *schema.Node
	structureTypes                  []string
	patches                         []*patch
	sharedCalls                     []sharedCall
	// actions holds all that the action functions made without a fault, whether it was used or not.
	actions []*schema.ActionValue

	// feature holds what patches cannot change. Of the definitions it has only the experiences, which are needed to choose
	// features. That of a native feature is complete.
	feature *def.Feature
	native  bool

	faults def.Faults
	// lostNames holds the names that faulty declarations may have meant to declare.
	lostNames map[string]bool
	// clash is the fault of another source that has the same ID, or nil.
	clash *def.Fault
	// crashed is set if its file did not run to its end, so that what it declared is incomplete.
	crashed bool
	// isForAnotherRuntime is set if its manifest asks for another version of Lyrebird. It then counts as crashed.
	isForAnotherRuntime bool
	// loadCost is the instructions that running its file took.
	loadCost int64

	// lintCallbacks works on its first call only. It is set for a catalog's declarations, which never run again.
	lintCallbacks func() callbackWarnings `snapshot:"empty"`

	*modules
}

// Definition is one named definition, as it was written.
type Definition struct {
	_ struct{} `snapshot:"fixed"`

	Kind, ID string
	At       sandbox.Position
	// calledAs is the name of the function of define that made it.
	calledAs string
	// Node and add are nil for a feature's own kinds, whose raw value is read once the kind is known. An heir has no add,
	// since it is decoded once it has inherited.
	Node *schema.Node
	add  kinds.Adder
	raw  lua.LValue
	// A kind with a shared name has both a Node and a raw value. These are the faults of the first, if that is meant.
	ifBuiltIn def.Faults
}

type definitionKey struct{ kind, id string }

// A script turns its Lua functions into the callbacks of its definitions.
var _ kinds.Script = (*api.Script)(nil)

// Prepare returns a script that is ready to run the files of a source. Its bare names are those of a namespace, which
// for a spec is not its own ID.
func (c *Catalog) Prepare(id, namespace string, s *Source, host *api.Host, limits sandbox.Limits) *Declared {
	d := &Declared{
		ID:            id,
		Source:        s,
		Script:        api.NewScript(id, namespace, host, limits),
		byKey:         map[definitionKey]*Definition{},
		tags:          &schema.Node{Type: kinds.Tags.Type},
		redirects:     &schema.Node{Type: kinds.Redirects.Type},
		itemRedirects: &schema.Node{Type: kinds.ItemRedirects.Type},
		lostNames:     map[string]bool{},
		modules:       newModules(c, s),
	}
	d.Script.Declarer = d

	globals := d.Script.State.Globals()
	globals.RawSetString("require", requireFunction.Bind())
	for _, o := range Objects() {
		globals.RawSetString(o.Name, o.NewTable())
	}
	return d
}

// declare runs a feature's entry file in a new Lua state.
func (c *Catalog) declare(id string, s *Source, host *api.Host) *Declared {
	d := c.Prepare(id, id, s, host, c.Limits)
	if s.isNative() {
		d.runNative()
	} else {
		d.Run(d.use(fileKey{name: EntryFile}))
	}

	if !d.crashed && d.manifest == nil {
		d.crashed = true
		d.report(&def.Fault{
			Origin:  d.origin(s.Files[EntryFile].end(), "", ""),
			Message: "the file does not return its manifest",
			Hint:    "end it with return { actions = { … } }, or at least return {}",
		})
	}
	if !validName(id) {
		d.report(&def.Fault{
			Origin:  d.origin(d.nameAt(), "feature", id),
			Message: fmt.Sprintf("%q cannot be a feature's ID", id),
			Hint:    nameRule + "; rename the folder, or give the manifest a name",
		})
	}
	for _, f := range d.faults {
		c.Annotate(f)
	}
	return d
}

// nameAt returns the line to blame for the feature's ID.
func (d *Declared) nameAt() sandbox.Position {
	if name := d.manifest.Get("name"); name != nil {
		return name.At
	}
	return sandbox.Position{File: d.Source.pathOf(EntryFile), Line: 1}
}

// Run runs the main file, and reads the manifest if it returns one.
func (d *Declared) Run(main *File) {
	results, err := d.call(main)
	if err != nil {
		d.crashed = true
		d.report(d.Script.Fault(err))
	} else if len(results) > 0 && results[0] != lua.LNil {
		d.manifest = d.readOrEmpty(nil, kinds.Manifest.Type, results[0], main.end(), "feature", d.ID)
	}

	d.checkRuntime(main)
	d.feature = d.decode()
	if !d.crashed {
		d.checkBorrowing()
		d.checkActionsUsed()
	}
}

// call runs a file, and notes the line of each table that it makes.
func (d *Declared) call(main *File) (results []lua.LValue, err error) {
	state := d.Script.State
	state.Track(true)
	chunk, err := d.compile(main)
	if err == nil {
		results, err = state.Call(sandbox.LoadBudget, state.Load(chunk))
	}
	state.Track(false)
	d.loadCost = state.LastCost()
	return results, err
}

// compile compiles a file that is about to run.
func (d *Declared) compile(f *File) (*sandbox.Chunk, error) {
	chunk, err := f.Compile(d.catalog.Limits)
	if err != nil {
		return nil, err
	}
	if warning := d.encodingWarning(f); warning != nil {
		d.Script.Warn(warning)
	}
	return chunk, nil
}

// revisions numbers the runs of files, for def.Feature.Revision.
var revisions atomic.Uint64

// decode returns the value of [Declared.feature].
func (d *Declared) decode() *def.Feature {
	f := kinds.Manifest.Decode(d.manifest)
	f.ID = d.ID
	f.Revision = revisions.Add(1)
	f.Fingerprint = d.fingerprint()
	f.Tags = kinds.Tags.Decode(d.tags)
	f.Redirects = kinds.Redirects.Decode(d.redirects)
	f.ItemRedirects = kinds.ItemRedirects.Decode(d.itemRedirects)
	f.StructureTypes = d.structureTypes
	if d.stateDefaults != nil {
		f.State = kinds.State(d.stateDefaults, d.stateOptions)
	}
	if d.profileDefaults != nil {
		f.Profile = kinds.State(d.profileDefaults, d.profileOptions)
	}
	for _, definition := range d.Definitions {
		if definition.Kind == "experience" {
			definition.add.AddTo(&f)
		}
	}
	return &f
}

// checkActionsUsed warns of actions that were made and then dropped. It cannot tell if there is a patch, which is read
// later, or a fault, which may have left out the use.
func (d *Declared) checkActionsUsed() {
	if len(d.patches) > 0 || d.faults.Failed() {
		return
	}
	for _, action := range d.actions {
		if !action.Used {
			d.report(&def.Fault{
				Origin:  d.origin(action.Node.At, "", ""),
				Message: action.Node.Type.Title + " does nothing here",
				Hint:    "put it in the actions that the file returns",
				Warning: true,
			})
		}
	}
}

// copyFor returns the declaration as a part of a later catalog, in which it is unchanged.
func (d *Declared) copyFor(s *Source, limits sandbox.Limits) *Declared {
	c := *d
	c.Source = s
	c.clash = nil
	// A module that only a callback requires can change without the feature being declared again.
	if d.lintCallbacks == nil || d.Source != s {
		c.lintCallbacks = sync.OnceValue(func() callbackWarnings { return c.exploreCallbacks(limits) })
	}
	return &c
}

// roots returns where it keeps the nodes that belong to no definition. Some may be nil.
func (d *Declared) roots() []**schema.Node {
	return []**schema.Node{
		&d.manifest, &d.tags, &d.redirects, &d.itemRedirects, &d.stateDefaults, &d.stateOptions, &d.profileDefaults, &d.profileOptions,
	}
}

// Manifest returns what the feature says of itself.
func (d *Declared) Manifest() def.Manifest { return d.feature.Manifest }

// Exports returns what the manifest exports.
func (d *Declared) Exports() []*schema.Node { return d.manifest.Get("exports").Items() }

// Faults returns copies of what is wrong with the feature by itself.
func (d *Declared) Faults() def.Faults {
	faults := copies(d.faults)
	if d.clash != nil {
		faults = append(faults, new(*d.clash))
	}
	return faults
}

// copies returns faults that an assembly may give their lines and hints, since a catalog's are shared.
func copies(list def.Faults) (faults def.Faults) {
	for _, f := range list {
		faults = append(faults, new(*f))
	}
	return faults
}

// IsEmpty reports whether the script declared nothing that a feature could rely on.
func (d *Declared) IsEmpty() bool {
	declared := len(d.Definitions) + len(d.patches) + len(d.tags.Children) + len(d.structureTypes)
	declared += len(d.redirects.Children) + len(d.itemRedirects.Children)
	return d.manifest == nil && declared == 0
}

// wantedID returns the name in the manifest, or else that of the folder.
func (d *Declared) wantedID() string { return cmp.Or(d.manifest.Text("name"), d.Source.Name) }

// dependsOn reports whether the manifest lists a feature under depends.
func (d *Declared) dependsOn(feature string) bool {
	return d.manifest.Get("depends").Get(feature) != nil
}

// listsAsOptional reports whether the manifest lists a feature under optional.
func (d *Declared) listsAsOptional(feature string) bool {
	return d.manifest.Get("optional").Get(feature) != nil
}

// mentions reports whether a text is anywhere in the feature's scripts or sheets. It is the only way to guess what a
// feature that crashed would have declared.
func (d *Declared) mentions(text string) bool {
	for name, f := range d.Source.Files {
		if !strings.HasSuffix(name, SpecSuffix) && !isIncidental(name) && bytes.Contains(f.Data, []byte(text)) {
			return true
		}
	}
	return false
}

// origin returns a place in this feature. The kind and the ID name what a fault there is about, and may be empty.
func (d *Declared) origin(at sandbox.Position, kind, id string) def.Origin {
	return def.Origin{Feature: d.ID, Kind: kind, ID: id, File: at.File, Line: at.Line}
}

func (d *Declared) report(faults ...*def.Fault) { d.faults = append(d.faults, faults...) }

// reader returns a reader of this script's values. L is its running thread, or nil.
func (d *Declared) reader(L *lua.LState) *schema.Reader {
	return &schema.Reader{Thread: L, Lines: d.Script.State, Feature: d.Script.Namespace, Owner: d.Script}
}

// about says of a reader's faults that they are this feature's, and which definition they are about.
func (d *Declared) about(kind, id string, faults def.Faults) def.Faults {
	for _, f := range faults {
		f.Feature = d.ID
		f.Kind = kind
		f.ID = id
	}
	return faults
}

// read reads what the file declares, and reports its faults. It returns nil if the value as a whole is faulty.
func (d *Declared) read(L *lua.LState, t *schema.Type, v lua.LValue, at sandbox.Position, kind, id string) *schema.Node {
	r := d.reader(L)
	r.KeepRoot = true
	n := r.Read(t, v, at)
	if len(r.Faults) > 0 {
		addNames(d.lostNames, v, nameDepth(kind))
		d.report(d.about(kind, id, r.Faults)...)
	}
	return n
}

// readOrEmpty is [Declared.read] with an empty node in place of nil.
func (d *Declared) readOrEmpty(L *lua.LState, t *schema.Type, v lua.LValue, at sandbox.Position, kind, id string) *schema.Node {
	if n := d.read(L, t, v, at, kind, id); n != nil {
		return n
	}
	return &schema.Node{Type: t, At: at}
}

// nameDepth is [kinds.Kind.NameDepth] for anything that a file declares.
func nameDepth(kind string) int {
	if builtIn := kinds.Named(kind); builtIn != nil {
		return builtIn.NameDepth
	}
	if kind == "tags" {
		return 1
	}
	return 0
}
