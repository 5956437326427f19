package profile

import (
	"bytes"
	"errors"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Edit returns a feature's table for a player, to change before the next Commit.
func (s *System) Edit(player def.Entity, feature string) (*plain.Table, error) {
	data, err := s.Data(player, feature)
	if err != nil {
		return nil, err
	}
	held := s.Of(player).parts[feature]
	if !held.isEdited {
		held.isEdited = true
		s.edited = append(s.edited, held)
	}
	return data, nil
}

// Spoil has the next Commit undo a feature's edits.
func (s *System) Spoil(feature string) {
	if !slices.Contains(s.spoiled, feature) {
		s.spoiled = append(s.spoiled, feature)
	}
}

// Commit encodes what has been edited. If one of a feature's tables cannot be stored, all that it has edited go back to
// what they were, since the others may be the rest of a trade. No script runs.
func (s *System) Commit() {
	if len(s.edited) > 0 || len(s.spoiled) > 0 {
		s.commit()
	}
}

func (s *System) commit() {
	edited := s.edited
	s.edited = nil
	encoded := make([][]byte, len(edited))
	for i, held := range edited {
		encoded[i] = s.encode(held)
	}

	for i, held := range edited {
		held.isEdited = false
		switch {
		case slices.Contains(s.spoiled, held.feature):
			held.data.Replace(must(DecodeTable(held.record.Data)))
		case !bytes.Equal(encoded[i], held.record.Data):
			held.record.Data = encoded[i]
			s.noteChange(held.profile)
		}
		if !s.Exists(held.profile.player) {
			held.data = nil
		}
	}
	s.spoiled = nil
}

// encode returns the bytes of an edited table, as work of its feature. If there are none, it reports why and spoils that.
func (s *System) encode(held *part) []byte {
	if slices.Contains(s.spoiled, held.feature) {
		return nil
	}
	encoded, err := EncodeTable(held.data)
	s.Work.Begin(s.Work.Account(held.feature))
	s.Work.End(int64(len(encoded)))
	if fault, failed := errors.AsType[*def.Fault](err); failed {
		fault.Origin = originOf(held.feature, "")
		fault.Message += ", so this tick's changes to the feature's profiles are undone"
		s.Report(fault)
		s.Spoil(held.feature)
	}
	return encoded
}

func originOf(feature, path string) def.Origin {
	return def.Origin{Feature: feature, Kind: "profile", ID: feature, Path: path}
}

// uncommitted returns the bytes that Commit would give the parts that it does not undo. It changes nothing.
func (s *System) uncommitted() map[*part][]byte {
	edits := map[*part][]byte{}
	spoiled := slices.Clone(s.spoiled)
	for _, held := range s.edited {
		encoded, err := EncodeTable(held.data)
		if err != nil {
			spoiled = append(spoiled, held.feature)
		}
		edits[held] = encoded
	}
	maps.DeleteFunc(edits, func(held *part, _ []byte) bool { return slices.Contains(spoiled, held.feature) })
	return edits
}
