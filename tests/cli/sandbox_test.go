package cli_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// outcome runs runner in a folder, and returns all that it wrote and its exit status.
func outcome(t *testing.T, dir string, args ...string) (string, int) {
	t.Helper()
	command := exec.Command(runner, untimed(args)...)
	command.Dir = dir
	out, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return string(out), command.ProcessState.ExitCode()
}

func writeFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func chunks(t *testing.T, folder string) []string {
	t.Helper()
	dependOnSources(t)
	paths, err := filepath.Glob(filepath.Join(root, "tests", "lua", folder, "*.lua"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no chunks in %s: %v", folder, err)
	}
	return paths
}

func TestConformanceUnderTheLuaCommand(t *testing.T) {
	for _, path := range chunks(t, "conformance") {
		if out, status := outcome(t, ".", "lua", path); status != 0 {
			t.Errorf("%s", out)
		}
	}
}

func TestARunawayCostsOnlyItsCast(t *testing.T) {
	for _, path := range chunks(t, "runaway") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			chunk, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			dir := writeFiles(t, map[string]string{"features/slip/feature.lua": fmt.Sprintf(`
				define.tags("Casting")
				define.ability("slip", {
					grants_tags = "Casting",
					activate = function() (function(...) %s
					end)() end,
					on_end = function(_, cancelled) log.info("cancelled: " .. tostring(cancelled)) end,
				})
				define.experience("game")
				return { actions = action.run(function()
					world.game:grant("slip")
					world.game:activate("slip")
					wait(0.5)
					log.info("casting: " .. tostring(world.game:has_tag("Casting")))
				end) }`, chunk)})
			// Only the clock ends one of these. For the others, any limit that ends them will do.
			out, status := outcome(t, dir, "run", "--for", "1", "--quiet", "--call-time", "5s")
			for _, want := range []string{"feature.lua:", "ability slip:slip", "cancelled: true", "casting: false", "60 ticks"} {
				if !strings.Contains(out, want) || status != 1 {
					t.Fatalf("exit status %d; want 1, and %q in:\n%s", status, want, out)
				}
			}
		})
	}
}

func TestWhatAFeatureKeepsInTheWorldCountsTowardItsMemory(t *testing.T) {
	for name, hoard := range map[string]string{
		"state":  `state[#state + 1] = ("x"):rep(1e5) .. world.tick`,
		"tasks":  `local kept = ("x"):rep(1e5) .. world.tick; world:run(function() wait(1e6) print(kept) end)`,
		"locals": `list[#list + 1] = ("x"):rep(1e5) .. world.tick`,
	} {
		dir := writeFiles(t, map[string]string{"features/hoard/feature.lua": `
			local state, list = define.state(), {}
			define.component("hoard", { on_tick = function() ` + hoard + ` end })
			define.experience("game")
			return { actions = action.add_components({ to = "Game", components = { "hoard" } }) }`})
		out, status := outcome(t, dir, "run", "--for", "20", "--quiet", "--max-memory", "8MB")
		if status != 1 || !strings.Contains(out, "max-memory") {
			t.Errorf("%s: exit status %d:\n%s", name, status, out)
		}
	}
}

func TestScriptsCannotLeaveTheirFolder(t *testing.T) {
	dir := writeFiles(t, map[string]string{
		"secret.lua": `print("leaked")`, "secret.csv": "leaked,b\n1,2\n",
		"features/other/feature.lua": "return {}", "features/other/own.lua": `print("leaked")`,
		"features/mod/feature.lua": "return {}",
	})
	for link, target := range map[string]string{
		"link.lua": "../../secret.lua",
		"link.csv": filepath.Join(dir, "secret.csv"),
		"up":       "../..",
	} {
		if err := os.Symlink(target, filepath.Join(dir, "features", "mod", link)); err != nil {
			t.Skip("cannot make links here: ", err)
		}
	}
	for _, call := range []string{
		`require("../../secret")`, `require("..other.own")`, `require("link")`, `require("up/secret")`, `require("@other/own")`,
		`require("@mod/../other/own")`, fmt.Sprintf("require(%q)", filepath.Join(dir, "secret")),
		`print(next(data.csv("../../secret.csv")[1]))`, `print(next(data.csv("link.csv")[1]))`, `print(next(data.csv("up/secret.csv")[1]))`,
		fmt.Sprintf("print(next(data.csv(%q)[1]))", filepath.Join(dir, "secret.csv")),
	} {
		source := call + ` define.experience("game") return {}`
		if err := os.WriteFile(filepath.Join(dir, "features", "mod", "feature.lua"), []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
		if out, status := outcome(t, dir, "run", "game", "--for", "0"); status != 1 || strings.Contains(out, "leaked") {
			t.Errorf("%s: exit status %d:\n%s", call, status, out)
		}
	}
}

// play runs a feature whose run action has a body, after some declarations.
func play(t *testing.T, declarations, body string, flags ...string) string {
	t.Helper()
	dir := writeFiles(t, map[string]string{"features/mod/feature.lua": `define.pawn("p", {}) define.experience("x", {})
		local state = define.state({ l = {} }) ` + declarations + `
		return { actions = { action.run(function() ` + body + ` end) } }`})
	out, _ := outcome(t, dir, append([]string{"run", "mod:x", "--for", "10s", "--quiet"}, flags...)...)
	return out
}

func wantAll(t *testing.T, out string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(out, want) {
			t.Errorf("want %q in:\n%s", want, out)
		}
	}
}

