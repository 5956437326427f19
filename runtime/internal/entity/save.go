package entity

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// Save lists the entities, with their plans and gifts. The subsystems then add their parts.
func (s *System) Save(w *saved.Writer) {
	w.Counters.Entities = saved.ID(s.lastID)
	w.Counters.SpawnPoints = saved.Serial(s.spawnPointsUsed)
	w.SetEntities(saved.Map(s.OldestFirst(), func(e *Entity) def.Entity { return e.Entity }))

	busy := s.Tasks.BusyStarters()
	grants := ability.GrantRefs{}
	var gifts saved.Repeats[saved.Gift]
	for h, is := range w.EachEntity() {
		e := s.Get(h)
		is.Name = e.Name
		is.Plan = saved.Share(w, &w.Plans, e.Plan, func() saved.Plan { return e.Plan.Save(w) })
		e.savePlayer(w, is)
		is.Gifts = saved.MapRepeated(&gifts, is.Plan, e.given, func(g *given) saved.Gift {
			gift := g.gift.Save()
			gift.Grant = grants.Of(g.grant)
			gift.Loan = saved.Serial(g.loan)
			gift.Busy = busy[g.starter]
			if g.component != nil {
				gift.Component = g.component.Save(w)
			}
			return gift
		})
	}
	s.saveStays(w)
	w.Finally(func() { s.saveSightings(w) })
}

func (e *Entity) savePlayer(w *saved.Writer, is *saved.Entity) {
	if pawn := e.Viewer(); pawn != e {
		is.Pawn = w.Entity(pawn.Entity)
	}
	if g := e.Guest; g != nil {
		is.Guest = true
		is.Account = g.Account
		is.SecretHash = g.SecretHash
		is.Away = g.Away
		is.Revision = g.Revision
	}
}
