package spec

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// blameUseWorld finds a line for each fault of a world that did not start, unless it has one. That is the innermost
// use_world that has the fault's word or gives args, or else the test.
func (f *file) blameUseWorld(faults def.Faults, path []*block) {
	for _, fault := range faults {
		if fault.File != "" {
			continue
		}
		at := path[len(path)-1].at
		for _, b := range path {
			if b.world != nil && (b.world.Spelling(fault.Word) != b.world || b.world.Get("args") != nil) {
				at = b.world.At
			}
		}
		fault.File, fault.Line = at.File, at.Line
		f.declared.Quote(fault)
	}
}

// options merges the use_world calls around a test. The innermost wins, field by field.
func (f *file) options(path []*block) (c *loader.Catalog, o loader.Options, faults def.Faults) {
	c = f.Catalog
	o = loader.Options{Seed: f.Seed, Fixture: f.declared, Coverage: f.coverage}
	for _, b := range path {
		for _, n := range b.world.Items() {
			var err error
			switch n.Label() {
			case "experience":
				o.Experience, faults = f.experience(schema.As[string](n))
				if faults != nil {
					last := faults[len(faults)-1]
					last.File, last.Line = b.world.At.File, b.world.At.Line
					return nil, o, f.faults(faults...)
				}
			case "features":
				o.With = n.Texts()
			case "seed":
				o.Seed, err = readSeed(n)
			case "tick_rate":
				o.TickRate = int(schema.As[float64](n))
			case "args":
				o.Args = map[string]string{}
				for _, arg := range n.Items() {
					o.Args[arg.Label()] = fmt.Sprint(arg.Value)
				}
			case "vary":
				o.Vary = nil
				for _, setting := range n.Items() {
					o.Vary = append(o.Vary, fmt.Sprint(setting.Label(), "=", setting.Value))
				}
			case "files":
				c, err = f.withFiles(n)
			}
			if err != nil {
				at := def.Origin{File: b.world.At.File, Line: b.world.At.Line}
				return nil, o, f.faults(&def.Fault{Origin: at, Message: fmt.Sprintf("use_world: %s: %v", n.Label(), err)})
			}
		}
	}
	if f.feature != "" {
		o.With = append(o.With, f.feature)
	}
	return c, o, f.refusal(c, o)
}

// refusal returns the faults for which a game of the test's experience would not start, though the test's world might.
func (f *file) refusal(c *loader.Catalog, o loader.Options) def.Faults {
	if o.Experience == "" || defines(f.declared, o.Experience) {
		return nil
	}
	// A feature that did not load cannot say that it extends the experience, so the world would start without it.
	_, faults := c.ChooseExperience(o.Experience)
	if faults.Failed() {
		return faults
	}
	// The spec's fixtures may supply what the experience lacks. Linking without them cannot heed vary, which may name one.
	if f.declared.IsEmpty() || o.Vary != nil {
		return nil
	}
	game := fmt.Sprint(o.Experience, o.With)
	if c == f.Catalog && slices.Contains(f.linked, game) {
		return nil
	}
	with := slices.Clone(o.With)
	for _, d := range f.declared.Manifest().Depends {
		with = append(with, d.Feature)
	}
	faults = c.LinkExperience(o.Experience, with)
	if faults.Failed() {
		return faults
	}
	if c == f.Catalog {
		f.linked = append(f.linked, game)
	}
	return nil
}

// defines reports whether a feature, which may be nil, declares an experience.
func defines(d *loader.Declared, experience string) bool {
	return d != nil && slices.ContainsFunc(d.Definitions, func(x *loader.Definition) bool {
		return x.Kind == "experience" && x.ID == experience
	})
}

// readSeed takes a number, or digits in a string for a seed that a Lua number cannot hold.
func readSeed(n *schema.Node) (uint64, error) {
	digits, isText := n.Value.(string)
	if !isText {
		return uint64(min(schema.As[float64](n), 1<<63)), nil
	}
	seed, err := strconv.ParseUint(digits, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a whole number of 64 bits", digits)
	}
	return seed, nil
}

// withFiles returns the catalog with the files of use_world laid over it.
func (f *file) withFiles(features *schema.Node) (*loader.Catalog, error) {
	edits := loader.Edits{}
	for _, feature := range features.Items() {
		files := map[string][]byte{}
		for _, n := range feature.Items() {
			if n.Value == true {
				return nil, fmt.Errorf("%s is true; give its text, or false to remove it", n.Label())
			}
			if n.Value == false {
				files[n.Label()] = nil
			} else {
				files[n.Label()] = append([]byte{}, schema.As[string](n)...)
			}
		}
		edits[feature.Label()] = files
	}
	return f.Catalog.Overlay(edits)
}

// experience returns the ID that a name means. It prefers the spec's own experience, then its feature's, and then any.
func (f *file) experience(name string) (string, def.Faults) {
	id := schema.ID(f.declared.Script.Namespace, name)
	if defines(f.declared, id) || defines(f.Catalog.Feature(f.feature), id) {
		return id, nil
	}
	return f.Catalog.ChooseExperience(name)
}
