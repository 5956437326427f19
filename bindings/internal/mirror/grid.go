package mirror

import (
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// grid sorts entities and events into buckets, by their audience and their place. A client looks only into the buckets of
// the audiences that it is in, and near its eyes. So what it cannot see costs it nothing.
type grid struct {
	// cellSize is a little over the view distance, so an eye sees no further than the cells round its own. Without a view
	// distance it is zero, and place does not count.
	cellSize float64
	buckets  map[bucketKey]*bucket
	// requirements counts the buckets of each.
	requirements map[*tag.Query]int
	// busy holds the buckets that have changes or events.
	busy []*bucket
	// lastTold is the latest revision that any feed has been brought up to, and tidied one that all have reached.
	lastTold, tidied int64
}

// audience is everyone, those who meet a requirement, or the client of one player.
type audience struct {
	def.Audience
	owner def.Entity
}

type cell struct{ x, y float64 }

type bucketKey struct {
	audience
	hasCell bool
	cell    cell
}

type bucket struct {
	key     bucketKey
	members []*entity
	// changes lists those that have come, changed or left, oldest first, for as long as some feed has yet to hear of it.
	changes []change
	// events are indexes into those of this frame.
	events []int
	isBusy bool
	mark   int64
}

type change struct {
	entity   *entity
	revision int64
}

// placement is where an entity is in the grid.
type placement struct {
	bucket *bucket
	index  int
	// listedIn is the revision of its last entry in that bucket's changes.
	listedIn int64
}

func newGrid(viewDistance float64) grid {
	const forRounding = 1.01
	return grid{cellSize: viewDistance * forRounding, buckets: map[bucketKey]*bucket{}, requirements: map[*tag.Query]int{}}
}

func (g *grid) cellOf(at geom.Vec3) cell {
	return cell{x: math.Floor(at.X / g.cellSize), y: math.Floor(at.Y / g.cellSize)}
}

func (g *grid) keyOf(v *def.Visibility) bucketKey {
	key := bucketKey{audience: audience{Audience: v.Audience}}
	if v.OwnerOnly {
		key.owner = v.Owner
	}
	if v.HasPlace && g.cellSize > 0 {
		key.hasCell = true
		key.cell = g.cellOf(v.Position)
	}
	return key
}

// privateTo returns the key of what only a player's client hears, wherever it is.
func privateTo(player def.Entity) bucketKey {
	return bucketKey{audience: audience{Audience: def.Audience{OwnerOnly: true}, owner: player}}
}

// busyBucket returns the bucket of a key, for a change or an event to be added.
func (g *grid) busyBucket(key bucketKey) *bucket {
	b := g.buckets[key]
	if b == nil {
		b = &bucket{key: key}
		g.buckets[key] = b
		if key.Viewers != nil {
			g.requirements[key.Viewers]++
		}
	}
	if !b.isBusy {
		b.isBusy = true
		g.busy = append(g.busy, b)
	}
	return b
}

// put lists an entity as changed, in the bucket where it now belongs.
func (g *grid) put(e *entity, revision int64) {
	key := g.keyOf(&e.visibility)
	if e.bucket != nil && e.bucket.key != key {
		g.take(e, revision)
	}
	if e.bucket != nil && e.listedIn > g.lastTold {
		return // every feed has yet to come to that entry
	}
	b := g.busyBucket(key)
	if e.bucket == nil {
		e.placement = placement{bucket: b, index: len(b.members)}
		b.members = append(b.members, e)
	}
	e.listedIn = revision
	b.changes = append(b.changes, change{entity: e, revision: revision})
}

// take lists an entity as having left its bucket.
func (g *grid) take(e *entity, revision int64) {
	b := g.busyBucket(e.bucket.key)
	last := len(b.members) - 1
	b.members[e.index] = b.members[last]
	b.members[e.index].index = e.index
	b.members = slices.Delete(b.members, last, last+1)
	b.changes = append(b.changes, change{entity: e, revision: revision})
	e.placement = placement{}
}

func (g *grid) addEvent(key bucketKey, index int) {
	b := g.busyBucket(key)
	b.events = append(b.events, index)
}

// tidy drops the last frame's events, the changes up to a revision, and the buckets that are then empty.
func (g *grid) tidy(revision int64) {
	for _, b := range g.busy {
		b.events = b.events[:0]
		b.changes = slices.Delete(b.changes, 0, len(b.changes)-len(b.changesSince(revision)))
		b.isBusy = len(b.changes) > 0
		if !b.isBusy && len(b.members) == 0 {
			g.drop(b)
		}
	}
	g.busy = slices.DeleteFunc(g.busy, func(b *bucket) bool { return !b.isBusy })
	g.tidied = revision
	// An entry that has gone stands for no later change.
	g.lastTold = max(g.lastTold, revision)
}

func (g *grid) drop(b *bucket) {
	delete(g.buckets, b.key)
	if q := b.key.Viewers; q != nil {
		g.requirements[q]--
		if g.requirements[q] == 0 {
			delete(g.requirements, q)
		}
	}
}

func (b *bucket) changesSince(revision int64) []change {
	first, _ := slices.BinarySearchFunc(b.changes, revision+1, func(c change, wanted int64) int { return int(c.revision - wanted) })
	return b.changes[first:]
}
