package loader

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/clone"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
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
	Listeners
	// Save, if set, is what the world goes on from.
	Save *runtime.Save
	// Debugger, if set, follows the session from its first line.
	Debugger api.Debugger
	// Fixture, Harness and Coverage are a spec's.
	Fixture  *Declared
	Harness  api.Harness
	Coverage *sandbox.Coverage
}

// Listeners hear what a session has to tell. Either may be nil.
type Listeners struct {
	// Log is that of runtime.Config.
	Log func(event.Event)
	// Warn hears each quiet warning once. They are in no list of faults that a session returns.
	Warn func(tick int64, warning *def.Fault)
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
	// pendingToggles are those that wait for the end of the tick, oldest first.
	pendingToggles []toggle
	// These serve snapshots, and are no part of one.
	natives   natives       `snapshot:"-"`
	snapshots clone.History `snapshot:"-"`
	// console is nil until it is used.
	console *Declared
	// listeners are the host's, which a copy of the session lacks until [Session.Listen].
	listeners Listeners `snapshot:"-"`
	// warned holds the text of the quiet warnings so far.
	warned map[string]bool
}

// Start declares the features of an experience and activates them. The session is nil if the faults are
// more than warnings.
func (c *Catalog) Start(o Options) (*Session, def.Faults) {
	vary, args, faults := o.variations()
	if faults != nil {
		return nil, faults
	}
	s := c.newSession(o, vary)
	ids, missing := s.selection.choose(c)
	s.running = s.selection.assemble(c, s.declare(c, ids), nil)

	world, linking := runtime.New(runtime.Config{
		Features:     s.running.features,
		Experience:   o.Experience,
		Seed:         o.Seed,
		TickRate:     o.TickRate,
		Args:         args,
		MaxWork:      c.Limits.Tick(),
		Overworked:   s.switchOff,
		MaxEntities:  c.MaxEntities,
		Log:          s.log,
		Locate:       s.Locate,
		BetweenTicks: s.host.RunTrials,
	})
	faults = s.running.explain(missing, linking)
	if faults.Failed() || world == nil {
		if len(missing) > 0 {
			faults = append(faults, c.crashFaults()...)
		}
		return nil, sortFaults(faults)
	}

	s.attach(world)
	var quiet def.Faults
	if o.Save == nil {
		world.Start()
	} else {
		faults = append(faults, world.Load(o.Save)...)
		faults, quiet = splitQuiet(s.running.explain(nil, faults))
	}
	if faults.Failed() {
		return nil, faults
	}
	s.warnOfContent(quiet)
	return s, faults
}

// newSession returns a session that has no features and no world yet.
func (c *Catalog) newSession(o Options, vary []*variation) *Session {
	s := &Session{
		latest:    c,
		selection: selection{experience: o.Experience, with: slices.Clone(o.With), fixture: o.Fixture, vary: vary},
		listeners: o.Listeners,
	}
	if o.Save != nil {
		s.selection = s.selection.resume(c, o.Save)
	}
	s.host = api.NewHost(s)
	s.host.Harness = o.Harness
	s.host.Coverage = o.Coverage
	s.host.Warn = s.warn
	s.Debug(o.Debugger)
	return s
}

// IsCovered reports whether the lines that its scripts run are counted.
func (s *Session) IsCovered() bool { return s.host.Coverage != nil }

// attach gives the session and its scripts their world, before it starts.
func (s *Session) attach(world *runtime.World) {
	s.World = world
	s.host.World = world
	s.natives.attach(world)
	s.Debug(s.host.Debugger)
	// A spec file runs once, and then serves the world of each of its tests.
	if fixture := s.selection.fixture; fixture != nil {
		fixture.Script.Host = s.host
		fixture.Script.SwitchOn()
	}
	s.running.play()
}

// declare returns the declarations of some features for this world. It keeps those that are running, unless their code
// has changed. One that the catalog knows to be faulty is not run again, since it will never play.
func (s *Session) declare(c *Catalog, ids []string) []*Declared {
	declared := make([]*Declared, len(ids))
	for i, id := range ids {
		installed := c.features[id]
		switch {
		case s.isCurrent(c, id) && !slices.Contains(s.stale, id):
			declared[i] = s.running.byID[id]
		case installed.Faults().Failed():
			declared[i] = installed
		default:
			declared[i] = c.declare(id, installed.Source, s.host)
			declared[i].settle()
		}
	}
	return declared
}

// isCurrent reports whether a feature is running with the code that it has in a catalog.
func (s *Session) isCurrent(c *Catalog, id string) bool {
	if s.running == nil || s.running.byID[id] == nil {
		return false
	}
	installed := c.features[id]
	return installed.clash == nil && s.running.byID[id].compare(c, installed.Source) != substantial
}

// play lets the scripts reach the world, and passes on what they logged while they loaded.
func (a *assembly) play() {
	for _, d := range a.declared {
		d.Script.Phase = api.Playing
		d.Script.FlushLogs()
		d.Script.FlushWarnings()
	}
}

// swap moves the world to the features that a selection has chosen from a catalog. The function give is the world's Swap
// or its Reload. If it fails, the world is untouched.
func (s *Session) swap(c *Catalog, sel selection, ids []string, missing def.Faults, give func([]*def.Feature) def.Faults) def.Faults {
	s.forgetSnapshots()
	// The manifest of a feature that no longer loads cannot say that it extends the experience. It stays selected, so
	// that its fault is reported, and it does not simply vanish.
	for _, d := range s.running.declared {
		installed := c.features[d.ID]
		if installed != nil && installed.crashed && !slices.Contains(ids, d.ID) && !slices.Contains(sel.off, d.ID) {
			ids = append(ids, d.ID)
		}
	}

	next := sel.assemble(c, s.declare(c, ids), s.running)
	if next.faults.Failed() || len(missing) > 0 {
		// A world that is thrown away finds the faults of linking, so that all are reported at once.
		_, linking := runtime.New(runtime.Config{Features: next.features, Experience: sel.experience})
		return next.explain(missing, linking)
	}

	// The swap runs callbacks of both the old scripts and the new.
	for _, d := range next.declared {
		d.Script.Phase = api.Playing
	}
	s.leaving = s.running
	s.running = next
	faults, quiet := splitQuiet(next.explain(nil, give(next.features)))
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

// Listen replaces the session's listeners.
func (s *Session) Listen(listeners Listeners) { s.listeners = listeners }

func (s *Session) log(e event.Event) {
	if fault, ok := e.Detail.(*def.Fault); ok && fault.Quiet {
		s.warn(fault)
		return
	}
	if s.host.Debugger != nil && e.Kind == event.Log {
		s.host.Debugger.Logged(new(e))
	}
	if s.listeners.Log != nil {
		s.listeners.Log(e)
	}
}

// Running returns the catalog whose files the world has.
func (s *Session) Running() *Catalog { return s.running.catalog }

// Unrepeatable reports whether a script has been stopped by the limit on time or on memory.
func (s *Session) Unrepeatable() bool { return s.host.Unrepeatable }

// Locate gives a fault its file, line and source text.
func (s *Session) Locate(f *def.Fault) { s.running.locate(f) }

// Exports implements api.Features. During a swap, a feature has exports for as long as the world counts it as active.
func (s *Session) Exports(feature string) (*schema.Node, bool) {
	d := s.running.byID[feature]
	if s.leaving != nil {
		if !slices.Contains(s.World.Features(), feature) {
			return nil, false
		}
		d = cmp.Or(d, s.leaving.byID[feature])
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
