package building

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// These are the hooks of kernel.Subsystem, apart from those in save.go.

// Adopt gives the site its terrain, if the map has changed.
func (s *System) Adopt() {
	if s.terrain == s.Map {
		return
	}
	s.terrain = s.Map
	m := cmp.Or(s.Map, &def.Map{})
	s.site.SetTerrain(build.Terrain{Ground: m.Ground, NoGround: m.NoGround, Boxes: siteBoxes(motion.Solids(m.Boxes...))})
}

// SetAddedBox gives the site the solids of a box that was added in play, or with none takes them away.
func (s *System) SetAddedBox(h def.BoxHandle, solids []space.Box) {
	s.site.SetExtraTerrain(uint64(h), siteBoxes(solids))
}

func siteBoxes(solids []space.Box) []build.Box {
	return saved.Map(solids, func(b space.Box) build.Box { return build.Box{Center: b.Center, Size: b.Half.Scale(2), Yaw: b.Yaw} })
}

// Refresh brings the pieces in line with their current definitions, and warns of those that no longer
// fit. Nothing moves or falls. A piece whose definition is gone keeps its last shape.
func (s *System) Refresh() {
	isOutdated := func(p *Piece) bool { return p.slot.Current != nil && p.slot.Current != p.rules }
	newShapes := map[*build.Structure]*build.Structure{}
	for _, p := range s.pieces.OldestFirst(isOutdated) {
		old := p.rules
		p.rules = p.slot.Current
		p.record = nil
		reshaped := p.rules.Shape != old.Shape
		if reshaped {
			newShapes[old.Shape] = p.rules.Shape
		}
		if reshaped || p.rules.Def.Steps != old.Def.Steps {
			p.body.Size = p.rules.Def.Size
			s.scene.SetObstacle(p.body, p.rules.Def.Steps)
		}
	}

	if len(newShapes) > 0 {
		misfits := s.site.Redefine(newShapes)
		s.dropStaleRecords()
		s.warnOfMisfits(misfits)
	}
}

// warnOfMisfits logs one warning for each definition among some pieces that no longer fit.
func (s *System) warnOfMisfits(ids []uint64) {
	misfits := map[*Rules][]string{}
	var definitions []*Rules // the keys of misfits, in a fixed order
	for _, id := range ids {
		rules := s.pieceWithID(id).rules
		if misfits[rules] == nil {
			definitions = append(definitions, rules)
		}
		misfits[rules] = append(misfits[rules], fmt.Sprint(id))
	}

	for _, rules := range definitions {
		const mostListed = 10
		all := misfits[rules]
		listed := strings.Join(all[:min(len(all), mostListed)], ", ")
		s.Journal.Emit(event.Event{
			Kind:   event.Log,
			Name:   "warn",
			Text:   fmt.Sprintf("%d of %s no longer fit, and stay as they are: entities %s", len(all), rules.Def.ID, listed),
			Detail: &event.LogDetail{At: s.Journal.Place(&rules.At)},
		})
	}
}

// A piece stands whatever becomes of its feature, and Refresh sees to all pieces at once, since they hold each other up.

func (s *System) Retire(def.Entity)         {}
func (s *System) Disown(def.Entity, string) {}
func (s *System) RefreshEntity(def.Entity)  {}

// Forget drops an entity's free yaw. If it is a piece, it leaves the site, with all that hung from it.
func (s *System) Forget(e def.Entity) {
	delete(s.freeYaws, e)
	if !s.pieces.Has(e) {
		return
	}
	s.pieces.Delete(e)
	fallen := s.site.Remove(e.ID())
	s.dropStaleRecords()
	for _, id := range fallen {
		p := s.pieceWithID(id)
		p.Falling = true
		p.record = nil
		s.falling[e] = append(s.falling[e], p)
	}
}

// Destroyed destroys the pieces that hung from one that is gone.
func (s *System) Destroyed(e def.Entity) {
	falling := s.falling[e]
	delete(s.falling, e)
	for _, p := range falling {
		piece := p.body.Entity
		if s.pieces.Has(piece) { // a script may have destroyed it meanwhile
			s.Journal.Add(event.Structure, piece, p.slot.ID).Text = "collapsed"
			s.host.Notify(piece, Collapsed, nil)
			s.host.Destroy(piece)
		}
	}
}

// Kept counts nothing. A piece is an entity, and those have a limit of their own.
func (s *System) Kept(*work.Account, func(*plain.Table)) (bytes int64) { return 0 }

// ClearRunaways does nothing, since pieces set nothing off by themselves.
func (s *System) ClearRunaways(string) {}
