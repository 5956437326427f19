package entity

import (
	"cmp"
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
)

// ProfileRefusal is that of a profile that cannot be read or migrated.
const ProfileRefusal = "profile"

// Players returns the players, in the order they joined. The caller must not change the list.
func (s *System) Players() []*Entity { return s.players }

// Join adds a player, and spawns the experience's pawn for it if there is one. The guest is nil for a player that a script
// or the host adds directly. The refusal is "full", or "profile" with the error that says why that cannot be used.
func (s *System) Join(name string, guest *Guest, storedProfile []byte) (player def.Entity, refusal string, err error) {
	if s.isFull() {
		return 0, "full", nil
	}
	needed := 1
	if s.Experience.Pawn != "" {
		needed++
	}
	if err := s.checkRoom(needed); err != nil {
		return 0, "", err
	}
	if err := s.Enter(); err != nil {
		return 0, "", err
	}
	defer s.Leave()

	profile, err := s.Profiles.Read(storedProfile)
	if err != nil {
		return 0, ProfileRefusal, err
	}
	p := s.create(s.Linked.Plan(nil, link.PlayerTag, nil), name)
	if guest != nil {
		p.makeGuest(*guest)
	}
	s.Profiles.Give(p.Entity, profile)
	p.signedOff = true // one that is destroyed before anyone has heard of its joining has had no stay
	s.players = append(s.players, p)
	s.Journal.Add(event.Join, p.Entity, "").Text = name
	s.equip(p, &def.Spawn{})

	// Its gifts have run scripts, which may have given it a pawn or sent it away.
	if s.Experience.Pawn != "" && p.Partner == nil && !p.Dying {
		_, err = s.SpawnFor(p, "", nil)
	}
	p.signedOff = false
	s.TellJoined(p, def.Joining{})
	return p.Entity, "", err
}

// isFull reports whether the players who are not away take all the places.
func (s *System) isFull() bool {
	present := 0
	for _, p := range s.players {
		if !p.IsAway() {
			present++
		}
	}
	return present >= cmp.Or(s.Experience.MaxPlayers, def.DefaultMaxPlayers)
}

// SpawnFor destroys a player's pawn, if it has one, and spawns another for it. An empty pawn means the
// experience's. If how is nil, the pawn appears at the map's next spawn point.
func (s *System) SpawnFor(p *Entity, pawn string, how *def.Spawn) (def.Entity, error) {
	pawn = cmp.Or(pawn, s.Experience.Pawn)
	if pawn == "" {
		return 0, &def.Fault{Message: "there is no pawn to spawn", Hint: "name one, or give the experience a pawn"}
	}
	var spawn def.Spawn
	if how != nil {
		spawn = *how
	}
	// A mistake must not cost the player the pawn that it has.
	if _, err := s.planFor(pawn, &spawn); err != nil {
		return 0, err
	}
	if how == nil {
		s.useSpawnPoint(&spawn)
	}

	if p.Partner != nil {
		s.Destroy(p.Partner)
	}
	if p.Dying {
		return 0, &def.Fault{Message: fmt.Sprintf("%v is destroyed", p.Entity), Hint: "a player that is leaving cannot spawn"}
	}
	spawn.Name = cmp.Or(spawn.Name, p.Name)
	return s.Spawn(pawn, &spawn, p)
}

// useSpawnPoint puts a spawn at the map's next spawn point, if it has any.
func (s *System) useSpawnPoint(spawn *def.Spawn) {
	if s.Map == nil || len(s.Map.SpawnPoints) == 0 {
		return
	}
	point := s.Map.SpawnPoints[s.spawnPointsUsed%len(s.Map.SpawnPoints)]
	s.spawnPointsUsed++
	spawn.Position = point.Position
	spawn.Yaw = point.Yaw
}

// Possess makes a pawn a player's, in place of any other pawn of that player or player of that pawn. A nil pawn only
// lets go.
func (s *System) Possess(player, pawn *Entity) error {
	if pawn != nil && (pawn.Plan.Pawn == nil || pawn.Body.Centered) {
		return &def.Fault{Message: fmt.Sprintf("%v is not a pawn", pawn.Entity), Hint: "possess an entity that was spawned"}
	}
	if player.Partner != pawn {
		s.pair(player, pawn)
	}
	return nil
}

// pair links a player and a pawn, which may be nil. The pawns that change hands let go of their input.
func (s *System) pair(player, pawn *Entity) {
	var freed []*Entity
	if old := player.Partner; old != nil {
		s.Witness.LosingPawn(player)
		old.Partner = nil
		freed = append(freed, old)
	}
	player.Partner = pawn

	possessed := s.Journal.Add(event.Possess, player.Entity, "")
	if pawn != nil {
		if earlier := pawn.Partner; earlier != nil {
			s.Witness.LosingPawn(earlier)
			earlier.Partner = nil
			freed = append(freed, pawn)
		}
		pawn.Partner = player
		possessed.Source = pawn.Entity
	}

	// This comes last, since a release may run scripts.
	for _, e := range freed {
		s.DropInput(e)
	}
}
