package sweep

import (
	"fmt"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
)

// Command returns the line for a shell that plays one run again. The flags say where the features are.
func (p *Plan) Command(variant Variant, seed uint64, flags ...string) string {
	words := append([]string{"runner", "run", p.Experience}, flags...)
	for _, feature := range p.With {
		words = append(words, "--with", feature)
	}
	for _, name := range slices.Sorted(maps.Keys(p.Args)) {
		words = append(words, "--arg", name+"="+p.Args[name])
	}
	for _, s := range variant {
		words = append(words, "--vary", s.Path+"="+literal(s.Value))
	}
	words = append(words, p.limitFlags()...)
	return term.Command(append(words, "--for", p.Length.String(), "--seed", fmt.Sprint(seed))...)
}

// limitFlags returns a flag for each limit that is not the default. One that is lifted is negative here, and 0 in a flag.
func (p *Plan) limitFlags() (words []string) {
	add := func(flag string, limit int64, text any) {
		if limit < 0 {
			text = 0
		}
		if limit != 0 {
			words = append(words, flag, fmt.Sprint(text))
		}
	}
	l := p.Limits
	add("--budget", l.CallInstructions, l.CallInstructions)
	add("--load-budget", l.LoadInstructions, l.LoadInstructions)
	add("--tick-budget", l.TickInstructions, l.TickInstructions)
	add("--trial-ticks", l.TrialTicks, l.TrialTicks)
	add("--call-time", int64(l.CallTime), l.CallTime)
	add("--max-string", l.StringBytes, l.StringBytes)
	add("--max-memory", l.MemoryBytes, l.MemoryBytes)
	add("--max-source", l.SourceBytes, l.SourceBytes)
	add("--max-entities", int64(p.MaxEntities), p.MaxEntities)
	return words
}
