// Package visibility keeps what decides which clients may know of each entity, and of each event. It changes nothing of
// how a game plays: whoever tells clients of the world asks it.
package visibility

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/building"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// System is the visibility of one world.
type System struct {
	*kernel.Kernel
	entities *entity.System
	building *building.System

	settings *kernel.EntityMap[*setting]
	// groups holds those that a setting names, by their keys.
	groups map[string]*group
	// hasSecrets is set for good once anything has been hidden. Until then, no event needs a second look.
	hasSecrets bool
	recent     recent
	// handledCue is the secret of the cue whose handlers are running. The cues that they send have it too.
	handledCue cueSecret
}

// setting is what has been said of one entity.
type setting struct {
	entity    def.Entity
	ownerOnly bool
	// shownTo and sharesWith may be nil.
	shownTo, sharesWith *group
	// lastPlace, unless nil, is where a player's last pawn was.
	lastPlace *geom.Vec3
	// maker is the feature whose memory it counts for, or nil.
	maker *work.Account
}

// New returns a system in which every client may know everything.
func New(k *kernel.Kernel, entities *entity.System, building *building.System) *System {
	return &System{
		Kernel:   k,
		entities: entities,
		building: building,
		settings: kernel.NewEntityMap[*setting](k),
		groups:   map[string]*group{},
	}
}

// HasSecrets reports whether this world hides anything from any client, or has done.
func (s *System) HasSecrets() bool { return s.hasSecrets }

// settingOf returns an entity's setting to change.
func (s *System) settingOf(e def.Entity) *setting {
	is := s.settings.Get(e)
	if is == nil {
		is = &setting{entity: e}
		s.settings.Put(e, is)
	}
	return is
}

func (is *setting) audience() def.Audience {
	if is == nil {
		return def.Audience{}
	}
	audience := def.Audience{OwnerOnly: is.ownerOnly}
	if is.shownTo != nil {
		audience.Viewers = is.shownTo.query
	}
	return audience
}

// ShowTo sets an entity's audience: its owner alone, the viewers who meet a requirement, or with neither, everyone.
func (s *System) ShowTo(e *entity.Entity, ownerOnly bool, viewers *tag.Requirement) error {
	if e == s.entities.Game {
		return &def.Fault{Message: "every client knows of the Game entity", Hint: "hide its tags or attributes with action.conceal"}
	}
	next, err := s.enterGroup(viewers)
	if err != nil {
		return err
	}
	is := s.settingOf(e.Entity)
	before := is.audience()
	s.leaveGroup(is.shownTo)
	is.shownTo = next
	is.ownerOnly = ownerOnly
	is.maker = s.Work.Current()

	if is.audience() != before {
		s.hasSecrets = true
		s.recent.noteAudience(e.Entity, before, s.Journal.Next())
		s.entities.NoteChange(e)
	}
	return nil
}

// ShareSight lets the viewers who meet a requirement see from where an entity is. Nil ends that.
func (s *System) ShareSight(e *entity.Entity, viewers *tag.Requirement) error {
	if !hasPlace(e) {
		return &def.Fault{Message: "a player or the game has no place to see from", Hint: "call it on a pawn or a structure"}
	}
	next, err := s.enterGroup(viewers)
	if err != nil {
		return err
	}
	is := s.settingOf(e.Entity)
	s.shareWith(is, next)
	is.maker = s.Work.Current()
	return nil
}

// shareWith moves an entity's sight to a group that it has entered, or to none.
func (s *System) shareWith(is *setting, next *group) {
	if is.sharesWith != nil {
		delete(is.sharesWith.scouts, is.entity)
		s.leaveGroup(is.sharesWith)
	}
	is.sharesWith = next
	if next != nil {
		next.scouts[is.entity] = true
	}
}

func hasPlace(e *entity.Entity) bool { return !e.IsPlayer() && e.Plan.Kind != link.GameTag }

// Of returns the visibility of an entity that exists, or whose end is among the latest events of a world with secrets.
func (s *System) Of(h def.Entity) (visibility def.Visibility, known bool) {
	if e := s.entities.Get(h); e != nil {
		return s.of(e), true
	}
	last, known := s.recent.vanished[h]
	return last.visibility, known
}

func (s *System) of(e *entity.Entity) def.Visibility {
	v := def.Visibility{Audience: s.settings.Get(e.Entity).audience(), HasPlace: hasPlace(e), Position: s.placeOf(e)}
	v.Owner = playerOf(e)
	v.OwnerAlwaysSees = v.Owner != 0
	if piece := s.building.Piece(e.Entity); piece != nil {
		v.Owner = playerOf(s.entities.Get(piece.Owner))
	}
	return v
}

// placeOf returns where a pickup rests, whatever its motion, and where anything else is.
func (s *System) placeOf(e *entity.Entity) geom.Vec3 {
	if pickup := s.entities.Items.Pickup(e.Entity); pickup != nil {
		return pickup.Motion().Position
	}
	return e.Body.Position
}

// playerOf returns a player itself, the player of a pawn, or zero. The entity may be nil.
func playerOf(e *entity.Entity) def.Entity {
	switch {
	case e == nil:
		return 0
	case e.IsPlayer():
		return e.Entity
	case e.Player() != nil:
		return e.Player().Entity
	}
	return 0
}
