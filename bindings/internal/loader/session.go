package loader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Options says which world to start.
type Options struct {
	// Experience is a full ID, or empty for none.
	Experience string
	With       []string
	Seed       uint64
	TickRate   int
	Args       map[string]string
	// Vary is that of bindings.GameConfig.
	Vary []string
	Log  func(event.Event)
	// Warn, if set, hears each quiet warning once. They are in no list of faults that a session returns.
	Warn func(tick int64, warning *def.Fault)
	// Save, if set, is what the world goes on from.
	Save *runtime.Save
	// Fixture, Harness and Coverage are a spec's.
	Fixture  *Declared
	Harness  api.Harness
	Coverage *sandbox.Coverage
}

// Session is a world and the scripts of its active features.
type Session struct {
	World *runtime.World
	host  *api.Host
	// running is what the world has. leaving is what it had, during a swap.
	running, leaving *assembly
	selection        selection
	// latest is the newest catalog, whether or not the world took it.
	latest *Catalog
	// refused is the features whose latest files the world does not have.
	refused []string
	// stale is the features to declare again, though their code is the same.
	stale []string
	// toggling counts the toggles that wait for the end of the tick.
	toggling int
	console  *Declared // nil until it is used
	// hear is [Options.Warn], and told the text of what it has heard.
	hear func(tick int64, warning *def.Fault)
	told map[string]bool
}

// Start declares the features of an experience and activates them. The session is nil if the faults are
// more than warnings.
func (c *Catalog) Start(o Options) (*Session, def.Faults) {
	vary, args, faults := o.variations()
	if faults != nil {
		return nil, faults
	}
	s := &Session{latest: c, selection: selection{experience: o.Experience, with: o.With, fixture: o.Fixture, vary: vary}}
	if o.Save != nil {
		s.selection = s.selection.resume(c, o.Save)
	}
	s.host = api.NewHost(s)
	s.host.Harness, s.host.Coverage = o.Harness, o.Coverage
	s.hear, s.host.Warn = o.Warn, s.warn
	ids, missing := s.selection.choose(c)
	s.running = s.selection.assemble(c, s.declare(c, ids), nil)
	world, faults := runtime.New(runtime.Config{
		Features: s.running.features, Experience: o.Experience, Seed: o.Seed, TickRate: o.TickRate, Args: args,
		MaxWork: c.Limits.Tick(), Overworked: s.switchOff,
		MaxEntities: c.MaxEntities, Log: o.Log, Locate: func(f *def.Fault) { s.running.locate(f) },
	})
	if faults = s.running.explain(missing, faults); faults.Failed() || world == nil {
		return nil, tidy(append(faults, c.crashes(len(missing) > 0)...))
	}
	s.World, s.host.World = world, world
	if o.Fixture != nil {
		o.Fixture.Script.Host = s.host
		o.Fixture.Script.SwitchOn()
	}
	s.running.play()
	var quiet def.Faults
	if o.Save == nil {
		world.Start()
	} else {
		faults, quiet = quietApart(s.running.explain(nil, append(faults, world.Load(o.Save)...)))
	}
	if faults.Failed() {
		return nil, faults
	}
	s.warnOfContent(quiet)
	return s, faults
}

// crashes returns the faults of the features that did not load, if they are wanted. One of them may be
// the feature that seems to be missing, since its manifest could not be read.
func (c *Catalog) crashes(wanted bool) (faults def.Faults) {
	for _, d := range c.entries {
		if d.crashed && wanted {
			faults = append(faults, d.Faults()...)
		}
	}
	return faults
}

// declare returns the declarations of some features for this world. It keeps those that are running,
// unless their code has changed.
func (s *Session) declare(c *Catalog, ids []string) []*Declared {
	declared := make([]*Declared, len(ids))
	for i, id := range ids {
		entry := c.entries[id]
		if s.running != nil && s.running.byID[id] != nil && entry.clash == nil && s.running.byID[id].compare(c, entry.Source) != substantial && !slices.Contains(s.stale, id) {
			declared[i] = s.running.byID[id]
		} else if entry.Faults().Failed() {
			declared[i] = entry
		} else {
			declared[i] = c.declare(id, entry.Source, s.host)
		}
	}
	return declared
}

// play lets the scripts reach the world.
func (a *assembly) play() {
	for _, d := range a.declared {
		d.Script.Phase = api.Playing
		d.Script.FlushLogs()
		d.Script.FlushWarnings()
	}
}

// switchOff stops the scripts of a feature that has set off too much in a tick, and tells why.
func (s *Session) switchOff(feature string) {
	fault := api.Overworked(feature, s.running.catalog.Limits.Tick())
	for _, d := range []*Declared{s.running.byID[feature], s.console} {
		if d != nil && d.Script.Feature == feature {
			d.Script.SwitchOff(fault)
		}
	}
	s.World.Report(fault)
}

// Unrepeatable reports whether a script has been stopped by the limit on time or on memory.
func (s *Session) Unrepeatable() bool { return s.host.Unrepeatable }

// Locate gives a fault its file, line and source text.
func (s *Session) Locate(f *def.Fault) { s.running.locate(f) }

