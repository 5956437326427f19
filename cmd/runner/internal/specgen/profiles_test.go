package specgen

import (
	"bytes"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

const purse = `define.profile({ gold = 0 }, { version = 2, migrate = function(old) return { gold = 2 * old.gold } end })
return { actions = {
  action.on_join(function(player) world:record("gold", player:profile().gold) end),
  action.on_leave(function(player, how) player:profile().left = how.reason end),
} }`

func TestASpecRepeatsProfiles(t *testing.T) {
	s, dir := record(t, 1, "0"), t.TempDir()
	s.reload(edits{"lever": {entryFile: []byte(purse)}})
	stored := func(version, gold int) []byte {
		part := runtime.ProfilePart{Version: version, Data: plain.Of("gold", gold)}
		profile, err := runtime.EncodeProfile(map[string]runtime.ProfilePart{"lever": part, "absent": part})
		s.must(err)
		return profile
	}
	var ada def.Entity
	s.world.Submit(runtime.Command{Kind: runtime.Join, Name: "Ada", Profile: stored(1, 5), Joined: func(e def.Entity, _ string) { ada = e }})
	s.step(2)
	s.world.Submit(runtime.Command{Kind: runtime.CatchUp, Entity: ada, Profile: stored(2, 7)})
	s.world.Submit(runtime.Command{Kind: runtime.SignOff, Entity: ada, Name: "replaced"})
	s.step(2)

	text := s.spec(dir).Text
	if why := s.failure(dir, text); why != "" || !bytes.Contains(text, []byte(s.world.Hash())) {
		t.Fatalf("the spec fails (%s), or ends at another hash than %s:\n%s", why, s.world.Hash(), text)
	}
}
