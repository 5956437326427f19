package mirror

import (
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// addedBoxes is what clients know of the boxes that were added in play.
type addedBoxes struct {
	// list is oldest first. It was the world's at revision.
	list     []def.AddedBox
	revision uint64
}

func (m *Mirror) readBoxes() {
	m.boxes = addedBoxes{list: m.world.Boxes(), revision: m.world.BoxRevision()}
}

// updateBoxes returns the boxes that have come and gone since the last frame. None changes while it is there.
func (m *Mirror) updateBoxes() (added []protocol.MapBox, removed []uint64) {
	if m.world.BoxRevision() == m.boxes.revision {
		return nil, nil
	}
	kept := 0
	for _, b := range m.boxes.list {
		if m.world.HasBox(b.Handle) {
			kept++
		} else {
			removed = append(removed, uint64(b.Handle))
		}
	}
	m.readBoxes()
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
