package profile

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// layout is the form that a feature wants its data in.
type layout struct {
	feature string
	*def.State
	encodedDefaults []byte
}

// Check returns the fault of a feature whose defaults no profile could hold, or nil.
func Check(f *def.Feature) *def.Fault {
	if f.Profile == nil {
		return nil
	}
	if f.Profile.Version < 0 {
		return &def.Fault{Origin: originOf(f.ID, "version"), Message: "it must not be negative"}
	}
	_, err := EncodeTable(f.Profile.Defaults)
	return faultAt(originOf(f.ID, ""), err)
}

// layoutsOf returns the layouts of some features that have passed Check.
func layoutsOf(features []*def.Feature) (layouts []layout) {
	for _, f := range features {
		if f.Profile != nil {
			layouts = append(layouts, layout{feature: f.ID, State: f.Profile, encodedDefaults: must(EncodeTable(f.Profile.Defaults))})
		}
	}
	return layouts
}

// fits reports whether a part, which may be nil, is awake and in this layout already.
func (l layout) fits(held *part) bool {
	if held == nil || held.data == nil {
		return false
	}
	return held.record.Version == uint64(l.Version) && bytes.Equal(held.record.Defaults, l.encodedDefaults)
}

// upgraded is a copy of a part in another layout.
type upgraded struct {
	// from is the encoded data that it was made from.
	from       []byte
	record     Record
	data       *plain.Table
	isMigrated bool
}

// upgrade returns what a part is to become. For a nil part, that is the defaults.
func (s *System) upgrade(l layout, held *part) (*upgraded, *def.Fault) {
	next := &upgraded{record: Record{Version: uint64(l.Version), Data: l.encodedDefaults, Defaults: l.encodedDefaults}}
	if held == nil {
		next.data = l.Defaults.With(nil)
		return next, nil
	}

	next.from = held.record.Data
	data, oldDefaults, err := held.record.Tables()
	if err != nil {
		return nil, &def.Fault{
			Origin:  originOf(l.feature, ""),
			Message: "the stored profile is damaged: " + err.Error(),
			Hint:    "restore it from a backup",
		}
	}
	at := originOf(l.feature, "")
	if held.record.Version != next.record.Version {
		var fault *def.Fault
		data, fault = s.migrate(l, data, int(held.record.Version))
		if fault != nil {
			return nil, fault
		}
		at.Path = "migrate"
		oldDefaults = nil
		next.isMigrated = true
	}
	addNewKeys(data, oldDefaults, l.Defaults)
	next.data = data
	next.record.Data, err = EncodeTable(data)
	return next, faultAt(at, err)
}

// Tables decodes a record. The defaults are nil if it has none.
func (r Record) Tables() (data, defaults *plain.Table, err error) {
	data, err = DecodeTable(r.Data)
	if err != nil || len(r.Defaults) == 0 {
		return data, nil, err
	}
	defaults, err = DecodeTable(r.Defaults)
	return data, defaults, err
}

// migrate returns data of another version in the form of a layout's.
func (s *System) migrate(l layout, data *plain.Table, version int) (*plain.Table, *def.Fault) {
	at := originOf(l.feature, "version")
	change := fmt.Sprintf("a player's profile has version %d, and the feature has version %d", version, l.Version)
	if version > l.Version {
		return nil, &def.Fault{Origin: at, Message: change + "; data cannot be migrated back", Hint: "install the later feature"}
	}
	if l.Migrate == nil {
		const cure = "add migrate = function(old, old_version) … end"
		return nil, &def.Fault{Origin: at, Message: change + " and no migrate function", Hint: cure}
	}

	var migrated *plain.Table
	err := s.Call(func() (err error) {
		migrated, err = l.Migrate(data, version)
		return err
	})
	at.Path = "migrate"
	if err == nil && migrated == nil {
		err = errors.New("it returned no table")
	}
	if err == nil {
		_, err = EncodeTable(migrated) // a cycle must not reach Copy
	}
	if err != nil {
		return nil, faultAt(at, err)
	}
	return migrated.Copy(), nil
}

