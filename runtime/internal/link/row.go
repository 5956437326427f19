package link

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
)

// kind describes one kind of definition to the linker. D is the definition, and T is what it is linked into.
type kind[D, T any] struct {
	_ struct{} `snapshot:"fixed"`

	// name is the word for it in Lua, in the origins of faults, in references and in saves.
	name string
	// noun is what messages call one, if that is not name with spaces for its underscores.
	noun  string
	table *names.Table[T]
	// None of the functions may capture a variable.

	// list returns a feature's definitions, and id the ID of one. Both are nil if def.Feature has no such list.
	list func(*def.Feature) []*D `snapshot:"share"`
	id   func(*D) string         `snapshot:"share"`
	// pass is when link is called for each definition. It reports faults at the place, and never returns nil.
	pass pass
	link func(place, *D) *T `snapshot:"share"`
	// remembered makes a save keep every ID that has been defined. Set it if scripts ask about the kind through
	// FindKnown, so that an ID whose feature is off is still no typing mistake after a load.
	remembered bool

	// placeholder is staged for every definition from when it is declared until it is linked. It stays empty.
	placeholder T
}

// row is a kind, whatever its types.
type row interface {
	// nameTable gives the table its name and noun.
	nameTable()
	// isNamed reports whether a word is the kind's.
	isNamed(name string) bool
	// slots returns the table.
	slots() anyTable
	// savedName returns the name under which a save remembers the table's IDs, or "" if it does not.
	savedName() string
	// declare stages a placeholder for each of a feature's definitions, so that they may name each other in any order.
	declare(l *linker, f *def.Feature)
	// linkIn links a feature's definitions, if the pass is the kind's own.
	linkIn(running pass, l *linker, f *def.Feature)
	// checkReference reports an ID that is not defined, if the name is the kind's own.
	checkReference(p place, name, id string)
}

func (k *kind[D, T]) nameTable() {
	k.table.Kind = k.name
	k.table.Noun = k.noun
}

func (k *kind[D, T]) isNamed(name string) bool { return k.name == name }

func (k *kind[D, T]) slots() anyTable { return k.table }

func (k *kind[D, T]) savedName() string {
	if !k.remembered {
		return ""
	}
	return k.name
}

func (k *kind[D, T]) declare(l *linker, f *def.Feature) {
	if k.list == nil {
		return
	}
	for _, d := range k.list(f) {
		at := l.at(f.ID, k.name, k.id(d))
		slot := k.table.Slot(at.ID)
		if slot.IsStaged() {
			at.fail("it is defined twice", "rename or remove one of them")
		}
		stage(at, slot, &k.placeholder)
	}
}

func (k *kind[D, T]) linkIn(running pass, l *linker, f *def.Feature) {
	if running != k.pass {
		return
	}
	for _, d := range k.list(f) {
		at := l.at(f.ID, k.name, k.id(d))
		k.table.Slot(at.ID).Staged = k.link(at, d)
	}
}

func (k *kind[D, T]) checkReference(p place, name, id string) {
	if name == k.name {
		find(p, k.table, id)
	}
}
