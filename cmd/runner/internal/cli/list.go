package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime/def"
)

type listCommand struct {
	JSON bool `help:"Print one JSON object for each experience and feature."`
}

func (*listCommand) Help() string {
	return `Examples:

  runner list
  runner list --features mods --json`
}

func (c *listCommand) Run(in *invocation) error {
	catalog, err := in.open()
	if err != nil {
		return err
	}
	experiences := catalog.Experiences() // the first is the default
	features := catalog.Features()
	if c.JSON {
		for i, e := range experiences {
			jsonl.Write(in.out, experienceFields(e, i == 0))
		}
		for _, f := range features {
			jsonl.Write(in.out, featureFields(f))
		}
		return nil
	}
	in.out.Printf("%s\n", in.out.Paint(term.Bold, "Experiences"))
	for i, e := range experiences {
		writeExperience(in.out, e, i == 0)
	}
	in.out.Printf("\n%s\n", in.out.Paint(term.Bold, "Features"))
	for _, f := range features {
		writeFeature(in.out, f)
	}
	return nil
}

func writeExperience(out *term.Output, e def.Experience, isDefault bool) {
	out.Printf("  %s", out.Paint(term.Cyan, term.Line(e.ID)))
	if isDefault {
		out.Printf(" (default)")
	}
	if e.Unlisted {
		out.Printf(" (unlisted)")
	}
	out.Printf("\n")
	var args []string
	for key, value := range e.Args.All() {
		args = append(args, fmt.Sprintf("%s=%s", jsonl.Key(key), jsonl.Encode(value)))
	}
	rows := [][]string{
		{"title", e.Title},
		{"subtitle", e.Subtitle},
		{"description", e.Description},
		{"icon", e.Icon},
		{"players", fmt.Sprint("up to ", cmp.Or(e.MaxPlayers, def.DefaultMaxPlayers))},
		{"arguments", strings.Join(args, " ")},
	}
	out.Table("    ", slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" }), term.Dim)
}

func writeFeature(out *term.Output, f bindings.Feature) {
	origin := f.Path
	if f.BuiltIn {
		origin = "built in"
	}
	version := cmp.Or(f.Version, def.DefaultVersion)
	out.Printf("  %s %s (%s)", out.Paint(term.Cyan, term.Line(f.ID)), term.Line(version), term.Line(origin))
	if f.Broken {
		out.Printf(" %s", out.Paint(term.Red, `broken: see "runner check"`))
	}
	out.Printf("\n")
	if f.Description != "" {
		out.Printf("    %s\n", term.Lines(f.Description, "    "))
	}
	out.Table("    ", append(aboutRows(f), definitionRows(f)...), term.Dim)
}

// aboutRows lists those of a manifest's texts that it gives.
func aboutRows(f bindings.Feature) [][]string {
	rows := [][]string{{"author", f.Author}, {"license", f.License}, {"homepage", f.Homepage}, {"runtime", f.Runtime}}
	return slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" })
}

// definitionRows lists a feature's IDs by kind. Only the first row of a kind names it.
func definitionRows(f bindings.Feature) [][]string {
	const perRow = 4
	ids := map[string][]string{}
	for _, d := range f.Definitions {
		ids[d.Kind] = append(ids[d.Kind], d.ID)
	}
	var rows [][]string
	for _, kind := range slices.Sorted(maps.Keys(ids)) {
		label := kind
		for some := range slices.Chunk(ids[kind], perRow) {
			rows = append(rows, []string{label, strings.Join(some, "  ")})
			label = ""
		}
	}
	return rows
}

func experienceFields(e def.Experience, isDefault bool) jsonl.Object {
	return jsonl.Object{
		"kind", "experience",
		"id", e.ID,
		"title", e.Title,
		"subtitle", e.Subtitle,
		"description", e.Description,
		"icon", e.Icon,
		"default", isDefault,
		"listed", !e.Unlisted,
		"max_players", cmp.Or(e.MaxPlayers, def.DefaultMaxPlayers),
		"args", e.Args,
		"features", append([]string{}, e.Features...),
	}
}

func featureFields(f bindings.Feature) jsonl.Object {
	definitions := []map[string]string{}
	for _, d := range f.Definitions {
		definitions = append(definitions, map[string]string{"kind": d.Kind, "id": d.ID})
	}
	fields := jsonl.Object{
		"kind", "feature",
		"id", f.ID,
		"version", cmp.Or(f.Version, def.DefaultVersion),
		"description", f.Description,
		"path", f.Path,
		"built_in", f.BuiltIn,
		"broken", f.Broken,
		"definitions", definitions,
	}
	for _, row := range aboutRows(f) {
		fields = append(fields, row[0], row[1])
	}
	return fields
}
