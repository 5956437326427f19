package visibility

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

const section = "visibility"

// savedSetting is a setting in a save.
type savedSetting struct {
	Entity     saved.ID
	OwnerOnly  bool              `cbor:",omitempty"`
	ShownTo    *savedRequirement `cbor:",omitzero"`
	SharesWith *savedRequirement `cbor:",omitzero"`
	LastPlace  *geom.Vec3        `cbor:",omitzero"`
}

// savedRequirement says by a field whether Any is nil, since a save keeps no list apart from an empty one.
type savedRequirement struct {
	Tag            string             `cbor:",omitempty"`
	All, Any, None []savedRequirement `cbor:",omitempty"`
	HasAny, Exact  bool               `cbor:",omitempty"`
}

func saveRequirement(r tag.Requirement) savedRequirement {
	return savedRequirement{
		Tag:    r.Tag,
		All:    saved.Map(r.All, saveRequirement),
		Any:    saved.Map(r.Any, saveRequirement),
		None:   saved.Map(r.None, saveRequirement),
		HasAny: r.Any != nil,
		Exact:  r.Exact,
	}
}

func loadRequirement(was savedRequirement) tag.Requirement {
	r := tag.Requirement{Tag: was.Tag, All: saved.Map(was.All, loadRequirement), None: saved.Map(was.None, loadRequirement), Exact: was.Exact}
	if was.HasAny {
		r.Any = append([]tag.Requirement{}, saved.Map(was.Any, loadRequirement)...)
	}
	return r
}

// Save writes the settings that say something.
func (s *System) Save(w *saved.Writer) {
	saysSomething := func(is *setting) bool {
		return is.ownerOnly || is.shownTo != nil || is.sharesWith != nil || is.lastPlace != nil
	}
	w.Put(section, saved.Map(s.settings.OldestFirst(saysSomething), func(is *setting) savedSetting {
		return savedSetting{
			Entity:     w.Entity(is.entity),
			OwnerOnly:  is.ownerOnly,
			ShownTo:    requirementOf(is.shownTo),
			SharesWith: requirementOf(is.sharesWith),
			LastPlace:  is.lastPlace,
		}
	}))
}

func requirementOf(g *group) *savedRequirement {
	if g == nil {
		return nil
	}
	return new(saveRequirement(g.requirement))
}

// Load is the inverse of Save.
func (s *System) Load(r *saved.Reader) {
	for _, was := range saved.Get[[]savedSetting](r, section) {
		e := r.Entity(was.Entity)
		if !r.Require(s.Exists(e) && !s.settings.Has(e), "who may see an entity is given twice, or for one that is missing") {
			return
		}
		is := s.settingOf(e)
		is.ownerOnly = was.OwnerOnly
		is.shownTo = s.loadGroup(r, was.ShownTo)
		is.lastPlace = was.LastPlace
		s.shareWith(is, s.loadGroup(r, was.SharesWith))
		s.hasSecrets = s.hasSecrets || is.audience() != def.Audience{}
	}
}

func (s *System) loadGroup(r *saved.Reader, was *savedRequirement) *group {
	if was == nil {
		return nil
	}
	viewers := loadRequirement(*was)
	viewers.Compile(r.Tag) // so that its tags are known, even if their feature is missing
	g, err := s.enterGroup(&viewers)
	r.Require(err == nil, "a requirement on viewers is malformed")
	return g
}

// Adopt notes whether the content hides anything, and has requirements follow its redirects.
func (s *System) Adopt() {
	s.hasSecrets = s.hasSecrets || s.Experience.ViewDistance > 0 || s.entities.Linked.Conceals()
	for _, g := range s.groups {
		g.query, _ = s.Declared.Query(g.requirement) // a tag that was known stays so
	}
}

// What a feature has hidden stays hidden when it is turned off, as what it has moved stays moved.

func (s *System) Retire(def.Entity)         {}
func (s *System) Disown(def.Entity, string) {}
func (s *System) Refresh()                  {}
func (s *System) RefreshEntity(def.Entity)  {}
func (s *System) ClearRunaways(string)      {}

// Forget takes an entity out of its groups.
func (s *System) Forget(e def.Entity) {
	if is := s.settings.Get(e); is != nil {
		s.leaveGroup(is.shownTo)
		s.shareWith(is, nil)
	}
}

// Destroyed does nothing, since Vanishing has kept what an entity's last events need.
func (s *System) Destroyed(def.Entity) {}

// Kept counts a feature's settings. Each group counts once, for the feature of some entity that names it.
func (s *System) Kept(account *work.Account, _ func(*plain.Table)) (bytes int64) {
	const settingBytes = 80
	counted := map[*group]bool{nil: true}
	for is := range s.settings.Values() {
		if is.maker != account {
			continue
		}
		bytes += settingBytes
		for _, g := range [...]*group{is.shownTo, is.sharesWith} {
			if !counted[g] {
				counted[g] = true
				bytes += 2 * int64(len(g.key))
			}
		}
	}
	return bytes
}
