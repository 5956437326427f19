package project

import (
	"bytes"
	"runtime/debug"
	"strings"

	"github.com/lyrebird/lyrebird/scripts"
)

// toolTemplates holds the template of each file that sets up the debugger, git or GitHub Actions, by its place in a project.
var toolTemplates = map[string]string{
	".github/workflows/lyrebird.yml":           "templates/workflow.yml",
	".gitignore":                               "templates/gitignore",
	".vscode/launch.json":                      "templates/vscode/launch.json",
	".vscode/extensions/lyrebird/package.json": "templates/vscode/package.json",
}

// toolFiles returns the files of toolTemplates.
func toolFiles() (files, error) {
	build, _ := debug.ReadBuildInfo()
	install := []byte("/cmd/runner@" + installableVersion(build))
	tree := files{}
	for name, template := range toolTemplates {
		data, err := scripts.FS.ReadFile(template)
		if err != nil {
			return nil, err
		}
		tree[name] = bytes.ReplaceAll(data, []byte("/cmd/runner@latest"), install)
	}
	return tree, nil
}

// installableVersion returns the version by which go install gets this very program, so that a workflow tests with
// what its author does. A build from a folder may have changes or commits that no one else can get, so that gives "latest".
func installableVersion(build *debug.BuildInfo) string {
	// Only a module that was downloaded has a checksum.
	if build == nil || build.Main.Sum == "" || !strings.HasPrefix(build.Main.Version, "v") {
		return "latest"
	}
	return build.Main.Version
}