// Exports implements api.Features.
func (s *Session) Exports(feature string) (*schema.Node, bool) {
	d := s.running.byID[feature]
	if s.leaving != nil {
		if d = cmp.Or(d, s.leaving.byID[feature]); !slices.Contains(s.World.Features(), feature) {
			return nil, false
		}
	}
	if d == nil {
		return nil, false
	}
	return d.manifest.Get("exports"), true
}

// Provider implements api.Features.
func (s *Session) Provider(name string) string { return s.running.provider(name) }

// Definitions implements api.Features.
func (s *Session) Definitions(feature, kind string) ([]*plain.Table, error) {
	return s.running.definitions(feature, kind)
}

// Toggle implements api.Features. From a callback, it refuses what is sure to fail and defers the rest.
func (s *Session) Toggle(feature string, on bool) (reason, message string, err error) {
	c := s.running.catalog
	if c.entries[feature] == nil {
		return "", "", fmt.Errorf("the feature %q is not installed%s", feature, value.DidYouMean(feature, c.IDs()))
	}
	if s.World.Busy() {
		if reason, message = s.objection(feature, on); reason == "" || s.toggling > 0 {
			s.toggling++
			s.World.Defer(func() {
				s.toggling--
				if reason, message, err := s.Toggle(feature, on); reason != "" || err != nil {
					s.World.Report(&def.Fault{Origin: def.Origin{Feature: feature}, Message: cmp.Or(message, fmt.Sprint(err))})
				}
			})
			return "", "", nil
		}
		return reason, message, nil
	}
	if reason, message = s.objection(feature, on); reason != "" || on == (s.running.byID[feature] != nil) {
		return reason, message, nil
	}
	known := s.running.faults
	sel := s.toggled(feature, on)
	ids, missing := sel.choose(c)
	faults := s.swap(c, sel, ids, missing, s.World.Swap)
	switch {
	case faults.Failed() && on:
		return "broken", faults.Error(), nil
	case faults.Failed():
		return "needed", faults.Error(), nil
	}
	s.logWarnings(faults, known)
	return "", "", nil
}

// logWarnings logs the warnings that are not known already. A toggle has no caller to show them.
func (s *Session) logWarnings(warnings, known def.Faults) {
	told := make(map[string]bool, len(known))
	for _, f := range known {
		told[f.Error()] = true
	}
	for _, w := range warnings {
		if !told[w.Error()] {
			text := strings.TrimPrefix(w.Error(), w.String()+": ")
			s.World.Emit(event.Event{Kind: event.Log, Name: "warn", Text: text, Detail: &event.LogDetail{At: w.Origin}})
		}
	}
}

// toggled returns the selection with a feature on or off. Its dependencies come on with it, and stay on.
func (s *Session) toggled(feature string, on bool) selection {
	sel := s.selection
	if !on {
		sel.off = append(slices.Clone(sel.off), feature)
		return sel
	}
	needed, _ := selection{with: []string{feature}}.choose(s.running.catalog)
	sel.off = slices.DeleteFunc(slices.Clone(sel.off), func(id string) bool { return slices.Contains(needed, id) })
	sel.on = slices.Compact(slices.Sorted(slices.Values(slices.Concat(sel.on, needed))))
	return sel
}

// objection returns what the manifests alone say against a toggle.
func (s *Session) objection(feature string, on bool) (reason, message string) {
	if !on {
		if strings.HasPrefix(s.selection.experience, feature+":") {
			return "needed", fmt.Sprintf("cannot deactivate %s: the experience is its own", feature)
		}
		for _, d := range s.running.declared {
			if !d.Script.Spec && d.manifest.Get("depends").Get(feature) != nil {
				return "needed", fmt.Sprintf("cannot deactivate %s: %s depends on it", feature, d.ID)
			}
		}
		return "", ""
	}
	c := s.running.catalog
	ids, faults := s.toggled(feature, true).choose(c)
	var features []*def.Feature
	for _, id := range ids {
		features, faults = append(features, c.entries[id].feature), append(faults, c.entries[id].Faults()...)
	}
	if faults.Failed() {
		return "broken", faults.Error()
	}
	if _, faults = runtime.Select(features, "", ids...); faults.Failed() {
		return "conflict", faults.Error()
	}
	return "", ""
}

// swap gives the world, by its Swap or its Reload, the features that a selection has chosen from a catalog. If it
// cannot, the world is untouched.
func (s *Session) swap(c *Catalog, sel selection, ids []string, missing def.Faults, give func([]*def.Feature) def.Faults) def.Faults {
	for _, d := range s.running.declared {
		// The manifest of a feature that no longer loads cannot say that it extends the experience.
		if entry := c.entries[d.ID]; entry != nil && entry.crashed && !slices.Contains(ids, d.ID) && !slices.Contains(sel.off, d.ID) {
			ids = append(ids, d.ID)
		}
	}
	next := sel.assemble(c, s.declare(c, ids), s.running)
	if next.faults.Failed() || len(missing) > 0 {
		_, linking := runtime.New(runtime.Config{Features: next.features, Experience: sel.experience})
		return next.explain(missing, linking)
	}

	for _, d := range next.declared {
		d.Script.Phase = api.Playing
	}
	s.running, s.leaving = next, s.running
	faults, quiet := quietApart(next.explain(nil, give(next.features)))
	if faults.Failed() {
		s.running = s.leaving
	} else {
		s.selection = sel
		next.play()
		s.warnOfContent(quiet)
	}
	s.leaving = nil
	return faults
}
