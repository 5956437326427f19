package release_test

import (
	"slices"
	"strings"
	"testing"
)

// notRun is the tests in a release's tests/cli that TestCommandsAndProtocolWork leaves out.
var notRun = []string{
	"TestScripts",                                // TestScriptsPass runs them, and can correct single lines
	"TestSpecs",                                  // TestSpecsPass runs them, and can correct single tests
	"TestEveryPublicNameIsPromisedAndKept",       // it refuses new flags
	"TestTheArenaHasOneHashOnEveryMachine",       // it builds the release's sources for other processors
	"TestTheLanguageServerFindsOnlyRealMistakes", // it depends on the version of the language server
	"TestSixtyFourClientsHearOfEveryTick",        // it is a test of load, and slow
}

// The release's own tests are its clients: they speak the protocol, watch files and send signals as its users did.
func TestCommandsAndProtocolWork(t *testing.T) {
	eachRelease(t, func(t *testing.T, r *release, today string) {
		dir := r.newCLIModule(t)
		skip := "-skip=^(" + strings.Join(notRun, "|") + ")$"
		found := results{}
		// Most of them wait on a server, so more can run at once than there are cores.
		for _, result := range runGoTests(t, []string{"TEST_RUNNER=" + today}, dir, "-parallel=4", skip, "./tests/cli") {
			switch {
			case strings.Contains(result.name, "/"):
				continue // a subtest that fails also fails its test
			case result.status == "skip":
				t.Log(result.output)
			default:
				found.add(result.name, result.difference())
			}
		}
		r.judge(t, goTest, found)
	})
}

// Today's tests/cli holds the build to today's list, so this only has to keep lines from leaving the list.
func TestPromisedNamesStayListed(t *testing.T) {
	const list = "tests/cli/testdata/promised.list"
	eachRelease(t, func(t *testing.T, r *release, _ string) {
		todays := strings.Split(read(t, root, list), "\n")
		for name := range strings.SplitSeq(strings.TrimSpace(read(t, r.tree, list)), "\n") {
			if !slices.Contains(todays, name) {
				t.Errorf("the release promised this, and %s has lost it: %s", list, name)
			}
		}
	})
}
