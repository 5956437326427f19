package link

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
)

func linkRelationships(p place, d *def.Relationships) *[]ability.Relationship {
	var rows []ability.Relationship
	for i, row := range d.Rows {
		at := p.entry(i)
		rows = append(rows, ability.Relationship{
			Ability:  at.in("ability").tag(row.Ability),
			Blocks:   at.in("blocks").query(row.Blocks),
			Cancels:  at.in("cancels").query(row.Cancels),
			Requires: at.in("requires").query(row.Requires),
		})
	}
	return &rows
}
