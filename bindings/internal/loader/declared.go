package loader

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/decode"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Declared is what one run of a feature's file, or of a spec file, declared.
type Declared struct {
	ID     string
	Source *Source
	Script *api.Script
	// Definitions are in the order written.
	Definitions []*Definition

	manifest, tags, redirects *schema.Node
	defaults, stateOptions    *schema.Node
	defined                   map[definitionKey]*Definition
	structureTypes            []string
	patches                   []*patch
	actions                   []*schema.Made
	// feature has everything decoded, without patches.
	feature *def.Feature
	native  bool

	faults  def.Faults
	lost    map[string]bool // the names that faulty declarations may have meant to declare
	clash   *def.Fault
	crashed bool // its file did not run to its end, so what it declared is incomplete

	// foresee returns what a look at its callbacks finds. It is for a catalog's declarations, which never run again.
	foresee func() foresight

	*modules
}

// Definition is one named definition.
type Definition struct {
	Kind, ID string
	At       sandbox.Position
	// Node is nil for a feature's own kinds, whose raw value is read once the kind is known.
	Node *schema.Node
	raw  lua.LValue
	add  decode.Adder
}

type definitionKey struct{ kind, id string }

type patch struct {
	kind, id   string
	at         sandbox.Position
	operations []*schema.Operation
}

// Manifest returns what the feature says of itself.
func (d *Declared) Manifest() def.Manifest { return d.feature.Manifest }

// Faults returns copies of what is wrong with the feature by itself.
func (d *Declared) Faults() (faults def.Faults) {
	for _, f := range append(slices.Clip(d.faults), d.clash) {
		if f != nil {
			faults = append(faults, new(*f))
		}
	}
	return faults
}

func (d *Declared) wantedID() string { return cmp.Or(d.manifest.Text("name"), d.Source.Name) }

// seenIn returns the declaration as a part of a later catalog, in which it is unchanged.
func (d *Declared) seenIn(s *Source, limits sandbox.Limits) *Declared {
	c := *d
	c.Source, c.clash = s, nil
	// A module that only a callback requires can change without the feature being declared again.
	if d.foresee == nil || d.Source != s {
		c.foresee = c.foresight(limits)
	}
	return &c
}

// Prepare returns a script that is ready to run the files of a source.
func (c *Catalog) Prepare(id, namespace string, s *Source, host *api.Host, limits sandbox.Limits) *Declared {
	d := &Declared{
		ID: id, Source: s, Script: api.NewScript(id, namespace, host, limits),
		defined: map[definitionKey]*Definition{}, lost: map[string]bool{},
		tags: &schema.Node{Type: schema.Tags}, redirects: &schema.Node{Type: schema.Redirects},
	}
	d.modules = &modules{catalog: c, home: s, used: map[fileKey]*File{}, loaded: map[*File]lua.LValue{}, listed: map[string]bool{}}
	d.Script.Declarer = d
	globals := d.Script.State.Globals()
	globals.RawSetString("require", requireFunction.Bind())
	for _, o := range Objects() {
		globals.RawSetString(o.Name, o.NewTable())
	}
	return d
}

func (c *Catalog) declare(id string, s *Source, host *api.Host) *Declared {
	d := c.Prepare(id, id, s, host, c.Limits)
	if s.isNative() {
		d.runNative()
	} else {
		d.Run(d.use(fileKey{name: EntryFile}))
	}
	if !d.crashed && d.manifest == nil {
		d.fail(d.endOf(s.Files[EntryFile]), "", "", "the file does not return its manifest", "end it with return { actions = { … } }, or at least return {}")
		d.crashed = true
	}
	if !validName(id) {
		d.fail(d.nameAt(), "feature", id, fmt.Sprintf("%q cannot be a feature's ID", id), nameRule+"; rename the folder, or give the manifest a name")
	}
	for _, f := range d.faults {
		c.Annotate(f)
	}
	return d
}

func (d *Declared) nameAt() sandbox.Position {
	if name := d.manifest.Get("name"); name != nil {
		return name.At
	}
	return sandbox.Position{File: d.Source.pathOf(EntryFile), Line: 1}
}

