package link

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/Masterminds/semver/v3"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/release"
)

// checkManifest returns the faults of a feature's version, and of what it asks of the other active features.
func checkManifest(f *def.Feature, active map[string]*def.Feature) (faults def.Faults) {
	if fault := checkRuntime(f); fault != nil {
		return def.Faults{fault}
	}
	if _, err := version(f); err != nil {
		faults = append(faults, manifestFault(f, "version", fmt.Sprintf("%q is not a version", f.Version), `write it like "1.2.0"`))
	}
	faults = append(faults, checkDependencies(f, "depends", f.Depends, active)...)
	faults = append(faults, checkDependencies(f, "optional", f.Optional, active)...)
	return append(faults, checkDependencies(f, "conflicts", f.Conflicts, active)...)
}

// checkRuntime returns the fault of a feature that is not for this version of Lyrebird, or nil. One whose range cannot
// be read has the code [def.WrongValue].
func checkRuntime(f *def.Feature) *def.Fault {
	if f.Runtime == "" {
		return nil
	}
	versions, err := parsedRanges.get(f.Runtime)
	if err != nil {
		hint := fmt.Sprintf(`write it like ">=%s"`, release.Version)
		fault := manifestFault(f, "runtime", fmt.Sprintf("%q is not a range of versions", f.Runtime), hint)
		fault.Code = def.WrongValue
		return fault
	}
	running, _ := parsedVersions.get(release.Version) // it is a version
	withPrereleases := *versions
	withPrereleases.IncludePrerelease = true
	if withPrereleases.Check(running) {
		return nil
	}
	message := fmt.Sprintf("it needs Lyrebird %s, but this is %s", f.Runtime, release.Version)
	return manifestFault(f, "runtime", message, "use a Lyrebird in that range, or a version of the feature that is for this one")
}

func checkDependencies(f *def.Feature, field string, list []def.Dependency, active map[string]*def.Feature) (faults def.Faults) {
	for _, d := range list {
		if message, hint := checkDependency(field, d, active[d.Feature]); message != "" {
			fault := manifestFault(f, field+"."+d.Feature, message, hint)
			fault.Word = d.Feature
			faults = append(faults, fault)
		}
	}
	return faults
}

// Features are ordered several times in each reload, and parsing would be most of that.
var (
	parsedVersions = parseCache[semver.Version]{parse: semver.NewVersion}
	parsedRanges   = parseCache[semver.Constraints]{parse: semver.NewConstraint}
)

// parseCache is a parser that keeps its latest results, which callers must not change. All worlds share it.
type parseCache[T any] struct {
	parse func(string) (*T, error)
	mutex sync.Mutex
	known map[string]*T
}

func (c *parseCache[T]) get(text string) (*T, error) {
	const most = 1000
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if result := c.known[text]; result != nil {
		return result, nil
	}
	if c.known == nil || len(c.known) >= most {
		c.known = map[string]*T{}
	}
	result, err := c.parse(text)
	if err == nil {
		c.known[text] = result
	}
	return result, err
}

func version(f *def.Feature) (*semver.Version, error) {
	return parsedVersions.get(cmp.Or(f.Version, def.DefaultVersion))
}

// checkDependency returns what is wrong with one entry of a manifest's field, or an empty message. Other is the
// feature that it names, or nil if that is not active.
func checkDependency(field string, d def.Dependency, other *def.Feature) (message, hint string) {
	anyVersion := d.Versions == "" || d.Versions == "*"
	versions, err := parsedRanges.get(cmp.Or(d.Versions, "*"))
	if err != nil {
		return fmt.Sprintf("%q is not a range of versions", d.Versions), `write it like "^1.0", ">=1.2, <2" or "*"`
	}
	if other == nil {
		if field == "depends" {
			return fmt.Sprintf("it needs the feature %q, which is not active", d.Feature), "install that feature, and keep it active"
		}
		return "", ""
	}
	v, err := version(other)
	if err != nil {
		return "", "" // That is a fault of the other feature.
	}
	if field == "conflicts" {
		// A range takes a pre-release only if it names one. That keeps a dependency safe, and would let a conflict through.
		withPrereleases := *versions
		withPrereleases.IncludePrerelease = true
		if anyVersion || withPrereleases.Check(v) {
			return fmt.Sprintf("it conflicts with %s %v, which is active too", d.Feature, v), "leave one of them out"
		}
		return "", ""
	}
	if anyVersion || versions.Check(v) {
		return "", ""
	}
	message = fmt.Sprintf("it needs %s %s, but the version here is %v", d.Feature, d.Versions, v)
	return message, "install a version in that range, or " + askFor(v)
}

// askFor suggests a range that takes a version, and the later ones that are compatible with it.
func askFor(v *semver.Version) string {
	if v.Prerelease() == "" {
		return fmt.Sprintf(`ask for "^%d.%d"`, v.Major(), v.Minor())
	}
	const why = "a range takes a pre-release only if it names one"
	return fmt.Sprintf(`ask for "^%d.%d.%d-%s": %s`, v.Major(), v.Minor(), v.Patch(), v.Prerelease(), why)
}
