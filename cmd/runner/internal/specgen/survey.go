package specgen

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"hash/crc64"
	"maps"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/playback"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/report/timeline"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// survey is what a first playing finds.
type survey struct {
	story     story
	hash      string
	faultTick int64
	outcome   *timeline.Outcome
	// idleAims are those after which, until the next, their pawn seemed to do nothing.
	idleAims map[int]bool
}

// story is a checksum for each tick, of where the players' pawns are and of the events, but for previews,
// which follow every aim and only show it.
type story map[int64]uint64

var checksums = crc64.MakeTable(crc64.ECMA)

func (s story) add(world *runtime.World, events []event.Event) {
	if _, begun := s[world.Tick()]; !begun {
		var places []byte
		for _, player := range world.Players() {
			at := position(world, player)
			for _, x := range [...]float64{at.X, at.Y, at.Z} {
				places = binary.BigEndian.AppendUint64(places, math.Float64bits(x))
			}
		}
		s[world.Tick()] = crc64.Checksum(places, checksums)
	}
	for i := range events {
		if e := &events[i]; e.Kind != event.Preview {
			s[e.Tick] = crc64.Update(s[e.Tick], checksums, playback.Gist(e))
		}
	}
}

// position returns that of a pawn or of a player's pawn, or zero.
func position(world *runtime.World, e def.Entity) geom.Vec3 {
	info, _ := world.Info(e)
	pose, _ := world.Pose(cmp.Or(info.Pawn, e))
	return pose.Position
}

// survey plays the recording to its end, or to its first script fault.
func (j *job) survey(ctx context.Context) (*survey, error) {
	s, latest := &survey{story: story{}, idleAims: map[int]bool{}}, map[bindings.RecordedTarget]int{}
	places, steering := map[bindings.RecordedTarget]geom.Vec3{}, map[bindings.RecordedTarget]bool{}
	p, err := j.play(ctx, nil, j.recording.LastTick, func(p *playback.Playback, events []event.Event) bool {
		if s.outcome == nil || slices.ContainsFunc(events, changesCode) {
			j.readsAccounts = j.readsAccounts || mentionsAccounts(p.Game())
		}
		if s.outcome == nil {
			s.outcome = timeline.NewOutcome(p.Game().World())
		}
		s.outcome.Add(events)
		s.story.add(p.Game().World(), events)
		for target, i := range latest {
			// Keys walk along the aim, and a stick does not.
			at := position(p.Game().World(), p.Entity(target))
			if at != places[target] && !steering[target] {
				delete(s.idleAims, i)
			}
			places[target] = at
		}
		for _, e := range events {
			if f, ok := e.Detail.(*def.Fault); ok && f.File != "" && j.spec.Fault == nil {
				j.spec.Fault, s.faultTick = f, e.Tick
			}
			for target, i := range latest {
				if s.idleAims[i] && acts(p.Game().World(), p.Entity(target), &e) {
					delete(s.idleAims, i)
				}
			}
		}
		return j.spec.Fault == nil
	}, func(i int) {
		if in := j.inputs[i]; in.Command.Kind == runtime.Move {
			steering[in.Target] = in.Command.Direction != geom.Vec3{}
		} else if in.Command.Kind == runtime.Aim && in.Tick < j.recording.LastTick {
			latest[in.Target], s.idleAims[i] = i, true
		}
	})
	if err != nil {
		return nil, err
	}
	for _, i := range latest {
		delete(s.idleAims, i)
	}
	if m := p.Mismatch(); m != nil {
		j.spec.Warnings = append(j.spec.Warnings, m)
	}
	s.hash = p.Game().World().Hash()
	return s, nil
}

func changesCode(e event.Event) bool { return e.Kind == event.Feature || e.Kind == event.Reload }

// mentionsAccounts reports whether a file of an active feature has the word.
func mentionsAccounts(game *bindings.Game) bool {
	folders := game.Catalog().Folders()
	for _, id := range game.World().Features() {
		for _, source := range folders[id].Files {
			if bytes.Contains(source, []byte("account")) {
				return true
			}
		}
	}
	return false
}

// acts reports whether an event is a deed of a player or pawn.
func acts(world *runtime.World, actor def.Entity, e *event.Event) bool {
	doer := e.Source
	if e.Kind == event.AbilityStarted || e.Kind == event.AbilityEnded {
		doer = e.Entity
	} else if e.Source == e.Entity || e.Source == 0 {
		return false
	}
	info, _ := world.Info(actor) // one that is gone has no pawn
	return doer == actor || doer == info.Pawn
}

// thinAims leaves out the aims without which every event and the last hash stay the same. It starts from a
// guess, and puts back the aims before each difference that it meets.
func (j *job) thinAims(ctx context.Context, first *survey) {
	const mostRounds, mostTicks = 100, 200_000
	left := maps.Clone(first.idleAims)
	for round, played := 1, int64(0); len(left) > 0; round++ {
		told, tick := story{}, int64(0)
		p, err := j.play(ctx, left, j.recording.LastTick, func(p *playback.Playback, events []event.Event) bool {
			told.add(p.Game().World(), events)
			tick = p.Game().World().Tick() - 1 // inputs may yet add to the latest
			return told[tick] == first.story[tick]
		}, nil)
		if err == nil && p.Done() && maps.Equal(told, first.story) && p.Game().World().Hash() == first.hash {
			j.left = left
			return
		}
		if err != nil || round > mostRounds {
			return
		}
		if played += tick; played > mostTicks || round == mostRounds {
			// One more round is left, for the part that is known to be good.
			maps.DeleteFunc(left, func(i int, _ bool) bool { return j.inputs[i].Tick >= tick })
			round = mostRounds
		}
		j.restoreAims(left, tick)
	}
}

// restoreAims puts back each target's last aim that is left out before a tick.
func (j *job) restoreAims(left map[int]bool, tick int64) {
	last := map[bindings.RecordedTarget]int{}
	for i := range left {
		if in := j.inputs[i]; in.Tick < tick {
			last[in.Target] = max(last[in.Target], i)
		}
	}
	for _, i := range last {
		delete(left, i)
	}
}
