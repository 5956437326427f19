package saved

import (
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Table returns a table, or nil for the zero Ref.
func (r *Reader) Table(ref Ref) *plain.Table { return Find(r, r.tables, ref) }

// readTables makes all the tables of the save. Each can hold only those before it, so there can be no cycle.
func (r *Reader) readTables() {
	depths := make([]int, 0, len(r.Tables))
	for _, stored := range r.Tables {
		table, innerDepth := r.readTable(stored, depths)
		r.Require(innerDepth < deepest && len(stored.Pairs)%2 == 0, "a table is malformed")
		r.tables = append(r.tables, table)
		depths = append(depths, innerDepth+1)
	}
}

// readTable makes one table. Given how deep each earlier table is, it also returns the depth of the deepest in this one.
func (r *Reader) readTable(stored Table, depths []int) (table *plain.Table, innerDepth int) {
	table = &plain.Table{}
	set := func(key, value any) {
		if ref, isTable := value.(uint64); isTable && ref-1 < uint64(len(depths)) {
			innerDepth = max(innerDepth, depths[ref-1])
		}
		table.Set(key, r.value(value))
	}

	for i, value := range stored.List {
		set(i+1, value)
	}
	for i := 1; i < len(stored.Pairs); i += 2 {
		key := r.value(stored.Pairs[i-1])
		switch key.(type) {
		case bool, float64, string, plain.Handle:
			set(key, stored.Pairs[i])
		default:
			r.Fail("a table has a key that cannot be one")
		}
	}
	return table, innerDepth
}

// value is the inverse of Writer.value.
func (r *Reader) value(value any) any {
	switch v := value.(type) {
	case bool, float64, string:
		return value
	case uint64:
		// A number that is too large must not wrap around to the Ref of a table that exists.
		return r.Table(Ref(min(v, uint64(len(r.tables)+1))))
	case []any:
		if compound := r.compound(v); compound != nil {
			return compound
		}
	}
	r.Fail(fmt.Sprintf("a table holds %.40v", fmt.Sprint(value)))
	return nil
}

// compound returns the vector or handle that is stored as a list, or nil if the list is neither.
func (r *Reader) compound(list []any) any {
	p := &parts{list: list}
	var value any
	switch part[string](p, 0) {
	case "vec3":
		value = geom.Vec3{X: part[float64](p, 1), Y: part[float64](p, 2), Z: part[float64](p, 3)}
	case "entity":
		value = r.Entity(ID(part[uint64](p, 1)))
	case "effect":
		value = def.EffectHandle{Target: r.Entity(ID(part[uint64](p, 1))), Serial: part[uint64](p, 2)}
	case "grant":
		value = def.GrantHandle{Owner: r.Entity(ID(part[uint64](p, 1))), Serial: part[uint64](p, 2)}
	case "item":
		value = def.ItemHandle{Item: part[string](p, 1), Serial: part[uint64](p, 2)}
	case "box":
		value = def.BoxHandle(part[uint64](p, 1))
	case "task":
		value = def.TaskHandle(part[uint64](p, 1) << serialShift)
	}
	if p.malformed {
		return nil
	}
	return value
}

// parts is the list that a compound value is stored as.
type parts struct {
	list []any
	// malformed is set once a part was missing, or of another type than was asked for.
	malformed bool
}

// part returns one of the parts, or else the zero value.
func part[T any](p *parts, i int) (value T) {
	ok := false
	if i < len(p.list) {
		value, ok = p.list[i].(T)
	}
	if !ok {
		p.malformed = true
	}
	return value
}
