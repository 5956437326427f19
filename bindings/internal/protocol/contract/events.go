package contract

import (
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// commonEventFields are those that an event of any kind may have.
var commonEventFields = []string{"tick", "kind", "entity"}

func eventKinds() (kinds []event.Kind) {
	for i := range math.MaxUint8 {
		if kind := event.Kind(i); kind.String() != "" {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// eventFields returns the fields of a kind of event, beyond the common ones. An event leaves out what is not set, so this
// asks one in which everything is.
func eventFields(kind event.Kind) (names []string) {
	full := event.Event{Kind: kind, Source: 1, Name: "x", Text: "x", Detail: fullDetail(kind)}
	for name := range full.Fields() {
		if !slices.Contains(commonEventFields, name) {
			names = append(names, name)
		}
	}
	return names
}

// fullDetail returns a Detail in which everything is set, or nil for a kind that has none.
func fullDetail(kind event.Kind) any {
	origin := def.Origin{Feature: "x", Path: "x", File: "x", Line: 1}
	switch kind {
	case event.Message, event.Notice:
		return &plain.Table{}
	case event.AbilityRefused:
		return []def.Refusal{{Message: "x"}}
	case event.Cue:
		return &def.Cue{Location: &geom.Vec3{}, Normal: &geom.Vec3{}, Extra: &plain.Table{}}
	case event.Preview:
		preview := &def.Preview{Reason: "x"}
		preview.Host = 1
		preview.Socket = "x"
		return preview
	case event.Log:
		return &event.LogDetail{At: origin, Fields: &plain.Table{}}
	case event.Fault:
		return &def.Fault{Origin: origin, Message: "x", Hint: "x", Source: "x", Trace: []string{"x"}}
	}
	return nil
}
