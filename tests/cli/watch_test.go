//go:build unix

package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
)

const probeFile = "features/probe/feature.lua"

// probe returns a feature that logs a pulse every three ticks. Each pulse counts how often each kind
// of handler ran since the last, and lists what the pawn holds.
func probe(edition int) string {
	return fmt.Sprintf(`local tuning = require("tuning")
local state = define.state({ pulses = 0, listener = 0, component = 0, passive = 0, trigger = 0 })
local edition = %d

define.tags({ "Event.Ping", "State.Blessed" })
define.attributes("body", { Power = 10 })
define.effect("blessing", {
  duration = "infinite",
  grants_tags = { "State.Blessed" },
  modifiers = { { attribute = "Power", add = edition } },
})
define.ability("answer", {
  trigger = { event = "Event.Ping" },
  activate = function() state.trigger = state.trigger + 1 end,
})
define.ability("breathe", {
  policy = "passive",
  activate = function()
    while true do
      wait(0.05)
      state.passive = state.passive + 1
    end
  end,
})
define.component("heart", { every = 0.05, on_tick = function() state.component = state.component + 1 end })
define.pawn("dummy", { attributes = { "body" } })
define.experience("lab", {})

return { actions = {
  action.grant_abilities({ abilities = { "answer", "breathe" }, effects = { "blessing" } }),
  action.add_components({ components = { heart = {} } }),
  action.on_event("Event.Ping", function() state.listener = state.listener + 1 end),
  action.run(function()
    state.dummy = state.dummy or world:spawn("dummy")
    while true do
      state.listener, state.component, state.passive, state.trigger = 0, 0, 0, 0
      wait(0.05)
      state.dummy:send("Event.Ping")
      state.pulses = state.pulses + 1
      log.info("pulse", {
        edition = edition, word = tuning.word, pulses = state.pulses, dummy = state.dummy,
        power = state.dummy:get("Power"), blessings = state.dummy:tag_count("State.Blessed"),
        listener = state.listener, component = state.component, passive = state.passive, trigger = state.trigger,
      })
    end
  end),
} }
`, edition)
}

type pulse struct {
	Word                                     string
	Edition, Pulses, Dummy, Power, Blessings int
	Listener, Component, Passive, Trigger    int
}

// lab is the probe running under --watch.
type lab struct {
	*process
	last pulse
}

func openLab(t *testing.T) *lab {
	t.Helper()
	t.Parallel()
	files := map[string]string{probeFile: probe(0), "features/probe/tuning.lua": `return { word = "old" }`}
	l := &lab{process: launch(t, files, "run", "lab", "--watch", "--json")}
	l.reach(0)
	return l
}

// await reads up to a pulse that is accepted. It fails if the world lost its state on the way.
func (l *lab) await(what string, accept func(pulse) bool) (tick int) {
	l.t.Helper()
	found := l.until(what, func(line string) bool {
		var e struct {
			Tick          int
			Kind, Message string
			Fields        pulse
		}
		l.must(json.Unmarshal([]byte(line), &e))
		if e.Kind != "log" || e.Message != "pulse" {
			return false
		}
		if l.last.Pulses > 0 && (e.Fields.Pulses <= l.last.Pulses || e.Fields.Dummy != l.last.Dummy) {
			l.t.Fatalf("state was lost: %+v came after %+v", e.Fields, l.last)
		}
		tick, l.last = e.Tick, e.Fields
		return accept(e.Fields)
	})
	if !found {
		l.t.Fatalf("the output ended without %s", what)
	}
	return tick
}

func (l *lab) next() (tick int) {
	l.t.Helper()
	return l.await("a pulse", func(pulse) bool { return true })
}

func (l *lab) reach(edition int) {
	l.t.Helper()
	l.await(fmt.Sprint("edition ", edition), func(p pulse) bool { return p.Edition == edition })
}

// steady checks that an edition is running, with exactly one of everything.
func (l *lab) steady(edition int) {
	l.t.Helper()
	before := l.next()
	for range 3 {
		tick := l.next()
		want := l.last
		want.Edition, want.Power = edition, 10+edition
		want.Blessings = 1
		want.Listener = 1
		want.Component = 1
		want.Passive = 1
		want.Trigger = 1
		if l.last != want || tick != before+3 {
			l.t.Fatalf("%d ticks after the last pulse came %+v; want 3 and %+v", tick-before, l.last, want)
		}
		before = tick
	}
}

func (l *lab) saved(edition int) {
	l.t.Helper()
	l.expect(`"kind":"reload"`, `"feature":"probe"`)
	l.reach(edition)
	l.steady(edition)
}

func TestWatchKeepsTheOldVersionThroughABrokenSave(t *testing.T) {
	l := openLab(t)
	l.write(probeFile, probe(1))
	l.saved(1)

	l.write(probeFile, strings.Replace(probe(2), "duration =", "durration =", 1))
	l.expect(`"kind":"fault"`, `"file":"`+probeFile+`"`, `"line":8`, "durration", `\"duration\"`)
	l.expect(`"kind":"log"`, `"level":"warn"`)
	l.steady(1)

	l.write(probeFile, probe(3)+"end")
	l.expect(`"kind":"fault"`, "'end'")
	l.steady(1)

	l.write(probeFile, probe(4))
	l.saved(4)
	if last := l.stop(os.Interrupt); !strings.Contains(last, `"kind":"summary"`) || !strings.Contains(last, `"hash":"`) {
		t.Errorf("the last line is %s, want a summary with a hash", last)
	}
}

