package specgen

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/report/timeline"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// A spec is for reading, so it checks only the first so many of each thing.
const (
	mostDeaths   = 12
	mostEntities = 16
	mostTotals   = 24
	// mostEvents is how many events world:events is sure to keep.
	mostEvents = 1_000_000
)

// counts holds what the spec's own functions will count from world:events.
type counts struct {
	events  int
	changed map[string]bool    // the attributes
	lost    map[string]float64 // by attribute, costs included
	ranOut  map[string]int     // how often each attribute ran out
	casts   map[string]int     // by ability
}

func newCounts() counts {
	return counts{changed: map[string]bool{}, lost: map[string]float64{}, ranOut: map[string]int{}, casts: map[string]int{}}
}

func (s *script) count(events []event.Event) {
	s.events += len(events)
	for i := range events {
		e := &events[i]
		switch e.Kind {
		case event.Attribute:
			s.changed[e.Name] = true
			s.lost[e.Name] += max(e.Old-e.Value, 0)
			if e.Old > 0 && e.Value <= 0 {
				s.ranOut[e.Name]++
			}
		case event.AbilityStarted:
			s.casts[e.Name]++
		}
	}
}

// checkDeaths checks the deaths of the tick that just ran.
func (s *script) checkDeaths() {
	for len(s.deaths) > 0 && slices.Contains(s.outcome.Deaths, s.deaths[0]) {
		d := s.deaths[0]
		s.deaths = s.deaths[1:]
		s.paragraph(d.Victim + " falls to " + d.By.String())
		// The victim may be gone or healed within the tick, and then only the events show the death.
		_, base, err := s.world.Attribute(d.Entity, d.By.Attribute)
		if err == nil && base <= 0 {
			s.near(base, "%s:base(%s)", s.entity(d.Entity), quote(d.By.Attribute))
		} else if s.events < mostEvents {
			s.checkRanOut(d.By.Attribute)
		}
		s.line("")
	}
}

func (s *script) checkRanOut(attribute string) {
	s.line("assert.equal(%d, %s(%s))", s.ranOut[attribute], s.use("times_out_of"), quote(attribute))
}

// checkPlayers checks the pawns of those who joined from outside.
func (s *script) checkPlayers() {
	for _, player := range s.world.Players() {
		info, _ := s.world.Info(player)
		if s.names[player.ID()] != "" && info.Pawn != 0 {
			s.paragraph("where " + info.Name + " stands")
			s.checkEntity(info.Pawn)
			s.line("")
		}
	}
}

// checkEntity checks an entity's position, those of its attributes that may have changed, and what it carries.
func (s *script) checkEntity(e def.Entity) {
	who := s.entity(e)
	if info, _ := s.world.Info(e); info.Definition != "" {
		pose, _ := s.world.Pose(e) // it exists
		at := geom.Vec3{X: round(pose.Position.X, 10), Y: round(pose.Position.Y, 10), Z: round(pose.Position.Z, 10)}
		s.line("assert.near(%s, %s.position, 1)", vector(at), who)
	}
	attributes, _ := s.world.Attributes(e)
	for _, name := range attributes {
		current, base, _ := s.world.Attribute(e, name)
		if s.changed[name] || current != base || len(s.changed) == 0 {
			s.near(current, "%s:get(%s)", who, quote(name))
		}
	}
	held := map[string]int{}
	stacks, _ := s.world.Inventory(e)
	for _, stack := range stacks {
		held[stack.Handle.Item] += stack.Count
	}
	for _, item := range firstKeys(held) {
		s.line("assert.equal(%d, %s:count(%s))", held[item], who, quote(item))
	}
}

// checkEnd checks the last state: the players' pawns, then other entities of note, the totals, and the hash.
func (s *script) checkEnd() {
	s.paragraph("the end")
	s.line("assert.is_%v(world.finished)", s.world.Finished())
	var pawns, others []def.Entity
	for _, e := range s.world.Find(nil) {
		info, _ := s.world.Info(e)
		attributes, _ := s.world.Attributes(e)
		if info.Player != 0 {
			pawns = append(pawns, e)
		} else if len(attributes) > 0 || info.Kind == "Pawn" || info.Kind == "Structure" {
			others = append(others, e)
		}
	}
	chosen := slices.Concat(pawns, others)
	for _, e := range chosen[:min(len(chosen), mostEntities)] {
		// An entity that the spec can find only by its number gets its name in a comment.
		info, _ := s.world.Info(e)
		if info.Player == 0 && !s.isFirstCalled(e, s.world.Find(nil)) {
			s.line("-- %s", comment(info.Name))
		}
		s.checkEntity(e)
	}
	if s.events < mostEvents {
		s.checkTotals()
	}
	s.line("")
	s.line("-- All the rest of the state. Delete this line to allow the changes that the checks above do not see.")
	s.line("assert.equal(%s, world:hash())", quote(s.world.Hash()))
}

// checkTotals checks the sums over the whole game: damage, deaths, casts, drops and metrics.
func (s *script) checkTotals() {
	s.line("")
	damaged, fatal := map[string]bool{}, map[string]bool{}
	for blow := range s.outcome.Damage {
		damaged[blow.Attribute] = true
	}
	for _, d := range s.outcome.Deaths {
		fatal[d.By.Attribute] = true
	}
	for _, name := range firstKeys(damaged) {
		s.near(s.lost[name], "%s(%s)", s.use("lost"), quote(name))
	}
	for _, name := range firstKeys(fatal) {
		s.checkRanOut(name)
	}
	for _, name := range firstKeys(s.casts) {
		s.line("assert.equal(%d, %s(%s))", s.casts[name], s.use("casts"), quote(name))
	}
	s.checkSums("dropped", s.outcome.Drops)
	s.checkSums("metric", s.outcome.Metrics)
}

// checkSums checks what one of the spec's own functions adds up for each name.
func (s *script) checkSums(function string, totals map[string]timeline.Total) {
	for _, name := range firstKeys(totals) {
		s.near(totals[name].Sum, "%s(%s)", s.use(function), quote(name))
	}
}

// near checks the number that an expression gives: exactly if it is whole, to two decimals if not, and not at all if it
// is not finite.
func (s *script) near(want float64, format string, args ...any) {
	if !geom.IsFinite(want) {
		return
	}
	rounded := number(round(want, 100))
	expression := fmt.Sprintf(format, args...)
	if want == math.Round(want) {
		s.line("assert.equal(%s, %s)", rounded, expression)
	} else {
		s.line("assert.near(%s, %s, 0.01)", rounded, expression)
	}
}

// round rounds to a multiple of 1/parts.
func round(x, parts float64) float64 {
	if x == math.Round(x) {
		return x + 0 // never a negative zero
	}
	return math.Round(x*parts)/parts + 0
}

func firstKeys[V any](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))[:min(len(m), mostTotals)]
}
