package navigation

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/navmesh"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

const sectionName = "navigation"

// section is what a save holds of navigation. The mesh is a cache, and is no part of it.
type section struct {
	// Journeys is oldest entity first.
	Journeys []savedJourney `cbor:"journeys,omitempty"`
	Urgent   []saved.ID     `cbor:"urgent,omitempty"`
	Casual   []saved.ID     `cbor:"casual,omitempty"`
	Debt     uint32         `cbor:"debt,omitempty"`
}

type savedJourney struct {
	Entity   saved.ID  `cbor:"entity"`
	Target   saved.ID  `cbor:"target,omitempty"`
	Position saved.Vec `cbor:"position"`
	Within   float64   `cbor:"within,omitempty"`
	Face     bool      `cbor:"face,omitempty"`
	Partial  bool      `cbor:"partial,omitempty"`
	Outcome  Outcome   `cbor:"outcome,omitempty"`
	// Way is there while the journey is under way.
	Way *savedWay `cbor:"way,omitempty"`
}

type savedWay struct {
	Corners  []saved.Vec `cbor:"corners,omitempty"`
	Behind   saved.Vec   `cbor:"behind"`
	AimedAt  saved.Vec   `cbor:"aimed_at"`
	Goal     saved.Vec   `cbor:"goal"`
	Cause    uint32      `cbor:"cause,omitempty"`
	Walker   [3]float64  `cbor:"walker"`
	Effort   float64     `cbor:"effort,omitempty"`
	Shortest float64     `cbor:"shortest,omitempty"`
	Squeezes bool        `cbor:"squeezes,omitempty"`
	Setbacks uint32      `cbor:"setbacks,omitempty"`
}

// Save writes each entity's latest journey, and the order in which they wait for searches.
func (s *System) Save(w *saved.Writer) {
	entityOf := func(j *journey) saved.ID { return w.Entity(j.body.Entity) }
	is := section{Urgent: saved.Map(s.queues[urgent], entityOf), Casual: saved.Map(s.queues[casual], entityOf), Debt: uint32(s.debt)}
	for _, j := range s.journeys.OldestFirst(nil) {
		is.Journeys = append(is.Journeys, j.save(w))
	}
	w.Put(sectionName, is)
}

func (j *journey) save(w *saved.Writer) savedJourney {
	is := savedJourney{
		Entity:   w.Entity(j.body.Entity),
		Target:   w.Entity(j.Target),
		Position: saved.VecOf(j.Position),
		Within:   j.Within,
		Face:     j.Face,
		Partial:  j.Partial,
		Outcome:  j.outcome,
	}
	if j.outcome == underWay {
		is.Way = &savedWay{
			Corners:  saved.Map(j.corners, saved.VecOf),
			Behind:   saved.VecOf(j.behind),
			AimedAt:  saved.VecOf(j.aimedAt),
			Goal:     saved.VecOf(j.goal),
			Cause:    uint32(j.cause),
			Walker:   [3]float64{j.walker.Radius, j.walker.Height, j.walker.StepHeight},
			Effort:   j.effort,
			Shortest: j.shortest,
			Squeezes: j.squeezes,
			Setbacks: uint32(j.setbacks),
		}
	}
	return is
}

// Load is the inverse of Save. If the content has changed, every journey gets another search, since the map may have.
func (s *System) Load(r *saved.Reader) {
	// This comes last, so that the structures and boxes that others load are no news to the journeys.
	was := saved.Get[section](r, sectionName)
	r.Finally(func() {
		for i := range was.Journeys {
			s.loadJourney(r, &was.Journeys[i])
		}
		s.loadQueue(r, was.Urgent, urgent)
		s.loadQueue(r, was.Casual, casual)
		s.debt = min(int(was.Debt), 2*navmesh.MostSteps)
		if !r.Unchanged {
			s.requeue(everyJourney)
		}
	})
}

func (s *System) loadJourney(r *saved.Reader, was *savedJourney) {
	e := r.Entity(was.Entity)
	isWhole := was.Outcome == arrived || was.Outcome == cancelled || was.Outcome == destroyed || was.Outcome == underWay && was.Way != nil
	if !r.Require(s.Exists(e) && !s.journeys.Has(e) && isWhole && was.Within >= 0, "a walker's goal makes no sense") {
		return
	}
	j := &journey{body: s.host.Body(e), outcome: was.Outcome}
	j.Destination = def.Destination{
		Target:   r.Entity(was.Target),
		Position: was.Position.Vec3(),
		Within:   was.Within,
		Face:     was.Face,
		Partial:  was.Partial,
	}
	s.journeys.Put(e, j)
	if j.outcome != underWay {
		return
	}

	way := was.Way
	j.setCorners(way.Behind.Vec3(), saved.Map(way.Corners, saved.Vec.Vec3))
	j.aimedAt = way.AimedAt.Vec3()
	j.goal = way.Goal.Vec3()
	j.cause = navmesh.Cause(way.Cause)
	j.walker = navmesh.Walker{Radius: way.Walker[0], Height: way.Walker[1], StepHeight: way.Walker[2]}
	j.headway = headway{effort: way.Effort, shortest: way.Shortest, squeezes: way.Squeezes, setbacks: int(way.Setbacks)}
	s.setUnderWay(j)
}

func (s *System) loadQueue(r *saved.Reader, ids []saved.ID, u urgency) {
	for _, id := range ids {
		j := s.journeys.Get(r.Entity(id))
		if r.Require(j != nil && j.outcome == underWay, "an entity waits for a path to no goal") {
			s.enqueue(j, u)
		}
	}
}
