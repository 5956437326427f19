package kinds

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
)

// entry is one field of a record: what the schema says of it, and where its value goes.
type entry struct {
	schema.Field
	isShort     bool
	isExclusive bool

	// target points into the blank struct that the record was described with, and index is the path to it there.
	target any
	index  []int
	// store decodes a node into the same place of another struct, which it is given a pointer to.
	store func(target any, n *schema.Node)
	// fallback is stored if the field is left out. If it is nil, the target stays zero.
	fallback *schema.Node
	// inner holds the entries of a [group].
	inner []entry
}

// field returns an entry whose value goes to one field of the record's struct.
func field[V any](name string, d Decoder[V], target *V, doc string) entry {
	return custom(name, d.Type, target, func(v *V, n *schema.Node) { *v = d.Decode(n) }, doc)
}

// custom returns an entry with its own way to store a node. To set several fields, give the whole struct as the target.
// The function must write through its own argument, and not through the target.
func custom[V any](name string, t *schema.Type, target *V, store func(*V, *schema.Node), doc string) entry {
	return entry{
		Field:  schema.Field{Name: name, Type: t, Doc: doc},
		target: target,
		store:  func(target any, n *schema.Node) { store(target.(*V), n) },
	}
}

// group returns an entry that is a table of its own in Lua, but whose fields go to the struct of the record around it.
func group(name, title, doc string, inner ...entry) entry {
	return entry{Field: schema.Field{Name: name, Type: table(title, inner...), Doc: doc}, inner: inner}
}

// option returns an entry that goes to no struct. Whoever needs it reads it from the node.
func option[V any](name string, d Decoder[V], doc string) entry {
	return entry{Field: schema.Field{Name: name, Type: d.Type, Doc: doc}}
}

func (e entry) required() entry {
	e.Required = true
	return e
}

// or gives the value that is decoded if the field is left out: a float64, a string or a bool.
func (e entry) or(fallback any) entry {
	e.Default = fallback
	e.fallback = schema.MustRead(e.Type, fallback)
	return e
}

// runtimeDefault is [entry.or] for a Go field whose zero value stands for the default, which the runtime fills in.
// The value is for the manual and for patches, and must be the one that the def struct's comment gives.
func (e entry) runtimeDefault(fallback any) entry {
	e = e.or(fallback)
	e.fallback = nil
	return e
}

// short lets a bare value stand for a record that has only this field.
func (e entry) short() entry {
	e.isShort = true
	return e
}

// exclusive marks the fields of which a record must have exactly one.
func (e entry) exclusive() entry {
	e.isExclusive = true
	return e
}

// unpatchable marks a field of a definition that is needed before any patch applies.
func (e entry) unpatchable() entry {
	e.Unpatchable = true
	return e
}

// table returns the type of a record, without a way to decode it.
func table(title string, entries ...entry) *schema.Type {
	t := &schema.Type{Shape: schema.Record, Title: title}
	for _, e := range entries {
		t.Fields = append(t.Fields, e.Field)
		if e.isShort {
			t.Short = e.Name
		}
		if e.isExclusive {
			t.OneOf = append(t.OneOf, e.Name)
		}
	}
	return t
}

// record returns the type of a table with fixed fields, which decodes to a struct. The title names it in the reference.
//
// The function describe is called once, with a blank struct. Its entries point into that struct, so the compiler checks
// that each type fits its target. Decoding then fills the same places of a new struct, in the order of the entries.
func record[T any](title string, describe func(blank *T) []entry) Decoder[T] {
	blank := new(T)
	entries := describe(blank)
	prepare(entries, reflect.ValueOf(blank).Elem())

	fill := func(n *schema.Node) T {
		var decoded T
		storeAll(entries, n, reflect.ValueOf(&decoded).Elem())
		return decoded
	}
	absent := fill(nil)
	return decoder(table(title, entries...), func(n *schema.Node) T {
		if n == nil {
			return absent
		}
		return fill(n)
	})
}

// prepare gives each entry the path to its target, and drops the defaults that need no storing.
func prepare(entries []entry, blank reflect.Value) {
	for i, e := range entries {
		prepare(e.inner, blank)
		if e.target == nil {
			continue
		}
		index, found := pathTo(e.target, blank)
		if !found {
			panic(fmt.Sprintf("kinds: the target of %q is no part of the %s that its record was given", e.Name, blank.Type()))
		}
		entries[i].index = index
		if e.fallback != nil && e.storesZero(e.fallback) {
			entries[i].fallback = nil
		}
	}
}

// storesZero reports whether a node leaves the entry's target as it is in a new struct.
func (e entry) storesZero(n *schema.Node) bool {
	target := reflect.New(reflect.TypeOf(e.target).Elem())
	e.store(target.Interface(), n)
	return target.Elem().IsZero()
}

// pathTo returns the indexes of the fields that lead from a value to the part of it that a pointer points at.
func pathTo(target any, v reflect.Value) (index []int, found bool) {
	if v.Addr().Interface() == target {
		return nil, true
	}
	if v.Kind() != reflect.Struct {
		return nil, false
	}
	for i := range v.NumField() {
		if !v.Field(i).CanSet() {
			continue
		}
		if rest, found := pathTo(target, v.Field(i)); found {
			return append([]int{i}, rest...), true
		}
	}
	return nil, false
}

// pointerTo is the reverse of [pathTo].
func pointerTo(index []int, v reflect.Value) any {
	for _, i := range index {
		v = v.Field(i)
	}
	return v.Addr().Interface()
}

// storeAll decodes the fields of a record's node into a struct.
func storeAll(entries []entry, n *schema.Node, into reflect.Value) {
	for i := range entries {
		e := &entries[i]
		child := cmp.Or(n.Get(e.Name), e.fallback)
		switch {
		case child == nil:
		case e.inner != nil:
			storeAll(e.inner, child, into)
		case e.store != nil:
			e.store(pointerTo(e.index, into), child)
		}
	}
}
