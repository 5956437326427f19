package mirror

import (
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// addedBoxes is the boxes that were added in play, at some moment.
type addedBoxes struct {
	// list is oldest first. It was the world's at revision.
	list     []def.AddedBox
	revision uint64
}

func (m *Mirror) readBoxes() {
	m.boxes = addedBoxes{list: m.world.Boxes(), revision: m.world.BoxRevision()}
}

// changedBoxes returns the boxes that have come and gone since a client's last message. None changes while it is there.
func (f *Feed) changedBoxes() (added []protocol.MapBox, removed []uint64) {
	m := f.mirror
	if f.boxes.revision == m.boxes.revision {
		return nil, nil
	}
	kept := 0
	for _, b := range f.boxes.list {
		if m.world.HasBox(b.Handle) {
			kept++
		} else {
			removed = append(removed, uint64(b.Handle))
		}
	}
	f.boxes = m.boxes
	return protocol.Each(m.boxes.list[kept:], describeAddedBox), removed
}

func (m *Mirror) describeMap() protocol.GameMap {
	described := protocol.GameMap{Look: m.gameMap.Look}
	if !m.gameMap.NoGround {
		described.Ground = &m.gameMap.Ground
	}
	described.Boxes = append(protocol.Each(m.gameMap.Boxes, describeBox), protocol.Each(m.boxes.list, describeAddedBox)...)
	return described
}

func describeBox(b def.Box) protocol.MapBox {
	return protocol.MapBox{Position: b.Position, Size: b.Size, Yaw: b.Yaw, Steps: b.Steps, Look: b.Look}
}

func describeAddedBox(b def.AddedBox) protocol.MapBox {
	described := describeBox(b.Box)
	described.ID = uint64(b.Handle)
	return described
}
