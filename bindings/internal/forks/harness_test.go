// Package forks has only tests: that a game which starts from a snapshot goes on exactly as the original does. They are a
// package of their own so that CI can run them under the race detector.
//
// A new kind of state belongs in testdata/zoo, with a line that prints what scripts can tell of it.
package forks

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// move is something that a host does to a game. It does the same to any game in the same state, and returns what it is told.
type move struct {
	name string
	do   func(*bindings.Game) string
}

// plot is a game with the moves that are played in it.
type plot struct {
	catalog *bindings.Catalog
	config  bindings.GameConfig
	moves   []move
	// vandalism is played in other copies meanwhile.
	vandalism []move
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(catalog *bindings.Catalog, config bindings.GameConfig) *bindings.Game {
	game, faults := catalog.Start(config)
	if game == nil {
		panic(faults)
	}
	return game
}

// draw returns some moves, each of a kind that is picked at random.
func draw(random *rand.Rand, count int, kinds ...func(*rand.Rand) move) (moves []move) {
	for range count {
		moves = append(moves, oneOf(random, kinds...)(random))
	}
	return moves
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// stepping returns the kind of move that plays up to some ticks. The events of the last are left unread.
func stepping(most int) func(*rand.Rand) move {
	return func(random *rand.Rand) move {
		ticks := 1 + random.IntN(most)
		return move{fmt.Sprint("step ", ticks), func(game *bindings.Game) string {
			var told strings.Builder
			for range ticks {
				told.WriteString(readEvents(game.World()))
				game.World().Step()
			}
			return told.String()
		}}
	}
}

func toggling(features ...string) func(*rand.Rand) move {
	return func(random *rand.Rand) move {
		feature := oneOf(random, features...)
		return move{"toggle " + feature, func(game *bindings.Game) string {
			return fmt.Sprint(game.Toggle(feature, !slices.Contains(game.World().Features(), feature)))
		}}
	}
}

// reloading returns the kind of move that goes to one of some editions of the features.
func reloading(editions ...*bindings.Catalog) func(*rand.Rand) move {
	return func(random *rand.Rand) move {
		i := random.IntN(len(editions))
		return move{fmt.Sprint("reload ", i), func(game *bindings.Game) string { return fmt.Sprint(game.Reload(editions[i])) }}
	}
}

func evaluating(lines ...string) func(*rand.Rand) move { return evaluatingIn("", lines...) }

func evaluatingIn(feature string, lines ...string) func(*rand.Rand) move {
	return func(random *rand.Rand) move {
		line := oneOf(random, lines...)
		return move{line, func(game *bindings.Game) string { return fmt.Sprint(game.EvalIn(feature, line, nil)) }}
	}
}

// edited returns a catalog with some text before the entry file of a feature.
func edited(catalog *bindings.Catalog, feature, before string) *bindings.Catalog {
	source := catalog.Folders()[feature].Files["feature.lua"]
	return must(catalog.With(map[string]map[string][]byte{feature: {"feature.lua": append([]byte(before), source...)}}))
}

func readEvents(w *runtime.World) string {
	var told strings.Builder
	for _, e := range w.Events() {
		if e.Kind == event.Reload {
			e.Value = 0 // how long it took
		}
		for name, value := range e.Fields() {
			if table, ok := value.(*plain.Table); ok {
				value = string(must(table.MarshalJSON()))
			}
			fmt.Fprintf(&told, "%s=%v ", name, value)
		}
		told.WriteString("\n")
	}
	return told.String()
}

// play makes a move, and returns all that a host can then tell of the game without reading its events.
func play(game *bindings.Game, m move) string {
	told := m.do(game)
	w := game.World()
	told += fmt.Sprintln("checksum", must(w.Checksum()), "faults", w.FaultCount(), "changed", w.Changed())
	w.Observe(func() {
		for _, player := range w.Players() {
			told += fmt.Sprintln(w.View(player))
		}
	})
	return told
}

// wantStory plays the moves from one on, and fails unless each tells what it does in the story.
func (p *plot) wantStory(t *testing.T, who string, game *bindings.Game, story []string, from, to int) bool {
	for i := from; i < to; i++ {
		if got := play(game, p.moves[i]); got != story[i] {
			t.Errorf("%s differs in move %d, %q:\n%s", who, i, p.moves[i].name, firstDifference(story[i], got))
			return false
		}
	}
	return true
}

func firstDifference(want, got string) string {
	wanted := append(strings.Split(want, "\n"), "(no more)")
	lines := append(strings.Split(got, "\n"), "(no more)")
	i := 0
	for wanted[i] == lines[i] {
		i++
	}
	return "want " + wanted[i] + "\n got " + lines[i]
}

// check plays a plot without a snapshot, and returns that story. It then plays it again with a snapshot before each move, and
// forks from about so many of those, from the start, and from just after a reload and a toggle.
func (p *plot) check(t *testing.T, random *rand.Rand, forks int) (story []string) {
	alone := start(p.catalog, p.config)
	for _, m := range p.moves {
		story = append(story, play(alone, m))
	}

	var running sync.WaitGroup
	defer running.Wait()
	original := start(p.catalog, p.config)
	forkedAfter := map[string]bool{}
	previous := "start"
	for i, m := range p.moves {
		snapshot, err := original.Snapshot()
		if err != nil {
			t.Fatalf("after %q: %v", previous, err)
		}
		kind, _, _ := strings.Cut(previous, " ")
		isFirstSwap := (kind == "reload" || kind == "toggle") && !forkedAfter[kind]
		if i == 0 || isFirstSwap || random.IntN(len(p.moves)) < forks {
			forkedAfter[kind] = true
			again := i + random.IntN(len(p.moves)-i)
			running.Go(func() { p.follow(t, snapshot, story, i, again) })
			running.Go(func() { p.vandalize(snapshot) })
		}
		if !p.wantStory(t, "the game that snapshots were taken of", original, story, i, i+1) {
			break
		}
		previous = m.name
	}
	return story
}

// follow plays a fork from one move to the end. At a later move it hands over to a fork of its own.
func (p *plot) follow(t *testing.T, snapshot *bindings.Snapshot, story []string, from, again int) {
	who := fmt.Sprint("the fork at move ", from)
	fork := start(p.catalog, bindings.GameConfig{Snapshot: snapshot})
	if !p.wantStory(t, who, fork, story, from, again) {
		return
	}
	second := must(fork.Snapshot())
	play(fork, p.vandalism[0])
	fork = start(p.catalog, bindings.GameConfig{Snapshot: second})
	p.wantStory(t, fmt.Sprint(who, ", forked again at ", again, ","), fork, story, again, len(story))
}

// vandalize takes a fork another way, which must disturb no other game.
func (p *plot) vandalize(snapshot *bindings.Snapshot) {
	fork := start(p.catalog, bindings.GameConfig{Snapshot: snapshot})
	if err := fork.World().Reseed(99); err != nil {
		panic(err)
	}
	for _, m := range p.vandalism {
		play(fork, m)
	}
}

// eachSeed runs a test for some seeds, or with -short for the first.
func eachSeed(t *testing.T, seeds int, test func(t *testing.T, seed uint64, random *rand.Rand)) {
	if testing.Short() {
		seeds = 1
	}
	for seed := *firstSeed; seed < *firstSeed+uint64(seeds**times); seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { test(t, seed, rand.New(rand.NewPCG(seed, 1))) })
	}
}

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed")
	times     = flag.Int("times", 1, "how many times the usual number of seeds to try")
)