func (d *Declared) endOf(f *File) sandbox.Position {
	return sandbox.Position{File: f.Path, Line: bytes.Count(bytes.TrimRight(f.Data, " \t\r\n"), []byte("\n")) + 1}
}

var revisions atomic.Uint64

// compile compiles a file that is about to run.
func (d *Declared) compile(f *File) (*sandbox.Chunk, error) {
	chunk, err := f.Compile(d.catalog.Limits)
	warning := d.encodingWarning(f)
	if err == nil && warning != nil {
		d.Script.Warn(warning)
	}
	return chunk, err
}

// Run runs the main file, and reads the manifest if it returns one.
func (d *Declared) Run(main *File) {
	state := d.Script.State
	state.Track(true)
	var results []lua.LValue
	chunk, err := d.compile(main)
	if err == nil {
		results, err = state.Call(sandbox.LoadBudget, state.Load(chunk))
	}
	state.Track(false)
	if err != nil {
		d.faults, d.crashed = append(d.faults, d.Script.Fault(err)), true
	} else if len(results) > 0 && results[0] != lua.LNil {
		d.manifest = cmp.Or(d.read(nil, schema.Manifest, results[0], d.endOf(main), "feature", d.ID), &schema.Node{Type: schema.Manifest})
	}

	d.feature = &def.Feature{
		Manifest: decode.Manifest(d.ID, d.manifest), Revision: revisions.Add(1), Fingerprint: d.fingerprint(),
		Tags: d.tags.Texts(), StructureTypes: d.structureTypes, Actions: decode.Actions(d.manifest.Get("actions")),
	}
	for _, r := range d.redirects.Children {
		d.feature.Redirects = append(d.feature.Redirects, def.Redirect{From: r.Label(), To: schema.As[string](r)})
	}
	if d.defaults != nil {
		d.feature.State = decode.State(d.defaults, d.stateOptions)
	}
	for _, definition := range d.Definitions {
		if definition.Kind == "experience" {
			definition.add(d.feature)
		}
	}
	if !d.crashed {
		d.checkBorrowing()
		d.checkActionsUsed()
	}
}

// checkActionsUsed warns of actions that were made and then dropped. A patch may use its actions later.
func (d *Declared) checkActionsUsed() {
	for _, made := range d.actions {
		if !made.Used && len(d.patches) == 0 && !d.faults.Failed() {
			d.fail(made.Node.At, "", "", made.Node.Type.Title+" does nothing here", "put it in the actions that the file returns").Warning = true
		}
	}
}

// recorded is a fault that is already in its list. It is there to be amended, and is no error to pass on.
type recorded def.Fault

func (d *Declared) fail(at sandbox.Position, kind, id, message, hint string) *recorded {
	f := &def.Fault{Origin: def.Origin{Feature: d.ID, Kind: kind, ID: id, File: at.File, Line: at.Line}, Message: message, Hint: hint}
	d.faults = append(d.faults, f)
	return (*recorded)(f)
}

func (d *Declared) reader(L *lua.LState) *schema.Reader {
	return &schema.Reader{Thread: L, Lines: d.Script.State, Feature: d.Script.Namespace, Owner: d.Script}
}

// read reads a part of a definition, and keeps its faults.
func (d *Declared) read(L *lua.LState, t *schema.Type, v lua.LValue, at sandbox.Position, kind, id string) *schema.Node {
	r := d.reader(L)
	r.KeepRoot = true
	n := r.Read(t, v, at)
	if depth := map[string]int{"tags": 1, "attributes": 1, "component": 2}[kind]; len(r.Faults) > 0 {
		addNames(d.lost, v, depth)
	}
	d.faults = append(d.faults, d.own(r.Faults, kind, id)...)
	return n
}

func (d *Declared) own(faults def.Faults, kind, id string) def.Faults {
	for _, f := range faults {
		f.Feature, f.Kind, f.ID = d.ID, kind, id
	}
	return faults
}

// needs reports whether a feature is among this one's dependencies, optional ones included.
func (d *Declared) needs(feature string) bool {
	return d.manifest.Get("depends").Get(feature) != nil || d.manifest.Get("optional").Get(feature) != nil
}
