package runtime

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/portable"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// exportVersion numbers the form of an entity's export. Hosts store exports, so every later release reads each earlier form.
const exportVersion = 1

// Export returns a copy of an entity's bases, items, quick bar and cooldowns, and of the timed effects that no giver will
// take back. It is plain data that JSON keeps exactly, and names definitions, so that any world can import it. It is an
// error if a fragment or an effect holds an entity or another handle.
func (w *World) Export(h def.Entity) (*plain.Table, error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return nil, err
	}

	data := plain.Of("version", exportVersion)
	at := portable.Root("data")
	bag := cmp.Or(w.items.UsedBag(h), &item.Bag{})
	if err := cmp.Or(w.abilities.Export(&e.Actor, data, at), w.items.Export(bag, data, at)); err != nil {
		return nil, err
	}
	return data, nil
}

// Import sets an entity's bases from what Export returned, and adds the rest. After an error, or the refusal "full" or
// "destroyed", nothing has changed. The effects get the entity as their source, are applied by the feature of by, if any,
// and run no handlers. An item that is not defined lies dormant; anything else that has no place is left out with a warning.
func (w *World) Import(h def.Entity, data *plain.Table, by *def.Origin) (refusal string, err error) {
	e, err := w.mutable(h)
	if err != nil {
		return "", err
	}
	if e.Dying {
		return "destroyed", nil
	}

	at := portable.Root("data")
	if err := checkExport(data, at); err != nil {
		return "", err
	}
	actor, err := ability.PlanImport(&e.Actor, data, at, by)
	if err != nil {
		return "", err
	}
	items, refusal, err := w.items.PlanImport(w.items.Bag(&e.Actor), data, at)
	if refusal != "" || err != nil {
		return refusal, err
	}

	if err := w.kernel.Enter(); err != nil {
		return "", err
	}
	defer w.kernel.Leave()
	w.abilities.Import(actor, func() { w.items.Import(items) })
	return "", nil
}

// checkExport checks the version of an export, and then that it has no field which that lacks.
func checkExport(data *plain.Table, at *portable.Path) error {
	r := portable.NewRecord(data, at)
	if version := r.Count("version", math.MaxInt32, exportVersion); version > exportVersion {
		return at.Fault(fmt.Sprintf("is an export of version %d, and this Lyrebird reads up to %d", version, exportVersion), "upgrade it")
	}
	fields := slices.Concat([]string{"version", item.ItemsField, item.SelectedField}, ability.ExportFields)
	return cmp.Or(r.Err(), portable.NewRecord(data, at, fields...).Err())
}
