package cluster

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/lyrebird/lyrebird/runtime"
)

// sameBuild is the cure for a sweep and a worker of different builds.
const sameBuild = "copy one runner to both, or build both from one unmodified commit with one version of Go"

// sameRelease is the cure that a worker of release 0.1.0 gives. It is not enough, since builds may share a release.
const sameRelease = "install the same release on both"

// thisBuild names the running program. Two programs with one name play every game alike.
func thisBuild() (string, error) {
	info, _ := debug.ReadBuildInfo() // without it, the file tells
	return nameBuild(info, os.Executable)
}

// nameBuild names a build by its source where Go has recorded that, so that it is the same for every system and
// processor, and otherwise by its file. Workers of release 0.1.0 show only 40 characters of a name.
func nameBuild(info *debug.BuildInfo, executable func() (string, error)) (string, error) {
	source := sourceOf(info)
	if source != "" {
		return fmt.Sprintf("%s (%s, %s)", runtime.Version, source, info.GoVersion), nil
	}
	var program []byte
	path, err := executable()
	if err == nil {
		program, err = os.ReadFile(path)
	}
	if err != nil {
		return "", fmt.Errorf("cannot tell which build of runner this is: %w; let this user read its file", err)
	}
	return fmt.Sprintf("%s (file %.12s)", runtime.Version, hashOf(program)), nil
}

// sourceOf names all the source of a build, or returns "" if some of it may have been edited.
func sourceOf(info *debug.BuildInfo) string {
	if info == nil || slices.ContainsFunc(info.Deps, editable) {
		return ""
	}
	if !editable(&info.Main) {
		return fmt.Sprintf("module %.12s", hashOf([]byte(info.Main.Sum)))
	}
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	// Go stamps the commit of any repository around the module, but gives it a version only if that holds the module.
	if settings["vcs.modified"] != "false" || settings["vcs.revision"] == "" || info.Main.Version == "(devel)" {
		return ""
	}
	return fmt.Sprintf("commit %.12s", settings["vcs.revision"])
}

// editable reports whether a module came from a folder or took another's place, so that no checksum vouches for it.
func editable(module *debug.Module) bool { return module.Sum == "" || module.Replace != nil }
