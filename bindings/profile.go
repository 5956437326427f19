package bindings

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// CallbackCost is what one Lua callback or export has used, without the callbacks that it set off and the exports that it called.
type CallbackCost struct {
	Feature string
	// Callback says what it is, as in "ability hero:dash activate". One that is "wait.trials" stands for the copies of the
	// game that a line has asked for, with all that ran in them.
	Callback string
	File     string
	Line     int
	// Calls counts each resumption of a task as a call.
	Calls        int64
	Instructions int64
	Time         time.Duration
}

// StartProfile measures the game's callbacks from now on, and forgets what was measured before.
func (g *Game) StartProfile() { g.session.StartProfile() }

// ScriptTime returns the time of each feature's callbacks since the first StartProfile. Unlike Profile it is cheap, and never falls.
func (g *Game) ScriptTime() map[string]time.Duration { return g.session.ScriptTime() }

// Profile returns the costs since StartProfile, the longest first.
func (g *Game) Profile() (list []CallbackCost) {
	costs, names := g.session.Profile()
	for site, cost := range costs {
		list = append(list, CallbackCost{
			Feature:      site.Feature,
			Callback:     cmp.Or(names[site], "task"),
			File:         site.File,
			Line:         site.Line,
			Calls:        cost.Calls,
			Instructions: cost.Instructions,
			Time:         cost.Time,
		})
	}

	slices.SortFunc(list, func(a, b CallbackCost) int {
		return cmp.Or(cmp.Compare(b.Time, a.Time), strings.Compare(a.File, b.File), a.Line-b.Line,
			strings.Compare(a.Callback, b.Callback))
	})
	return list
}
