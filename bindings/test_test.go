package bindings_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/bindings"
)

// Each case lists, in order, the start of what each result says: its name, status and first fault.
func TestSpecResults(t *testing.T) {
	const lamp = `return { exports = { n = %d, fail = function() error("boom") end } }`
	for name, c := range map[string]struct {
		files map[string]string
		want  []string
	}{
		"hooks run in order": {map[string]string{"a_spec.lua": `
			local order = ""
			local function note(letter) return function() order = order .. letter end end
			describe("outer", function()
				setup(note("S")) teardown(note("T")) before_each(note("b")) after_each(note("a"))
				describe("inner", function()
					before_each(note("B")) after_each(note("A"))
					it("one", note("1"))
				end)
				it("two", note("2"))
			end)
			it("order", function() assert.equal("SbB1Aab2aT", order) end)`},
			[]string{"outer inner one passed", "outer two passed", "order passed"}},
		"pending": {map[string]string{"a_spec.lua": `
			pending("declared") it("empty") it("called", function() pending("later") error("unreached") end)`},
			[]string{"declared pending", "empty pending", "called pending"}},
		"failures give their line": {map[string]string{"a_spec.lua": `local function helper()
				assert.equal(1, 2)
			end
			it("asserts", helper)
			it("errs", function() world:spawn("none") end)
			it("spins", function() while true do end end)
			it("faults", function() world:run(function() wait(0) error("late") end) world:step() end)
			describe("hook", function() after_each(function() error("after") end) it("fails", function() end) end)
			describe("block", function() setup(function() error("early") end) it("skipped", function() end) end)
			describe("world", function() use_world({ features = { "none" } }) it("lacks", function() end) end)
			it("goes on", function() assert.equal(0, world.tick) end)`},
			[]string{
				"asserts failed a_spec.lua:2", "errs failed a_spec.lua:5", "spins failed a_spec.lua:6", "faults failed a_spec.lua:7 late",
				"hook fails failed a_spec.lua:8 after", "block (setup) failed a_spec.lua:9 early",
				"world lacks failed a_spec.lua:10", "goes on passed",
			}},
		"a file that does not load": {map[string]string{
			"a_spec.lua": "\nit('x', function(",
			"b_spec.lua": "\ndefine.effect('x', { duraton = 1 })",
			"c_spec.lua": "\nuse_world({ sed = 1 })",
		}, []string{"a_spec.lua failed a_spec.lua:2", "b_spec.lua failed b_spec.lua:2", "c_spec.lua failed c_spec.lua:2"}},
		"a fixture that does not link": {map[string]string{"a_spec.lua": "\ndefine.pawn('p', { tags = { 'None' } }) it('x', print)"},
			[]string{"x failed a_spec.lua:2 unknown tag"}},
		"groups of features stay apart": {map[string]string{
			"one/lamp/feature.lua": fmt.Sprintf(lamp, 1),
			"one/lamp/a_spec.lua":  `it("one", function() assert.equal(1, world:feature("lamp").n) end)`,
			"two/lamp/feature.lua": fmt.Sprintf(lamp, 2),
			"two/lamp/a_spec.lua": `it("two", function() assert.equal(2, world:feature("lamp").n) end)
				it("fails", function() world:feature("lamp").fail() end)`,
		}, []string{"one passed", "two passed", "fails failed feature.lua:1 boom"}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			write(t, dir, c.files)
			var got []string
			catalog := open(t, nil, bindings.Limits{LoadInstructions: 1_000_000})
			err := catalog.Test(bindings.TestConfig{Paths: []string{dir}}, func(r bindings.TestResult) {
				line := filepath.Base(r.Name) + " " + r.Status.String()
				if len(r.Faults) > 0 {
					line += " " + filepath.Base(r.Faults[0].String()) + " " + r.Faults[0].Message
				}
				got = append(got, line)
			})
			matches := err == nil && len(got) == len(c.want)
			for i := 0; matches && i < len(got); i++ {
				matches = strings.HasPrefix(got[i], c.want[i])
			}
			if !matches {
				t.Errorf("got %v and:\n%s\nwant:\n%s", err, strings.Join(got, "\n"), strings.Join(c.want, "\n"))
			}
		})
	}
}
