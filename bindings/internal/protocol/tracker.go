package protocol

import (
	"bytes"
	"reflect"
	"slices"
)

// Tracker remembers the fields of a struct, and when each last changed, to make a [Delta] of it. The zero value has none.
type Tracker[T any] struct {
	fields []trackedField
	// revision is that of the last Take.
	revision int64
}

type trackedField struct {
	// text is its JSON, and is empty if the field is absent.
	text      []byte
	changedIn int64
}

// FieldSet has a bit for each of some fields of a struct.
type FieldSet uint32

// FieldsNamed returns the fields of a T that have some names in JSON. It panics if there is no such field.
func FieldsNamed[T any](names ...string) (set FieldSet) {
	members := membersOf(reflect.TypeFor[T]())
	for _, name := range names {
		set |= 1 << slices.IndexFunc(members, func(m member) bool { return m.Name == name })
	}
	return set
}

// AllFields has every field of any struct.
const AllFields = ^FieldSet(0)

// Take notes some fields as they are at a revision, which is over zero and no lower than the last. It works in a buffer, and
// returns that for the next call.
func (t *Tracker[T]) Take(now *T, fields FieldSet, revision int64, buffer []byte) []byte {
	members := membersOf(reflect.TypeFor[T]())
	if t.fields == nil {
		t.fields = make([]trackedField, len(members))
	}
	t.revision = revision
	v := reflect.ValueOf(now).Elem()
	for i := range members {
		if fields&(1<<i) == 0 {
			continue
		}
		m := &members[i]
		buffer = buffer[:0] // so each field has the whole bound on plain data to itself
		if value := v.FieldByIndex(m.Index); !m.omits(value) {
			buffer = m.encode(buffer, value, 0)
		}
		if string(buffer) == null {
			buffer = buffer[:0]
		}
		if field := &t.fields[i]; !bytes.Equal(buffer, field.text) {
			field.text = append(field.text[:0], buffer...)
			field.changedIn = revision
		}
	}
	return buffer
}

// ChangedSince returns the fields that have changed, come or gone after a revision.
func (t *Tracker[T]) ChangedSince(revision int64) (set FieldSet) {
	for i := range t.fields {
		if t.fields[i].changedIn > revision {
			set |= 1 << i
		}
	}
	return set
}

// Present returns the fields that are not absent.
func (t *Tracker[T]) Present() (set FieldSet) {
	for i := range t.fields {
		if len(t.fields[i].text) > 0 {
			set |= 1 << i
		}
	}
	return set
}

// Append adds some fields to the open object that b ends in. Those that are absent or withheld are null.
func (t *Tracker[T]) Append(b []byte, fields, withheld FieldSet) []byte {
	members := membersOf(reflect.TypeFor[T]())
	for i := range t.fields {
		if fields&(1<<i) == 0 {
			continue
		}
		b = members[i].appendKey(b)
		if text := t.fields[i].text; len(text) > 0 && withheld&(1<<i) == 0 {
			b = append(b, text...)
		} else {
			b = append(b, null...)
		}
	}
	return b
}

// AppendChanges is for a tracker that serves one client. It takes the struct as it is now, and adds the fields that differ
// from the last call's to the open object that b ends in.
func (t *Tracker[T]) AppendChanges(b []byte, now *T) []byte {
	last := t.revision
	t.Take(now, AllFields, last+1, b[len(b):])
	return t.Append(b, t.ChangedSince(last), 0)
}

// Clone returns a tracker that shares nothing with this one.
func (t *Tracker[T]) Clone() *Tracker[T] {
	clone := &Tracker[T]{fields: slices.Clone(t.fields), revision: t.revision}
	for i := range clone.fields {
		clone.fields[i].text = slices.Clone(clone.fields[i].text)
	}
	return clone
}
