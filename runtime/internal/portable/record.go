package portable

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Record reads the fields of a table that cannot be trusted. It keeps its first fault, and a field that is absent or faulty
// reads as the fallback or the zero value. So a caller reads them all, and then asks Err.
type Record struct {
	At    *Path
	table *plain.Table
	err   error
}

// NewRecord begins to read a value, which must be a table. With a list of fields, it must have no others.
func NewRecord(value any, at *Path, fields ...string) *Record {
	r := &Record{At: at}
	table, ok := value.(*plain.Table)
	if !ok || table == nil {
		r.Fail(wrongType(at, "a table", value))
		return r
	}
	r.table = table
	if fields == nil {
		return r
	}
	for key := range table.All() {
		name, _ := key.(string)
		if slices.Contains(fields, name) {
			continue
		}
		hint := "the fields are " + strings.Join(fields, ", ")
		if meant := def.Suggest(name, fields); meant != "" {
			hint = fmt.Sprintf("did you mean %q?", meant)
		}
		r.Fail(at.In(key).Fault("is an unknown field", hint))
		break
	}
	return r
}

// Err returns the first fault, or nil.
func (r *Record) Err() error { return r.err }

// Fail notes a fault, unless it is nil or there has been one.
func (r *Record) Fail(err error) { r.err = cmp.Or(r.err, err) }

func wrongType(at *Path, wanted string, value any) error {
	found := plain.TypeName(value)
	if number, ok := value.(float64); ok {
		found = fmt.Sprint(number)
	}
	return at.Fault(fmt.Sprintf("must be %s, not %s", wanted, found), unchanged)
}

func field[T any](r *Record, key any, wanted string, fallback T) T {
	value := r.table.Get(key)
	if typed, ok := value.(T); ok {
		return typed
	}
	if value != nil {
		r.Fail(wrongType(r.At.In(key), wanted, value))
	}
	return fallback
}

// Text returns a string.
func (r *Record) Text(key any) string { return field(r, key, "a string", "") }

// Flag returns a boolean.
func (r *Record) Flag(key any) bool { return field(r, key, "true or false", false) }

// Number returns a number.
func (r *Record) Number(key any, fallback float64) float64 {
	return field(r, key, "a number", fallback)
}

// Table returns a table, which is not a copy.
func (r *Record) Table(key any) *plain.Table { return field[*plain.Table](r, key, "a table", nil) }

// Data returns a copy of a table of any plain data, back from its portable form, or nil.
func (r *Record) Data(key any, copier *Copier) *plain.Table {
	written := r.Table(key)
	if written == nil {
		return nil
	}
	value, err := copier.Import(written, r.At.In(key))
	r.Fail(err)
	r.Fail(NewRecord(value, r.At.In(key)).Err()) // the form of a vector or of a text is a table too
	table, _ := value.(*plain.Table)
	return table
}

// Count returns a whole number from 1 up to a limit.
func (r *Record) Count(key any, most, fallback int) int {
	if r.table.Get(key) == nil {
		return fallback
	}
	number, _ := r.table.Get(key).(float64)
	if number < 1 || number > float64(most) || number != math.Floor(number) {
		r.Fail(wrongType(r.At.In(key), fmt.Sprintf("a whole number from 1 to %d", most), r.table.Get(key)))
		return fallback
	}
	return int(number)
}

// List returns a table whose keys are 1, 2, 3…, which is not a copy.
func (r *Record) List(key any) *plain.Table {
	list := r.Table(key)
	if list.Len() != list.Size() {
		r.Fail(r.At.In(key).Fault("must be a list, without gaps or names", unchanged))
		return nil
	}
	return list
}

// Texts returns a list of strings.
func (r *Record) Texts(key any) (texts []string) {
	list := Record{At: r.At.In(key), table: r.List(key)}
	for i := range list.table.Len() {
		texts = append(texts, list.Text(i+1))
	}
	r.Fail(list.err)
	return texts
}
