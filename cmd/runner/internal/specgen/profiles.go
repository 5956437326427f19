package specgen

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// joinOptions returns the table that gives a spec's player what the active features had in a stored profile. It is empty if
// they had nothing, or if the profile cannot be read.
func (s *script) joinOptions(stored []byte) string {
	parts, _ := runtime.DecodeProfile(stored)
	profiles, versions := &plain.Table{}, &plain.Table{}
	for _, f := range s.world.FeatureDefinitions() {
		part, isStored := parts[f.ID]
		if !isStored || f.Profile == nil {
			continue
		}
		profiles.Set(f.ID, part.Data)
		if part.Version != f.Profile.Version {
			versions.Set(f.ID, part.Version)
		}
	}
	if profiles.Size() == 0 {
		return ""
	}
	options := plain.Of("profiles", profiles)
	if versions.Size() > 0 {
		options.Set("versions", versions)
	}
	return s.value(options)
}

// refusedJoin writes a join that made no player, if its profile may be why: a migration that fails is a fault to repeat.
func (s *script) refusedJoin(c runtime.Command) {
	if options := s.joinOptions(c.Profile); options != "" {
		s.input("world:join_as_client(%s, %s, %s) -- is refused", quote(c.Name), quote(c.Account), options)
	}
}

// fallBehind writes the line that gives a player a later profile. The game passes over one that cannot be read.
func (s *script) fallBehind(player def.Entity, stored []byte) {
	if _, err := runtime.DecodeProfile(stored); err == nil {
		s.input("world:catch_up(%s, %s)", s.entity(player), cmp.Or(s.joinOptions(stored), "{}"))
	}
}