func TestWatchSeesAnAtomicRename(t *testing.T) {
	l := openLab(t)
	for edition := 1; edition <= 2; edition++ {
		l.write(probeFile+".tmp", probe(edition))
		l.rename(probeFile+".tmp", probeFile)
		l.saved(edition)
	}
}

func TestWatchSeesVimSave(t *testing.T) {
	l := openLab(t)
	l.write("features/probe/.feature.lua.swp", "\x00not Lua")
	l.write("features/probe/4913", "")
	l.must(os.Remove(l.path("features/probe/4913")))
	l.rename(probeFile, probeFile+"~")
	l.write(probeFile, probe(1))
	l.must(os.Remove(l.path(probeFile + "~")))
	l.saved(1)
}

func TestWatchRefusesAnEmptyFile(t *testing.T) {
	l := openLab(t)
	l.write(probeFile, "")
	l.expect(`"kind":"fault"`, probeFile)
	l.steady(0)
	l.write(probeFile, probe(1))
	l.saved(1)
}

func TestWatchReadsAByteOrderMarkAndCRLF(t *testing.T) {
	l := openLab(t)
	l.write(probeFile, "\uFEFF"+strings.ReplaceAll(probe(1), "\n", "\r\n"))
	l.saved(1)
}

func TestWatchSeesAnEditedModule(t *testing.T) {
	l := openLab(t)
	l.write("features/probe/tuning.lua", `return { word = "new" }`)
	l.saved(0)
	if l.last.Word != "new" {
		t.Errorf("the module gave %q, want new", l.last.Word)
	}
}

func TestWatchFollowsAFeatureAddedRenamedAndDeleted(t *testing.T) {
	l := openLab(t)
	power := func(want int) {
		t.Helper()
		l.next()
		if l.last.Power != want {
			t.Fatalf("Power is %d, want %d", l.last.Power, want)
		}
	}
	l.write("features/mod/feature.lua", `
define.effect("boost", { duration = "infinite", modifiers = { { attribute = "Power", add = 100 } } })
return { depends = { probe = "*" }, extends = { "probe:lab" }, actions = { action.grant_abilities({ effects = { "boost" } }) } }`)
	l.expect(`"kind":"feature"`, `"feature":"mod"`, `"activated"`)
	power(110)

	l.rename("features/mod", "features/tweak")
	l.expect(`"kind":"feature"`, `"feature":"mod"`, `"deactivated"`)
	l.expect(`"kind":"feature"`, `"feature":"tweak"`, `"activated"`)
	power(110)

	l.must(os.RemoveAll(l.path("features/tweak")))
	l.expect(`"kind":"feature"`, `"feature":"tweak"`, `"deactivated"`)
	l.steady(0)
}

func TestWatchDoublesNothingInFiftyReloads(t *testing.T) {
	l := openLab(t)
	for edition := 1; edition <= 50; edition++ {
		l.write(probeFile, probe(edition))
		l.reach(edition)
	}
	l.steady(50)
	var summary struct{ Counts struct{ Reload, Spawn int } }
	l.must(json.Unmarshal([]byte(l.stop(syscall.SIGTERM)), &summary))
	if summary.Counts.Reload != 50 || summary.Counts.Spawn != 1 {
		t.Errorf("counted %+v, want 50 reloads and 1 spawn", summary.Counts)
	}
}

func TestWatchTellsAReloadInOneLine(t *testing.T) {
	t.Parallel()
	const source = `define.ability("dash", { cooldown = %v })
define.pawn("runner", {})
define.experience("sprint", {})
return { actions = { action.run(function(ctx) if not ctx.restarted then world:spawn("runner") end end) } }`
	p := launch(t, map[string]string{"features/dash/feature.lua": fmt.Sprintf(source, 1.5)}, "run", "sprint", "--watch")
	p.expect("runner appears")
	p.write("features/dash/feature.lua", fmt.Sprintf(source, 1))
	p.expect("dash: cooldown 1.5 → 1", " ms)")
	if last := p.stop(os.Interrupt); !strings.HasPrefix(last, "hash ") {
		t.Errorf("the last line is %q, want the hash", last)
	}
}

func TestTestWatchSurvivesBrokenFiles(t *testing.T) {
	t.Parallel()
	const spec, one = "tests/sum_spec.lua", `it("adds", function() assert.equal(2, 1 + 1) end) `
	p := launch(t, map[string]string{spec: one}, "test", "--watch", "--junit", "tests/results.xml")
	p.expect("1 passed")
	p.write(spec, "it(")
	p.expect("0 passed, 1 failed")
	p.write(spec, one+strings.Replace(one, "adds", "adds again", 1))
	p.expect("2 passed")
	p.stop(os.Interrupt)
}

func TestRunEndsQuietlyWhenItsReaderLeaves(t *testing.T) {
	t.Parallel()
	p := launch(t, map[string]string{probeFile: probe(0), "features/probe/tuning.lua": "return {}"},
		"run", "lab", "--json", "--for", "10000h", "--log-level", "warn")
	p.expect("pulse")
	p.must(p.stdout.Close())
	p.end()
	if p.stderr.String() != "" {
		t.Errorf("stderr has %q, want nothing", &p.stderr)
	}
}
