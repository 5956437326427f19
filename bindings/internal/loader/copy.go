package loader

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/clone"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/loot"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Snapshot is a session as it was between two ticks. It never changes.
type Snapshot struct {
	image   *clone.Image[Session]
	natives []nativeOutline
	// catalogs are those that it keeps in memory.
	catalogs [2]*Catalog
}

// Snapshot captures the session, and changes nothing that a game can tell.
func (s *Session) Snapshot() (*Snapshot, error) {
	if s.World.Busy() || s.leaving != nil {
		return nil, errors.New("the game is in the middle of a callback or a tick; take it between two ticks")
	}
	outlines, functions := s.natives.outline()
	image, err := clone.Capture(copyRules(), s, &s.snapshots, functions)
	if err != nil {
		return nil, explainCopy(err)
	}
	return &Snapshot{image: image, natives: outlines, catalogs: [2]*Catalog{s.latest, s.running.catalog}}, nil
}

// forgetSnapshots comes before a change to the assembly or the declarations, which snapshots take to be fixed.
func (s *Session) forgetSnapshots() { s.snapshots = clone.History{} }

// Start returns a session that goes on exactly as the original did. It has no listeners, tap, profile or harness.
func (s *Snapshot) Start() (*Session, error) {
	natives, counterparts, err := redeclare(s.natives)
	if err != nil {
		return nil, err
	}
	session := s.image.Restore(counterparts)
	session.natives = natives
	session.natives.attach(session.World)
	return session, nil
}

// Fork implements api.Features.
func (s *Session) Fork() (start func() (*api.Host, error), err error) {
	snapshot, err := s.Snapshot()
	if err != nil {
		return nil, err
	}
	return func() (*api.Host, error) {
		copied, err := snapshot.Start()
		if err != nil {
			return nil, err
		}
		return copied.host, nil
	}, nil
}

// settle follows the run of a file. It spares each snapshot what only that run needed, and the nodes that hold no code.
func (d *Declared) settle() {
	d.actions = nil
	d.byKey = nil
	// Patches, and definitions of a feature's own kind, are read later, and their faults need the lines of their tables.
	isUnread := func(definition *Definition) bool { return definition.raw != nil }
	if len(d.patches) == 0 && !slices.ContainsFunc(d.Definitions, isUnread) {
		d.Script.State.ForgetTracked()
	}

	for _, root := range d.roots() {
		(*root).Seal()
	}
	for _, definition := range d.Definitions {
		definition.Node.Seal()
	}
}

// explainCopy words, with its cure, what a host can have left in a world that cannot be copied.
func explainCopy(err error) error {
	e, ok := errors.AsType[*clone.Error](err)
	if !ok {
		return err
	}
	switch e.Field {
	case "task.Task.body":
		return fmt.Errorf("a task's body is %s, whose variables cannot be copied; use a run action or an ability of a Native", e.What)
	case "runtime.World.deferred":
		return fmt.Errorf("World.Defer has yet to run %s, which cannot be copied; step the world first", e.What)
	case "runtime.World.deferring":
		return errors.New("the game is in the middle of its deferred work; take it between two ticks")
	}
	if strings.HasPrefix(e.Field, "plain.") {
		return fmt.Errorf("a table holds %s, which cannot be copied; keep only plain data there: World.Save names the key", e.What)
	}
	return fmt.Errorf("%w; give a game its Go callbacks through a Native", err)
}

// runtimePath is the import path of package runtime.
var runtimePath = reflect.TypeFor[runtime.World]().PkgPath()

// copyRules are made at their first use, which is after sandbox.Verify.
var copyRules = sync.OnceValue(func() *clone.Rules {
	module := strings.TrimSuffix(runtimePath, "/runtime")
	r := clone.NewRules(runtimePath, module+"/bindings/internal", "github.com/yuin/gopher-lua", "github.com/tidwall/btree")
	sandbox.AddCopyRules(r)
	value.AddCopyRules(r)
	schema.AddCopyRules(r)
	api.AddCopyRules(r)
	shareUnchanging(r)
	fixDefinitions(r, reflect.TypeFor[def.Feature](), map[reflect.Type]bool{})
	clone.AsList(r, []string{"Detail"}, listDetail, restoreDetail)

	// A world knows that it has linked the built-in feature by the address of that.
	r.Constant(runtime.BuiltIn())
	for _, constant := range append(sandbox.Constants(), api.Constants(append(api.Objects(), Objects()...))...) {
		r.Constant(constant)
	}
	return r
})

// shareUnchanging lists the types that never change once they are made, and that lead to nothing of one game.
func shareUnchanging(r *clone.Rules) {
	clone.Share[Catalog](r)
	clone.Share[Source](r)
	clone.Share[File](r)
	clone.Share[tag.Requirement](r)
	clone.Share[tag.Query](r)
	clone.Share[loot.Table](r)
}

// fixDefinitions tells the rules that the structs of package def which a type leads to never change.
func fixDefinitions(r *clone.Rules, t reflect.Type, seen map[reflect.Type]bool) {
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		fixDefinitions(r, t.Elem(), seen)
	}
	if t.Kind() != reflect.Struct || t.PkgPath() != runtimePath+"/def" || seen[t] {
		return
	}
	seen[t] = true
	r.Fixed(t)
	for f := range t.Fields() {
		fixDefinitions(r, f.Type, seen)
	}
}

// detail is the Detail of an event, as a snapshot keeps it.
type detail struct {
	copied any
	// shared is of a host's own type. No game reads or changes such a one.
	shared any `snapshot:"share"`
}

func listDetail(e *event.Event, list []detail) ([]detail, error) {
	t := reflect.TypeOf(e.Detail)
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if strings.HasPrefix(t.PkgPath(), runtimePath+"/") {
		return append(list, detail{copied: e.Detail}), nil
	}
	return append(list, detail{shared: e.Detail}), nil
}

func restoreDetail(e *event.Event, list []detail) {
	for _, d := range list {
		e.Detail = d.copied
		if d.shared != nil {
			e.Detail = d.shared
		}
	}
}
