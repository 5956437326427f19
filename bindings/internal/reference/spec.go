package reference

import "slices"

// SpecTypes returns the Lua language server's types for the globals of specs.
func SpecTypes() string {
	f := newTypeFile()
	for _, c := range slices.Concat(assertClasses(), spyClasses(), matchClasses(), sweepClasses) {
		f.class(c)
	}
	for _, global := range specGlobals {
		f.global(global)
	}
	return f.String()
}

const (
	blockType = "fun(name: string|function, body?: fun()): function"
	hookType  = "fun(label: string|function, body?: fun())"
)

var specGlobals = []member{
	field("describe", blockType, "Groups tests. The body runs at once."),
	field("context", blockType, "Another name for `describe`."),
	field("insulate", blockType, "A `describe` whose changes to the globals and `package.loaded` no test outside it sees."),
	field("expose", blockType, "A `describe` whose changes outlast the `insulate` that it is directly in."),
	field("randomize", "fun(seed?: number|boolean)",
		"Shuffles what its block holds. `false` keeps the order, even under `--shuffle`."),
	field("it", blockType, "A test, which gets a fresh world. Without a body it is pending."),
	field("test", blockType, "Another name for `it`."),
	field("spec", blockType, "Another name for `it`."),
	field("pending", "fun(name?: string, body?: fun())", "A test that does not run. Inside a test, ends it as pending."),
	field("before_each", hookType, "Runs before each test of its block, in that test's world."),
	field("after_each", hookType, "Runs after each test of its block, in that test's world."),
	field("setup", hookType, "Runs once before the tests of its block, in a world that is thrown away."),
	field("teardown", hookType, "Runs once after the tests of its block, in a world that is thrown away."),
	field("strict_setup", hookType, "Another name for `setup`."),
	field("strict_teardown", hookType, "Another name for `teardown`."),
	field("lazy_setup", hookType, "A `setup` that does not run if every test of its block is pending."),
	field("lazy_teardown", hookType, "A `teardown` that does not run if every test of its block is pending."),
	field("finally", "fun(body: fun())", "Runs when the current test ends, however it ends."),
	field("use_world", "fun(options: WorldOptions)", "Chooses the world for the tests of its block or file."),
	field("sweep", "fun(options: SweepOptions): SweepResult",
		"Plays seeded runs of the test's game, and returns statistics of what they record."),
	field("assert", "Assert", "Lua's `assert`, and in specs the start of every assertion."),
	field("spy", "Spies", "Functions that note their calls."),
	field("stub", "Stubs", "Spies that stand in for a function."),
	field("mock", "Mocks", "Tables whose functions are all spies or stubs."),
	field("match", "Match", "Matchers, which stand for an argument or a result in assertions about spies."),
}

var sweepClasses = []class{
	{name: "SweepResult", members: []member{
		field("runs", "integer", ""),
		field("timed_out", "integer", "The runs that the time limit ended."),
		field("metrics", "table<string, SweepMetric>", ""),
	}},
	{name: "SweepMetric", members: slices.Concat(
		[]member{
			field("kind", `"total"|"single"|"average"`, "How a run gets its value."),
			field("recorded", "integer", "The runs that had a sample."),
			field("n", "integer", "The runs that have a value."),
			field("mean", "number", ""),
			field("low", "number?", "One end of the mean's 95% interval."),
			field("high", "number?", "Its other end."),
		},
		fieldsOfType("number", "deviation", "min", "p5", "p25", "p50", "p75", "p95", "max"),
		fieldsOfType("integer", "min_seed", "max_seed"),
	)},
}
