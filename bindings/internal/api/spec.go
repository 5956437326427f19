package api

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Harness is what a spec may do to its world beyond what a feature may.
type Harness interface {
	// Step runs one tick.
	Step()
	// Events returns all events so far.
	Events() ([]event.Event, error)
	// AssertTrace fails if the events so far, of some kinds or else of all, differ from a named trace.
	AssertTrace(name string, kinds []event.Kind) error
	// TakeFaults returns the fault events so far, which then do not fail the test.
	TakeFaults() []event.Event
	// Reload replaces files, given by feature and name, and swaps at once. A nil content removes the file.
	// It returns a message if the reload is refused.
	Reload(edits map[string]map[string][]byte) (refusal string, err error)
	// Eval runs a line of the console, with some entities as its globals. The feature to run inside may be empty.
	Eval(feature, line string, entities map[string]def.Entity) ([]string, *def.Fault)
}

// harness returns the spec's harness, or raises an error outside a spec.
func (c Call) harness() Harness {
	c.world() // raises an error while the file loads
	if !c.Spec {
		sandbox.Raise(c.L, "%s works only in specs", c.member.label)
	}
	c.RefuseInTrial()
	return c.Host.Harness
}

// idleHarness is harness for the members that no callback may use, since they need the world at rest.
func (c Call) idleHarness() Harness {
	h := c.harness()
	if c.world().Busy() {
		sandbox.Raise(c.L, "%s cannot be called from a callback; call it from the test itself, or use wait", c.member.label)
	}
	return h
}

func (c Call) step(ticks int) int {
	h := c.idleHarness()
	c.charge(ticks)
	for range ticks {
		h.Step()
	}
	return 0
}

// events returns a list of events, each as a table of its fields.
func (c Call) events(list []event.Event) int {
	return c.Return(value.List(list, func(e event.Event) lua.LValue {
		t := value.NewTable(0, 8)
		for name, v := range e.Fields() {
			t.RawSetString(name, c.Host.Bridge.Fresh(v))
		}
		return t
	}))
}

// eventKind returns the kind of event that has a name, or raises an error.
func (c Call) eventKind(name string) event.Kind {
	var kinds []string
	for k := event.Kind(1); k.String() != ""; k++ {
		kinds = append(kinds, k.String())
	}
	kind := slices.Index(kinds, name)
	if kind < 0 {
		hint := cmp.Or(value.DidYouMean(name, kinds), "; the kinds are "+strings.Join(kinds, ", "))
		c.check(fmt.Errorf("unknown kind of event %q%s", name, hint))
	}
	return event.Kind(kind + 1)
}

// specMembers lists the members of the world that only specs may use.
func specMembers() []*Member {
	return []*Member{
		Function("step(ticks?: integer)",
			"Specs only. Runs some ticks, or one.",
			func(c Call) int {
				return c.step(c.count(1, 0, 1))
			}),
		Function("advance(seconds: number)",
			"Specs only. Runs the nearest whole number of ticks.",
			func(c Call) int {
				seconds := c.number(1)
				if seconds < 0 || !geom.IsFinite(seconds) {
					c.Reject(1, "a finite number of zero or more")
				}
				ticks := math.Round(seconds * float64(c.world().TickRate()))
				return c.step(int(min(ticks, math.MaxInt32)))
			}),
		Function("events(kind?: string): table[]",
			"Specs only. The events so far, with the fields of `runner run --json`.",
			func(c Call) int {
				all, err := c.harness().Events()
				c.check(err)
				if !c.given(1) {
					return c.events(all)
				}
				kind := c.eventKind(c.Text(1))
				var chosen []event.Event
				for i := range all {
					if all[i].Kind == kind {
						chosen = append(chosen, all[i])
					}
				}
				return c.events(chosen)
			}),
		Function("assert_trace(name: string, kinds?: string[])",
			"Specs only. Fails unless the events so far, or those of some kinds, are those in a file beside the spec, "+
				"which `runner test --update` writes.",
			func(c Call) int {
				h := c.idleHarness()
				kinds := c.eventKinds(2)
				return c.done(h.AssertTrace(c.Text(1), kinds))
			}),
		Function("take_faults(): table[]",
			"Specs only. The script faults so far, which then do not fail the test.",
			func(c Call) int {
				sandbox.RefuseLook(c.L, "take faults")
				return c.events(c.harness().TakeFaults())
			}),
		Function("reload(feature: string|table, files?: table<string, string|false>): true?, string?",
			"Specs only. Replaces files of a feature for this test, or removes those given as false, and swaps at once. "+
				"A table of such tables, by feature, reloads several together.",
			func(c Call) int {
				edits := c.edits()
				refusal, err := c.idleHarness().Reload(edits)
				c.check(err)
				if refusal != "" {
					return c.refuse(refusal)
				}
				return c.Return(lua.LTrue)
			}),
		Function("console(line: string, entities?: table<string, Entity|false>, feature?: string): string[]?, string?",
			"Specs only. Runs a line as the playground's console does, with the entities as globals, and inside a feature if one is given. "+
				"Returns its results as text, or nil and its error.",
			func(c Call) int {
				entities := c.namedEntities(2)
				feature := ""
				if c.given(3) {
					feature = c.Text(3)
				}
				results, fault := c.idleHarness().Eval(feature, c.Text(1), entities)
				if fault != nil {
					return c.refuse(fault.Error())
				}
				return c.Return(value.Strings(results))
			}),
	}
}

// eventKinds reads an optional list of kinds of event.
func (c Call) eventKinds(i int) []event.Kind {
	var kinds []event.Kind
	for _, item := range c.payload(i).All() {
		name, isText := item.(string)
		if !isText {
			c.Reject(i, `a list of kinds, such as { "cue", "attribute" }`)
		}
		kinds = append(kinds, c.eventKind(name))
	}
	return kinds
}

// namedEntities reads an optional table of entities. False stands for the zero entity.
func (c Call) namedEntities(i int) map[string]def.Entity {
	entities := map[string]def.Entity{}
	for name, given := range c.payload(i).All() {
		e, isEntity := given.(def.Entity)
		if !isEntity && given != false {
			c.Reject(i, "a table such as { me = player.pawn }")
		}
		entities[fmt.Sprint(name)] = e
	}
	return entities
}

// edits reads the arguments of world:reload, which are a feature and its files, or one table of files by feature.
func (c Call) edits() map[string]map[string][]byte {
	edits := map[string]map[string][]byte{}
	if c.Arg(1).Type() != lua.LTTable {
		feature := c.Text(1)
		edits[feature] = c.files(2, c.payload(2))
		return edits
	}
	for feature, files := range c.payload(1).All() {
		table, ok := files.(*plain.Table)
		if !ok {
			c.Reject(1, "a feature's ID, or a table of files for each")
		}
		edits[fmt.Sprint(feature)] = c.files(1, table)
	}
	return edits
}

// files reads the contents of files out of a table that is in an argument. A file that is given as false gets nil.
func (c Call) files(i int, given *plain.Table) map[string][]byte {
	files := map[string][]byte{}
	for key, source := range given.All() {
		name, isNamed := key.(string)
		text, isText := source.(string)
		if !isNamed || !isText && source != false {
			c.Reject(i, `a table such as { ["tuning.lua"] = "return 1" }`)
		}
		if isText {
			files[name] = append([]byte{}, text...) // not nil, even if it is empty
		} else {
			files[name] = nil
		}
	}
	return files
}
