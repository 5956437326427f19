package runtime

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/portable"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// ExportBag and ImportBag let tests copy a bag apart from the rest of its entity.
func (w *World) ExportBag(h def.Entity) (*plain.Table, error) {
	data := &plain.Table{}
	return data, w.items.Export(w.items.BagOf(h), data, portable.Root("export"))
}

func (w *World) ImportBag(h def.Entity, data *plain.Table) (refusal string, err error) {
	plan, refusal, err := w.items.PlanImport(w.items.BagOf(h), data, portable.Root("data"))
	if plan != nil {
		w.items.Import(plan)
	}
	return refusal, err
}
