package specgen

import (
	"cmp"
	"context"
	"encoding/binary"
	"hash/crc64"
	"maps"
	"math"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/playback"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// skipIdleAims leaves out the aims without which every event and the last hash stay the same. A mouse sends one nearly
// every tick, so they would be most of a spec. It starts from the survey's guess, and puts back the aims before each
// difference that it meets. If that does not settle, it leaves out no aim. In this file, a point counts as an aim.
func (j *job) skipIdleAims(ctx context.Context, first *survey) {
	const (
		mostRounds = 100
		mostTicks  = 200_000 // over all rounds
	)
	skipped := first.aims.idleAims()
	var played int64
	for round := 1; len(skipped) > 0; round++ {
		all := maps.Clone(j.skipped)
		maps.Copy(all, skipped)
		same, tick, err := j.playsTheSame(ctx, all, first)
		if same {
			j.skipped = all
			return
		}
		if err != nil || round > mostRounds {
			return
		}
		played += tick
		if played > mostTicks || round == mostRounds {
			// One more round is left, for the part that is known to be good.
			maps.DeleteFunc(skipped, func(i int, _ bool) bool { return j.inputs[i].Tick >= tick })
			round = mostRounds
		}
		j.restoreAims(skipped, tick)
	}
}

// playsTheSame plays without some inputs until the game leaves the survey's, and returns the last tick that it compared.
func (j *job) playsTheSame(ctx context.Context, skipped map[int]bool, first *survey) (same bool, tick int64, err error) {
	replayed := checksums{}
	compare := func(p *playback.Playback, events []event.Event) bool {
		world := p.Game().World()
		replayed.add(world, events)
		tick = world.Tick() - 1 // inputs may yet add to the latest
		return replayed[tick] == first.checksums[tick]
	}
	p, err := j.play(ctx, skipped, j.recording.LastTick, observer{onEvents: compare})
	if err != nil {
		return false, tick, err
	}
	same = p.Done() && maps.Equal(replayed, first.checksums) && p.Game().World().Hash() == first.hash
	return same, tick, nil
}

// aimer is a target with one kind of its aims, each of which replaces the one before.
type aimer struct {
	target bindings.RecordedTarget
	kind   runtime.CommandKind
}

func aimerOf(in bindings.RecordedInput) aimer { return aimer{target: in.Target, kind: in.Command.Kind} }

// restoreAims puts back each aimer's last aim that is left out before a tick.
func (j *job) restoreAims(skipped map[int]bool, tick int64) {
	last := map[aimer]int{}
	for i := range skipped {
		if in := j.inputs[i]; in.Tick < tick {
			last[aimerOf(in)] = max(last[aimerOf(in)], i)
		}
	}
	for _, i := range last {
		delete(skipped, i)
	}
}

// aimTracker guesses which aims are idle: those after which, until the next, their pawn seemed to do nothing.
type aimTracker struct {
	lastTick int64
	// idle has the indices of the aims that have seemed idle so far, and latest has that of each aimer's last aim.
	idle   map[int]bool
	latest map[aimer]int
	// positions are those at the last batch of events.
	positions map[aimer]geom.Vec3
	// steering is set for a target that is moved in a direction of its own, as by a stick. Keys walk along the aim.
	steering map[bindings.RecordedTarget]bool
	// pointing is set for a target that has pointed. It is likely played from above, where no walk goes by the aim.
	pointing map[bindings.RecordedTarget]bool
}

func newAimTracker(lastTick int64) *aimTracker {
	return &aimTracker{
		lastTick:  lastTick,
		idle:      map[int]bool{},
		latest:    map[aimer]int{},
		positions: map[aimer]geom.Vec3{},
		steering:  map[bindings.RecordedTarget]bool{},
		pointing:  map[bindings.RecordedTarget]bool{},
	}
}

func (t *aimTracker) addInput(i int, in bindings.RecordedInput) {
	kind := in.Command.Kind
	if kind == runtime.Point {
		t.pointing[in.Target] = true
	}
	switch {
	case kind == runtime.Move:
		t.steering[in.Target] = in.Command.Direction != geom.Vec3{}
	case (kind == runtime.Aim || kind == runtime.Point) && in.Tick < t.lastTick:
		t.latest[aimerOf(in)] = i
		t.idle[i] = true
	}
}

// addEvents marks the latest aim of each target that has walked or acted as needed.
func (t *aimTracker) addEvents(p *playback.Playback, events []event.Event) {
	world := p.Game().World()
	for who, aim := range t.latest {
		actor := p.Entity(who.target)
		at := position(world, actor)
		walked := at != t.positions[who] && !t.steering[who.target] && !t.pointing[who.target]
		t.positions[who] = at
		if t.idle[aim] && (walked || actsIn(world, actor, events)) {
			delete(t.idle, aim)
		}
	}
}

// idleAims returns the guess, as a new set. A target's last aim is never idle, since the hash has where it looks.
func (t *aimTracker) idleAims() map[int]bool {
	idle := maps.Clone(t.idle)
	for _, i := range t.latest {
		delete(idle, i)
	}
	return idle
}

// actsIn reports whether a player or pawn uses an ability in some events, or does something to another entity.
func actsIn(world *runtime.World, actor def.Entity, events []event.Event) bool {
	info, _ := world.Info(actor) // one that is gone has no pawn
	for i := range events {
		e := &events[i]
		doer := e.Source
		if e.Kind == event.AbilityStarted || e.Kind == event.AbilityEnded {
			doer = e.Entity
		} else if e.Source == e.Entity || e.Source == 0 {
			continue
		}
		if doer == actor || doer == info.Pawn {
			return true
		}
	}
	return false
}

// position returns that of a pawn or of a player's pawn, or zero.
func position(world *runtime.World, e def.Entity) geom.Vec3 {
	info, _ := world.Info(e)
	pose, _ := world.Pose(cmp.Or(info.Pawn, e))
	return pose.Position
}

// checksums has one for each tick, of where the players' pawns are and of the events. It leaves out previews, which
// follow every aim and only show it.
type checksums map[int64]uint64

var crcTable = crc64.MakeTable(crc64.ECMA)

func (c checksums) add(world *runtime.World, events []event.Event) {
	if _, begun := c[world.Tick()]; !begun {
		var places []byte
		for _, player := range world.Players() {
			at := position(world, player)
			for _, x := range [...]float64{at.X, at.Y, at.Z} {
				places = binary.BigEndian.AppendUint64(places, math.Float64bits(x))
			}
		}
		c[world.Tick()] = crc64.Checksum(places, crcTable)
	}
	for i := range events {
		if e := &events[i]; e.Kind != event.Preview {
			c[e.Tick] = crc64.Update(c[e.Tick], crcTable, playback.Gist(e))
		}
	}
}