func TestTasksOfAFunctionSwitchedOffForMemoryEnd(t *testing.T) {
	wantAll(t, play(t, "", `
		local function f() while true do wait(0.1) state.last = world.tick world:run(f) end end
		world:run(f) wait(9) print("idle", world.tick - state.last > 60)`, "--max-memory", "8MB"), "tasks that never end", "true")
}

func TestLiveEntitiesAreLimited(t *testing.T) {
	const body = `for i = 1, 20 do world:spawn("p"):destroy() end for i = 1, 20 do world:spawn("p") print("made " .. i) end`
	out := play(t, "", body, "--max-entities", "10")
	wantAll(t, out, "made 5", "limit of 10 entities", "--max-entities")
	if strings.Contains(out, "made 10") {
		t.Errorf("the limit was passed:\n%s", out)
	}
	wantAll(t, play(t, "", body, "--max-entities", "0"), "made 20")
}

func TestSmallTablesInTheWorldWeighWhatTheyCost(t *testing.T) {
	wantAll(t, play(t, "", `for i = 1, 80000 do table.insert(state.l, { x = i }) if i % 1000 == 0 then wait(0) end end`,
		"--max-memory", "32MB"), "memory limit of 32 MB")
}

func TestASwitchedOffAbilityIsRefused(t *testing.T) {
	wantAll(t, play(t, `define.ability("a", { cooldown = 5, activate = function() while true do end end })`, `
		local first, second = world:spawn("p"), world:spawn("p")
		first:grant("a") second:grant("a") first:activate("a") second:activate("a")
		print("reasons: " .. table.concat(select(3, second:activate("a")), ",") .. ".")`), "reasons: script.")
}

func TestACatchableLimitSwitchesNothingOff(t *testing.T) {
	wantAll(t, play(t, "", `for i = 1, 2 do world:run(function() print("run " .. i) print(("x"):rep(2e7)) end) end`),
		"a string would be longer", "run 2")
}

func TestABudgetSpentOnGrowingStateSaysSo(t *testing.T) {
	for _, key := range []string{"i * 1000", `"k" .. i`} {
		wantAll(t, play(t, "", "for i = 1, 60000 do state["+key+"] = i end"),
			"much of it on adding and removing keys of a large table in state")
	}
}

func TestAFaultInAStartedTaskNamesItsFeature(t *testing.T) {
	wantAll(t, play(t, "", `world:run(function() error("early") end) world:run(function() wait(1) error("late") end)`),
		"feature mod: early", "feature mod: late")
}

func TestTheGameNamesANilArgument(t *testing.T) {
	wantAll(t, play(t, "local cfg = {}", `world:run(function() wait(cfg.delay) end) world:spawn(cfg.pawn)`),
		"field 'delay' is nil", "field 'pawn' is nil")
}

func TestCheckReadsLateModulesAndSparesSetup(t *testing.T) {
	out, _ := outcome(t, writeFiles(t, map[string]string{
		"features/mod/feature.lua": `local built, counted
			local function build() built = 1 end
			local function count() counted = 1 end
			build() count()
			define.experience("x", {})
			return { actions = action.run(function() count() require("late") end) }`,
		"features/mod/late.lua": "return mistyped", "features/mod/broken.lua": "if", "features/mod/a_spec.lua": "describe()",
	}), "check")
	wantAll(t, out, "'mistyped'", "broken.lua:1", "'counted'", "3 warnings")
}
