package reference

import "slices"

const (
	blockType = "fun(name: string|function, body?: fun()): function"
	hookType  = "fun(label: string|function, body?: fun())"
)

// The globals of specs: name, type and description.
var specGlobals = [][3]string{
	{"describe", blockType, "Groups tests. The body runs at once."},
	{"context", blockType, "Another name for `describe`."},
	{"insulate", blockType, "A `describe` whose changes to the globals and `package.loaded` no test outside it sees."},
	{"expose", blockType, "A `describe` whose changes outlast the `insulate` that it is directly in."},
	{"randomize", "fun(seed?: number|boolean)", "Shuffles what its block holds. `false` keeps the order, even under `--shuffle`."},
	{"it", blockType, "A test, which gets a fresh world. Without a body it is pending."},
	{"test", blockType, "Another name for `it`."},
	{"spec", blockType, "Another name for `it`."},
	{"pending", "fun(name?: string, body?: fun())", "A test that does not run. Inside a test, ends it as pending."},
	{"before_each", hookType, "Runs before each test of its block, in that test's world."},
	{"after_each", hookType, "Runs after each test of its block, in that test's world."},
	{"setup", hookType, "Runs once before the tests of its block, in a world that is thrown away."},
	{"teardown", hookType, "Runs once after the tests of its block, in a world that is thrown away."},
	{"strict_setup", hookType, "Another name for `setup`."},
	{"strict_teardown", hookType, "Another name for `teardown`."},
	{"lazy_setup", hookType, "A `setup` that does not run if every test of its block is pending."},
	{"lazy_teardown", hookType, "A `teardown` that does not run if every test of its block is pending."},
	{"finally", "fun(body: fun())", "Runs when the current test ends, however it ends."},
	{"use_world", "fun(options: WorldOptions)", "Chooses the world for the tests of its block or file."},
	{"sweep", "fun(options: SweepOptions): SweepResult", "Plays seeded runs of the test's game, and returns statistics of what they record."},
	{"assert", "Assert", "Lua's `assert`, and in specs the start of every assertion."},
	{"spy", "Spies", "Functions that note their calls."},
	{"stub", "Stubs", "Spies that stand in for a function."},
	{"mock", "Mocks", "Tables whose functions are all spies or stubs."},
	{"match", "Match", "Matchers, which stand for an argument or a result in assertions about spies."},
}

// specClass is a table of the spec library, and what calling it does.
type specClass struct {
	result
	call string
}

func specClasses() []specClass {
	return slices.Concat(assertClasses(), spyClasses(), matchClasses(), sweepClasses())
}

func sweepClasses() []specClass {
	return []specClass{
		{result{"SweepResult", "", [][3]string{
			{"runs", "integer"}, {"timed_out", "integer", "The runs that the time limit ended."}, {"metrics", "table<string, SweepMetric>"},
		}}, ""},
		{result{"SweepMetric", "", [][3]string{
			{"kind", `"total"|"single"|"average"`, "How a run gets its value."}, {"recorded", "integer", "The runs that had a sample."},
			{"n", "integer", "The runs that have a value."}, {"mean", "number"},
			{"low", "number?", "One end of the mean's 95% interval."}, {"high", "number?", "Its other end."}, {"deviation", "number"},
			{"min", "number"}, {"p5", "number"}, {"p25", "number"}, {"p50", "number"}, {"p75", "number"}, {"p95", "number"}, {"max", "number"},
			{"min_seed", "integer"}, {"max_seed", "integer"},
		}}, ""},
	}
}

// SpecTypes returns the Lua language server's types for the globals of specs.
func SpecTypes() string {
	f := newTypeFile()
	for _, c := range specClasses() {
		if f.result(c.result); c.call != "" {
			f.line("---@overload %s", prefixed(c.call))
		}
	}
	for _, global := range specGlobals {
		f.line("")
		f.doc(global[2])
		f.line("---@type %s\n%s = nil", prefixed(global[1]), global[0])
	}
	return f.String()
}
