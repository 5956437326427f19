package release_test

// corrected lists the results of a release that were wrong, and that today's build gives differently on purpose.
// A test that finds a difference prints the row to add here. A row whose result does not differ fails the test.
//
//	{v010, spec, "items_spec.lua: the full name of a test", "Why the release was wrong."},
//	{v010, script, "save.txtar:62-64", "…"},
//	{v010, goTest, "TestReconnectingGivesTheSamePlayer", "…"},
//	{v010, game, "hunt", "…"},
var corrected = []correction{
	{v010, script, "save.txtar:62-64", "It forges a save of version 2 as one from the future, and that version now exists."},
	{v010, script, "replay.txtar:44-46", "It forges a recording of version 2 as one from the future, and that version now exists."},
	{v010, script, "test_choice.txtar:25", `TAP 13 has no escape for a #: parsers cut a name there, and took \#todo as leave to fail.`},
	{v010, goTest, "TestACatchableLimitSwitchesNothingOff", "Its limit is the error for t[20240101] = 1, which is ordinary Lua."},
	{v010, game, "raid", "The cue of a burn's last execution came after that of its removal."},
}

type correction struct {
	version string
	kind    kind
	name    string
	reason  string
}

// A kind says which check a row is for, and so how the row names a result.
type kind string

const (
	// "FILE: TEST", for a spec that fails even with the release's own features. It covers builtInSpec too.
	spec kind = "spec"
	// "FILE: TEST", for a feature's spec that fails only with today's built-in features.
	builtInSpec kind = "builtInSpec"
	// "FILE:LINE" or "FILE:FIRST-LAST", of a script in the release's tests/cli/testdata. Its other lines must still pass.
	script kind = "script"
	// A Go test in the release's tests/cli.
	goTest kind = "goTest"
	// A game that goes otherwise on some seed. Its recordings and saves may then go otherwise too, but must still open.
	game kind = "game"
	// A stored file that opens but goes otherwise, such as "hunt recording", where the game itself has no row.
	stored kind = "stored"
	// A Go example or program that prints something else. No row excuses one that does not compile.
	program kind = "program"
)
