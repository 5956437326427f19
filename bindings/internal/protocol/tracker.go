package protocol

import (
	"bytes"
	"reflect"
)

// Tracker remembers the fields of a struct as they were last sent, to make a [Delta] of it. The zero value has sent none.
type Tracker[T any] struct {
	// sent has the JSON of each field, which is empty if the field is absent.
	sent [][]byte
}

// AppendChanges takes the struct as it is now, and adds the fields that differ to the open object that b ends in.
// A field that has gone is null.
func (t *Tracker[T]) AppendChanges(b []byte, now *T) []byte {
	members := membersOf(reflect.TypeFor[T]())
	if t.sent == nil {
		t.sent = make([][]byte, len(members))
	}
	v := reflect.ValueOf(now).Elem()
	for i := range members {
		m := &members[i]
		// Most fields have not changed, so each is tried in b's spare room, past where its key would go. There it also
		// has the whole bound on plain data to itself.
		withKey := m.appendKey(b)
		text := withKey[len(withKey):]
		if value := v.FieldByIndex(m.Index); !m.omits(value) {
			text = m.encode(text, value, 0)
		}
		if string(text) == null {
			text = text[:0]
		}
		if bytes.Equal(text, t.sent[i]) {
			b = withKey[:len(b)]
			continue
		}
		t.sent[i] = append(t.sent[i][:0], text...)
		if len(text) == 0 {
			b = append(withKey, null...)
		} else {
			b = append(withKey, text...)
		}
	}
	return b
}

// AppendAll adds the fields as they were last sent to the open object that b ends in.
func (t *Tracker[T]) AppendAll(b []byte) []byte {
	members := membersOf(reflect.TypeFor[T]())
	for i, text := range t.sent {
		if len(text) > 0 {
			b = members[i].appendKey(b)
			b = append(b, text...)
		}
	}
	return b
}
