package release_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strings"
	"testing"
)

// A goResult is how one test, subtest or example of another run of go test ended.
type goResult struct {
	pkg, name string
	status    string // pass, fail or skip; empty if the process ended first
	output    string
}

// difference is nil for a test that passed.
func (g *goResult) difference() error {
	if g.status == "pass" {
		return nil
	}
	return errors.New(tail(g.output))
}

// runGoTests returns the results in the order in which they began. Failed tests are for the caller to judge. Whatever
// keeps tests from running, such as a failed build or a panic, fails t.
func runGoTests(t *testing.T, env []string, dir string, args ...string) []*goResult {
	t.Helper()
	ran := runWith(env, dir, "go", slices.Concat([]string{"test", "-json", "-count=1", "-vet=off", "-buildvcs=false"}, args)...)
	var all []*goResult
	byName := map[string]*goResult{}
	buildOutput := ""
	for line := range bytes.Lines(ran.stdout) {
		var e struct{ Action, Package, Test, Output string }
		must(t, json.Unmarshal(line, &e))
		switch {
		case e.Action == "build-output":
			buildOutput += e.Output
		case e.Action == "build-fail":
			t.Fatal("the release's Go code does not compile:\n", buildOutput)
		case e.Test == "":
			continue
		case e.Action == "run":
			result := &goResult{pkg: e.Package, name: e.Test}
			byName[path.Join(e.Package, e.Test)] = result
			all = append(all, result)
		case e.Action == "output":
			byName[path.Join(e.Package, e.Test)].output += e.Output
		case e.Action == "pass" || e.Action == "fail" || e.Action == "skip":
			byName[path.Join(e.Package, e.Test)].status = e.Action
		}
	}
	for _, result := range all {
		if result.status == "" || strings.Contains(result.output, "\npanic: ") {
			t.Fatalf("%s ended the process, so other tests may not have run:\n%s", result.name, result.output)
		}
	}
	if !slices.ContainsFunc(all, func(result *goResult) bool { return result.status == "fail" }) {
		must(t, ran.err)
	}
	return all
}
