package item

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/portable"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// An export is plain data that names definitions, and so can be taken to any world. That of a stack is
//
//	{ item = "mod:sword", count = 1, level = 5, name = "Sting", rarity = "Rare", affixes = { "Keen" },
//	  stats = { Damage = 12 }, added_stats = { … }, fragments = { ["mod:wear"] = { left = 3 } } }
//
// without the fields that it has no use for. In the export of a bag it may also have worn, slot and quick_slot. import.go reads these.

// The fields that hold a bag in the export of its owner.
const (
	ItemsField    = "items"
	SelectedField = "selected_quick_slot"
)

// ExportItem returns a stack as plain data, or the refusal "missing". A dormant one will do.
func (s *System) ExportItem(h def.ItemHandle) (data *plain.Table, refusal string, err error) {
	it := s.held(h)
	if it == nil {
		return nil, "missing", nil
	}
	var copier portable.Copier
	data, err = it.export(&copier, portable.Root("item"))
	s.chargeExport(copier.Values)
	return data, "", err
}

// Export sets the fields ItemsField and SelectedField of an entity's export, which messages name by a path. It fails for a fragment
// that holds an entity or another handle.
func (s *System) Export(b *Bag, into *plain.Table, at *portable.Path) error {
	var copier portable.Copier
	defer func() { s.chargeExport(copier.Values + len(b.stacks)) }()
	items := &plain.Table{}
	for _, it := range b.stacks {
		if it.count == 0 {
			continue
		}
		place := items.Len() + 1
		data, err := it.export(&copier, at.In(ItemsField).In(place))
		if err != nil {
			return err
		}
		if it.worn {
			data.Set("worn", true)
			setText(data, "slot", cmp.Or(it.equipmentSlot(), it.wornIn))
		}
		if i := slices.Index(b.quick, it); i >= 0 {
			data.Set("quick_slot", i+1)
		}
		items.Set(place, data)
	}
	into.Set(ItemsField, items)
	if b.selected > 0 {
		into.Set(SelectedField, b.selected)
	}
	return nil
}

// chargeExport counts the work of copying some values, unless that was for a display, which must change nothing.
func (s *System) chargeExport(values int) {
	if !s.Cosmetic() {
		s.Work.Add(int64(values))
	}
}

func (it *stack) export(copier *portable.Copier, at *portable.Path) (*plain.Table, error) {
	data := plain.Of("item", it.slot.ID, "count", it.count, "level", it.level)
	setText(data, "name", it.name)
	setText(data, "rarity", it.rarity)
	setTexts(data, "affixes", it.affixes)
	setTexts(data, "added_stats", it.addedStats)
	if it.stats.Size() > 0 {
		copier.Values += it.stats.Size()
		data.Set("stats", it.stats.Copy())
	}
	if it.fragments.Size() > 0 {
		fragments, err := copier.Export(it.fragments, at.In("fragments"))
		if err != nil {
			return nil, err
		}
		data.Set("fragments", fragments)
	}
	return data, nil
}

func setText(data *plain.Table, field, text string) {
	if text != "" {
		data.Set(field, text)
	}
}

func setTexts(data *plain.Table, field string, texts []string) {
	if len(texts) == 0 {
		return
	}
	list := &plain.Table{}
	for i, text := range texts {
		list.Set(i+1, text)
	}
	data.Set(field, list)
}
