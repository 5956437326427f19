package room_test

import (
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// model says who may know of what, slowly and from the manual. It asks the world only where things are, and whose.
type model struct {
	world    *runtime.World
	distance float64
	// shownTo is "owner", or a requirement, which is a tag or "not" and one. SharesWith is a requirement.
	shownTo, sharesWith map[def.Entity]string
}

// ownerOf returns a player itself, a pawn's player, or the player behind a structure's owner.
func (m *model) ownerOf(e def.Entity) def.Entity {
	info, _ := m.world.Info(e)
	switch {
	case info.Kind == "Player":
		return e
	case info.Owner != 0:
		return m.ownerOf(info.Owner)
	}
	return info.Player
}

func (m *model) meets(player def.Entity, requirement string) bool {
	if player == 0 {
		return false
	}
	info, _ := m.world.Info(player)
	own, _ := m.world.Tags(player)
	pawns, _ := m.world.Tags(info.Pawn)
	wanted, isNegated := strings.CutPrefix(requirement, "not ")
	return slices.Contains(append(own, pawns...), wanted) != isNegated
}

func (m *model) placeOf(e def.Entity) geom.Vec3 {
	if info, _ := m.world.Info(e); info.Motion != nil {
		return info.Motion.Position
	}
	pose, _ := m.world.Pose(e)
	return pose.Position
}

// sees takes the eye of the client, whose player is zero for a spectator.
func (m *model) sees(player def.Entity, eye geom.Vec3, e def.Entity) bool {
	info, _ := m.world.Info(e)
	if player != 0 && (e == player || info.Player == player) {
		return true
	}
	switch who := m.shownTo[e]; {
	case who == "owner" && (player == 0 || m.ownerOf(e) != player):
		return false
	case who != "owner" && who != "" && !m.meets(player, who):
		return false
	case m.distance == 0 || info.Kind == "Game" || info.Kind == "Player":
		return true
	}

	eyes := []geom.Vec3{eye}
	for scout, who := range m.sharesWith {
		if m.world.Exists(scout) && m.meets(player, who) {
			eyes = append(eyes, m.placeOf(scout))
		}
	}
	return slices.ContainsFunc(eyes, func(eye geom.Vec3) bool { return m.placeOf(e).Sub(eye).Length() <= m.distance })
}
