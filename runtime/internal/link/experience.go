package link

import (
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
)

// FastestRate is the most ticks a second.
const FastestRate = 10_000

// linkExperience links the actions of an experience and of those it is based on, the furthest first.
func (l *linker) linkExperience(id string) {
	lineage, fault := Lineage(l.next.Features, id)
	if fault != nil {
		l.faults = append(l.faults, fault)
		return
	}
	var sets []string
	for _, d := range lineage {
		at := l.at(OwnerOf(l.next.Features, d.ID), "experience", d.ID)
		l.next.Experience = d.Inherit(l.next.Experience)
		findOptional(at.in("pawn"), &l.Pawns, d.Pawn)
		if slot := findOptional(at.in("map"), &l.maps, d.Map); slot != nil {
			l.next.Map = slot.Staged
		}
		at.in("tick_rate").within(float64(d.TickRate), 0, FastestRate)
		at.in("max_players").atLeast(float64(d.MaxPlayers), 0)
		at.in("view_distance").atLeast(d.ViewDistance, 0)
		at.in("actions").actions(d.Actions, &l.unit.actions)
		for i, set := range d.ActionSets {
			slot := find(at.in("action_sets").entry(i), &l.actionSets, set)
			if slot.IsStaged() && !slices.Contains(sets, set) {
				sets = append(sets, set)
			}
		}
	}
	for _, set := range sets {
		at := l.at(OwnerOf(l.next.Features, set), l.actionSets.Kind, set)
		at.actions(l.actionSets.Slot(set).Staged.Actions, &l.unit.actions)
	}
}

// Lineage returns an experience after those it is based on, the furthest first.
func Lineage(features []*def.Feature, id string) ([]*def.Experience, *def.Fault) {
	all := map[string]*def.Experience{}
	for _, f := range features {
		for _, e := range f.Experiences {
			all[e.ID] = e
		}
	}
	var lineage []*def.Experience
	var path []string
	for id != "" {
		if fault := checkBase(all, path, id); fault != nil {
			if len(path) > 0 {
				heir := path[len(path)-1]
				fault.Origin = def.Origin{Feature: OwnerOf(features, heir), Kind: "experience", ID: heir, Path: "based_on"}
			}
			return nil, fault
		}
		lineage = slices.Insert(lineage, 0, all[id])
		path = append(path, id)
		id = all[id].BasedOn
	}
	return lineage, nil
}

// checkBase returns the fault, if any, of going on to an experience from a path of those that are based on it.
func checkBase(all map[string]*def.Experience, path []string, id string) *def.Fault {
	if all[id] == nil {
		return names.Unknown("experience", id, slices.Collect(maps.Keys(all)))
	}
	if slices.Contains(path, id) {
		return &def.Fault{Message: "experiences are based on each other: " + cycleText(path, id), Hint: "remove one based_on"}
	}
	return nil
}

// OwnerOf returns the feature that defines an experience, an action set or a map.
func OwnerOf(features []*def.Feature, id string) string {
	for _, f := range features {
		if slices.ContainsFunc(f.Experiences, func(d *def.Experience) bool { return d.ID == id }) ||
			slices.ContainsFunc(f.ActionSets, func(d *def.ActionSet) bool { return d.ID == id }) ||
			slices.ContainsFunc(f.Maps, func(d *def.Map) bool { return d.ID == id }) {
			return f.ID
		}
	}
	return ""
}
