package api

import (
	"fmt"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// storedProfile returns the bytes that a store would have for an argument of JoinOptions, which may be left out.
func (c Call) storedProfile(i int) []byte {
	options := c.options(i, kinds.JoinOptions)
	versions := schema.As[*plain.Table](options.Get("versions"))
	parts := map[string]runtime.ProfilePart{}
	for key, given := range schema.As[*plain.Table](options.Get("profiles")).All() {
		feature := fmt.Sprint(key)
		part := runtime.ProfilePart{Version: c.profileOf(feature).Version}
		data, isTable := given.(*plain.Table)
		if !isTable {
			sandbox.Raise(c.L, "%s: profiles.%s must be a table, but it is a %s", c.member.label, feature, plain.TypeName(given))
		}
		part.Data = data
		parts[feature] = part
	}

	for key, given := range versions.All() {
		feature := fmt.Sprint(key)
		part, hasData := parts[feature]
		if !hasData {
			sandbox.Raise(c.L, "%s: versions.%s has no data; give it as profiles.%s", c.member.label, feature, feature)
		}
		version, isNumber := given.(float64)
		if !isNumber || version < 0 || version > math.MaxInt32 || version != math.Floor(version) {
			sandbox.Raise(c.L, "%s: versions.%s must be a whole number of 0 or more", c.member.label, feature)
		}
		part.Version = int(version)
		parts[feature] = part
	}

	stored, err := runtime.EncodeProfile(parts)
	c.check(err)
	return stored
}

// profileOf returns what an active feature has given define.profile, or raises an error.
func (c Call) profileOf(feature string) *def.State {
	features := c.world().FeatureDefinitions()
	i := slices.IndexFunc(features, func(f *def.Feature) bool { return f.ID == feature })
	if i < 0 {
		hint := value.DidYouMean(feature, c.world().Features())
		sandbox.Raise(c.L, "%s: profiles has %q, which is no active feature%s", c.member.label, feature, hint)
	}
	if features[i].Profile == nil {
		sandbox.Raise(c.L, "%s: profiles has %q, which has no define.profile", c.member.label, feature)
	}
	return features[i].Profile
}

// keepProfiles lets a spec read the profiles of a player that it has joined even after that has left.
func (c Call) keepProfiles(player def.Entity) {
	for _, feature := range c.world().Features() {
		data, err := c.world().ProfileData(player, feature)
		if err != nil {
			continue // it defines none, or the player has gone already
		}
		if c.Host.specProfiles == nil {
			c.Host.specProfiles = map[profileKey]*plain.Table{}
		}
		c.Host.specProfiles[profileKey{player: player, feature: feature}] = data
	}
}

// join is world:join.
func (c Call) join() int {
	c.charge(spawnCost)
	var stored []byte
	if !c.Spec {
		c.noteMisfit(2, "it only in a spec")
	} else if c.meansOptions(2, kinds.JoinOptions) {
		stored = c.storedProfile(2)
	}
	player, refusal, err := c.world().JoinWithProfile(c.Text(1), stored)
	c.check(err)
	if refusal != "" {
		return c.refuse(refusal)
	}
	if c.Spec && c.world().HasProfiles() {
		c.keepProfiles(player)
	}
	return c.Return(c.entityValue(player))
}
