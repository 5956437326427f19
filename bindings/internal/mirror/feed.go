package mirror

import (
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Feed is what one client has been told. Set its exported fields, and begin with [Mirror.Snapshot].
type Feed struct {
	IsDesigner, IsCompact bool
	// Ack, unless nil, is the seq of the client's last input that the world has had.
	Ack *uint64

	mirror *Mirror
	// The client has the world as it was at this revision, from that sight.
	revision int64
	told     *sight
	// known has the entities that it has. It is nil if those are all that there were.
	known *entitySet
	boxes addedBoxes
	// events wait for its next message.
	events []*text
	// lastEye is where its last player saw from, or nil.
	lastEye *geom.Vec3
	packer  protocol.Packer
}

// knows reports whether the client was told of an entity, which may have gone since.
func (f *Feed) knows(e *entity) bool {
	if f.known == nil {
		return e.addedIn <= f.revision
	}
	return f.known.has(e)
}

// Sees returns the entity with an id if the client has been told of it, or else zero. Whatever a player names is looked up here.
func (f *Feed) Sees(id uint64) def.Entity {
	if e := f.mirror.entities[id]; e != nil && f.knows(e) {
		return e.handle
	}
	return 0
}

// seesAll reports whether nothing is kept from the client.
func (f *Feed) seesAll() bool { return f.IsDesigner || !f.mirror.hasSecrets }

// mayName reports whether the client may be told the id of an entity, which may be gone.
func (f *Feed) mayName(h def.Entity) bool { return f.seesAll() || f.Sees(h.ID()) != 0 }

// Snapshot returns the message with all that a client may know of the world. Its player is zero for a spectator.
func (m *Mirror) Snapshot(f *Feed, player def.Entity, header *protocol.SnapshotHeader) []byte {
	if f.mirror != m {
		f.mirror = m
		f.events = nil
		f.lastEye = nil
	}
	experience := m.world.Experience()
	snapshot := &protocol.Snapshot{SnapshotHeader: *header}
	m.world.Observe(func() {
		// A command since the last frame may have hidden something.
		m.catchUp()
		f.revision = 0
		f.told = nil
		f.known = nil
		f.boxes = m.boxes
		all := f.update(m.sightOf(f, player))
		snapshot.World = protocol.World{
			Tick:          m.world.Tick(),
			Time:          m.world.Time(),
			TickRate:      m.world.TickRate(),
			Experience:    experience.ID,
			Title:         experience.Title,
			LoadingScreen: experience.LoadingScreen,
			Map:           m.describeMap(),
			CameraEffects: m.cameraEffects,
			Looks:         protocol.EncodeValue(&m.looks),
			Entities:      []protocol.Encoded[protocol.Entity]{all.json()},
		}
	})
	return protocol.Encode(snapshot)
}
