package cli

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
)

// featureCost is what the callbacks of one feature took: their sum, and each of them, the slowest first.
type featureCost struct {
	bindings.CallbackCost
	callbacks []bindings.CallbackCost
}

// byFeature groups costs, the slowest feature first.
func byFeature(costs []bindings.CallbackCost) (features []featureCost) {
	for _, c := range costs {
		i := slices.IndexFunc(features, func(f featureCost) bool { return f.Feature == c.Feature })
		if i < 0 {
			i = len(features)
			features = append(features, featureCost{CallbackCost: bindings.CallbackCost{Feature: c.Feature}})
		}
		f := &features[i]
		f.Calls += c.Calls
		f.Instructions += c.Instructions
		f.Time += c.Time
		f.callbacks = append(f.callbacks, c)
	}
	slices.SortStableFunc(features, func(a, b featureCost) int { return cmp.Compare(b.Time, a.Time) })
	return features
}

func writeProfile(out *term.Output, features []featureCost) {
	if len(features) == 0 {
		out.Printf("profile: no callback ran\n")
		return
	}
	row := func(name string, c bindings.CallbackCost, at string) []string {
		figures := fmt.Sprintf("%9d %13d %11.2f ms", c.Calls, c.Instructions, float64(c.Time)/float64(time.Millisecond))
		return []string{figures, name, at}
	}
	rows := [][]string{{fmt.Sprintf("%9s %13s %14s", "calls", "instructions", "time"), "feature and callback"}}
	for _, f := range features {
		rows = append(rows, row(f.Feature, f.CallbackCost, ""))
		for _, c := range f.callbacks {
			rows = append(rows, row("  "+c.Callback, c, fmt.Sprintf("%s:%d", c.File, c.Line)))
		}
	}
	out.Table("", rows, term.Plain, term.Plain, term.Dim)
}

func profileFields(tick int64, features []featureCost) jsonl.Object {
	return jsonl.Object{"tick", tick, "kind", "profile", "features", jsonl.Each(features, featureCostFields)}
}

func featureCostFields(f featureCost) jsonl.Object {
	return slices.Concat(
		jsonl.Object{"feature", f.Feature},
		costFields(f.CallbackCost),
		jsonl.Object{"callbacks", jsonl.Each(f.callbacks, callbackCostFields)},
	)
}

func callbackCostFields(c bindings.CallbackCost) jsonl.Object {
	return append(jsonl.Object{"callback", c.Callback, "file", c.File, "line", c.Line}, costFields(c)...)
}

func costFields(c bindings.CallbackCost) jsonl.Object {
	return jsonl.Object{"calls", c.Calls, "instructions", c.Instructions, "seconds", c.Time.Seconds()}
}

// printProfile prints what --profile measured. It goes between the timeline, if there is one, and the summary.
func (r *run) printProfile() {
	features := byFeature(r.game.Profile())
	switch {
	case r.JSON:
		jsonl.Write(r.out, profileFields(r.world.Tick(), features))
	case r.Quiet:
		writeProfile(r.out, features)
		r.out.Printf("\n")
	default:
		r.out.Printf("\n")
		writeProfile(r.out, features)
	}
}
