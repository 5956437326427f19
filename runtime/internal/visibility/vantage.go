package visibility

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Vantage returns that of a player's client, or for nil a spectator's.
func (s *System) Vantage(player *entity.Entity) def.Vantage {
	v := def.Vantage{Player: playerOf(player), Distance: s.Experience.ViewDistance}
	if player != nil && s.hasSecrets {
		v.Tags = s.tagsOf(player)
	}
	if v.Distance == 0 {
		return v
	}

	v.Eyes = []geom.Vec3{s.eyeOf(player)}
	for _, g := range s.groups {
		if len(g.scouts) == 0 || !v.Meets(g.query) {
			continue
		}
		for scout := range g.scouts {
			v.Eyes = append(v.Eyes, s.placeOf(s.entities.Get(scout)))
		}
	}
	// The order of a map would make the same eyes look like others.
	slices.SortFunc(v.Eyes[1:], func(a, b geom.Vec3) int {
		return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y), cmp.Compare(a.Z, b.Z))
	})
	return v
}

// tagsOf returns the tags of a player and of its pawn, in one set.
func (s *System) tagsOf(player *entity.Entity) *tag.Set {
	both := &tag.Set{}
	for _, e := range [...]*entity.Entity{player, player.Viewer()} {
		for id := range e.Tags.All() {
			both.Add(s.Tags, id)
		}
	}
	return both
}

// eyeOf returns where a player's pawn is, or where its last one was, or else the first spawn point.
func (s *System) eyeOf(player *entity.Entity) geom.Vec3 {
	if player != nil && player.Partner != nil {
		return player.Partner.Body.Position
	}
	if is := s.settings.Get(playerOf(player)); is != nil && is.lastPlace != nil {
		return *is.lastPlace
	}
	if s.Map != nil && len(s.Map.SpawnPoints) > 0 {
		return s.Map.SpawnPoints[0].Position
	}
	return geom.Vec3{}
}

// LosingPawn notes from where a player will see.
func (s *System) LosingPawn(player *entity.Entity) {
	if s.Experience.ViewDistance > 0 {
		s.settingOf(player.Entity).lastPlace = new(player.Partner.Body.Position)
	}
}