// faultAt returns an error as a fault of a definition, or nil for nil. A script's fault keeps its own line.
func faultAt(at def.Origin, err error) *def.Fault {
	if err == nil {
		return nil
	}
	fault := def.Fault{Message: err.Error()}
	if given, ok := errors.AsType[*def.Fault](err); ok {
		fault = *given
	}
	at.File = fault.File
	at.Line = fault.Line
	fault.Origin = at
	return &fault
}

// addNewKeys gives data the defaults that it has never had. A value that it has always stays, even if that equals an old
// default, since a player may have earned just that. So does the absence of a key that play has removed.
func addNewKeys(data, oldDefaults, defaults *plain.Table) {
	for key, fresh := range defaults.Copy().All() {
		held := data.Get(key)
		old := oldDefaults.Get(key)
		if held == nil && old == nil {
			data.Set(key, fresh)
			continue
		}
		heldTable, _ := held.(*plain.Table)
		oldTable, _ := old.(*plain.Table)
		freshTable, _ := fresh.(*plain.Table)
		isList := oldTable.Len()+freshTable.Len() > 0
		if heldTable != nil && oldTable != nil && !isList {
			addNewKeys(heldTable, oldTable, freshTable)
		}
	}
}

// put makes a result of upgrade a feature's part. Tables that scripts hold stay the same, unless they were migrated.
func (p *Profile) put(feature string, next *upgraded) {
	held := p.part(feature)
	switch {
	case held.data == nil:
		held.data = next.data
	case next.isMigrated:
		held.data.Replace(next.data)
	default:
		addNewKeys(held.data, must(DecodeTable(held.record.Defaults)), must(DecodeTable(next.record.Defaults)))
	}
	held.record = next.record
}

// Upgrades holds the results of upgrading copies of parts, for a swap.
type Upgrades map[*part]*upgraded

// Migrates reports whether some data of a feature gets another version.
func (u Upgrades) Migrates(feature string) bool {
	for held, next := range u {
		if held.feature == feature && next.isMigrated {
			return true
		}
	}
	return false
}

// TryUpgrades brings copies of the players' data into the layouts of some features, so that a failure can refuse a swap.
func (s *System) TryUpgrades(features []*def.Feature) (Upgrades, def.Faults) {
	s.Commit()
	upgrades := Upgrades{}
	var faults def.Faults
	for _, l := range layoutsOf(features) {
		for _, p := range s.byPlayer.OldestFirst(nil) {
			held := p.parts[l.feature]
			if held == nil || l.fits(held) {
				continue
			}
			next, fault := s.upgrade(l, held)
			if fault != nil {
				faults = append(faults, fault)
				break // the other players would say the same
			}
			upgrades[held] = next
		}
	}
	return upgrades, faults
}

// Upgrade gives each player the data of the features in force, and puts that of all others to sleep.
func (s *System) Upgrade(trials Upgrades) {
	s.Commit()
	s.layouts = layoutsOf(s.Features)
	for _, p := range s.byPlayer.OldestFirst(nil) {
		for feature, held := range p.parts {
			if !s.IsActive(feature) || s.Features[s.Ranks[feature]-1].Profile == nil {
				held.data = nil
			}
		}
		for _, l := range s.layouts {
			if held := p.parts[l.feature]; !l.fits(held) {
				s.finishUpgrade(p, l, trials[held])
			}
		}
	}
}

// finishUpgrade puts a trial's result in place. The swap has run scripts since, which may have changed the data or added
// the player. It then tries again, and if that fails, the trial's result stands, or else the defaults.
func (s *System) finishUpgrade(p *Profile, l layout, next *upgraded) {
	held := p.parts[l.feature]
	if next == nil || !bytes.Equal(next.from, held.record.Data) {
		again, fault := s.upgrade(l, held)
		if fault == nil {
			next = again
		} else {
			s.Report(fault)
			held.data = nil
		}
	}
	if next == nil {
		next, _ = s.upgrade(l, nil) // only a script can have added it, so nothing that is stored is lost
	}

	getsDefaults := held == nil || !bytes.Equal(held.record.Defaults, next.record.Defaults)
	if next.isMigrated {
		s.noteChange(p)
	} else if getsDefaults {
		p.original = p.Bytes()
		p.isOriginal = true
	}
	p.put(l.feature, next)
}
