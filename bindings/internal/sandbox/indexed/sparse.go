package indexed

import (
	"math/bits"
	"slices"

	"github.com/tidwall/btree"
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// sparse lists a table's indexes that lie beyond its array. A table without any has none.
type sparse struct {
	order btree.Set[int32]
	// reviewAt is how many there must be before they are next considered for the array.
	reviewAt int
	// wasList is set if they were taken out of the array. The table's length is then its last index, as it was there,
	// until one is set that leaves a gap after that.
	wasList bool
}

// sparseKey is where a table's Dict has its *sparse. It is not among the table's Keys, so no script meets it.
var sparseKey lua.LValue = &lua.LUserData{}

// SparseKey returns the key under which a table keeps its sparse indexes. A copy of the table must have the same.
func SparseKey() lua.LValue { return sparseKey }

// String lets a sparse be a value of a table.
func (*sparse) String() string { return "sparse indexes" }

// Type lets a sparse be a value of a table.
func (*sparse) Type() lua.LValueType { return lua.LTUserData }

func sparseIn(t *peek.Table) *sparse {
	if len(t.Dict) == 0 {
		return nil
	}
	s, _ := t.Dict[sparseKey].(*sparse)
	return s
}

// Entries returns how many entries of a table's Dict are this package's. It is 0 if all indexes are in the array.
func Entries(t *peek.Table) int {
	s := sparseIn(t)
	if s == nil {
		return 0
	}
	return s.order.Len() + 1
}

// AppendEntries appends the key and the value of each of those entries, in order.
func AppendEntries(list []lua.LValue, t *peek.Table) []lua.LValue {
	s := sparseIn(t)
	if s == nil {
		return list
	}
	list = append(list, sparseKey, s)
	s.order.Scan(func(index int32) bool {
		key := lua.LValue(lua.LNumber(index))
		list = append(list, key, t.Dict[key])
		return true
	})
	return list
}

func makeSparse(t *peek.Table) *sparse {
	s := sparseIn(t)
	if s != nil {
		return s
	}
	if t.Dict == nil {
		t.Dict = map[lua.LValue]lua.LValue{}
	}
	s = &sparse{}
	t.Dict[sparseKey] = s
	return s
}

func setSparse(t *peek.Table, index int, value lua.LValue) {
	s := makeSparse(t)
	before := len(t.Dict)
	t.Dict[lua.LNumber(index)] = value
	if len(t.Dict) == before {
		return
	}
	if s.wasList {
		last, _ := s.order.Max()
		s.wasList = index <= int(last)+1
	}
	s.order.Insert(int32(index))
	if s.order.Len() >= s.reviewAt {
		s.review(t)
	}
}

func removeSparse(t *peek.Table, index int) {
	s := sparseIn(t)
	if s == nil {
		return
	}
	delete(t.Dict, lua.LNumber(index))
	s.order.Delete(int32(index))
	if s.order.Len() == 0 {
		delete(t.Dict, sparseKey)
	}
}

// absorb follows an append: the sparse indexes that now continue the array join it.
func absorb(t *peek.Table) {
	if sparseIn(t) == nil {
		return
	}
	// The appended index itself was sparse if a constructor had filled the array up to it.
	removeSparse(t, len(t.Array))
	last := len(t.Array)
	for last+1 < lua.MaxArrayIndex && !isNil(Get(t, last+1)) {
		last++
	}
	Extend(t, last)
}

// Extend gives the array at least a size, with the values of the sparse indexes up to there.
func Extend(t *peek.Table, size int) {
	t.Array = slices.Grow(t.Array, max(size-len(t.Array), 0))
	for index := len(t.Array) + 1; index <= size; index++ {
		value := Get(t, index)
		if !isNil(value) {
			removeSparse(t, index)
		}
		t.Array = append(t.Array, value)
	}
}

// review moves sparse indexes to the array if, up to some power of two, they fill over half of the slots that it
// would gain, or they end on that power and over half of all slots would be in use. Lua 5.1 has a like rule, so a
// table that starts at 2, or has a few gaps, is a list in both.
func (s *sparse) review(t *peek.Table) {
	// Counting a long array's values could cost far more than the indexes under review.
	const longestCounted = 256
	used := 0
	if len(t.Array) <= longestCounted {
		used = countUsed(t.Array, longestCounted)
	}
	count, last := 0, 0
	s.order.Scan(func(index int32) bool {
		count++
		size := 1 << bits.Len32(uint32(index-1))
		if 2*count > size-len(t.Array) || int(index) == size && 2*(used+count) > size {
			last = int(index)
		}
		return true
	})
	Extend(t, last)
	// Doubling the wait keeps the cost of these walks constant for each index.
	s.reviewAt = max(s.order.Len()+1, 2*s.order.Len()-1)
}

// countUsed counts the slots that are no holes, and stops once it has found enough.
func countUsed(array []lua.LValue, enough int) (used int) {
	for i := 0; i < len(array) && used < enough; i++ {
		if !isNil(array[i]) {
			used++
		}
	}
	return used
}

// isMostlyHoles reports whether under a quarter of a long array is in use, as when IDs only grow and the old ones go.
// It looks only when the length is a power of two. The array's capacity would be as good, but that depends on Go's version.
func isMostlyHoles(array []lua.LValue) bool {
	const shortest = 64
	size := len(array)
	if size < shortest || size&(size-1) != 0 {
		return false
	}
	// A few samples spare a full list the count, which a stack could otherwise pay at every push.
	const samples = 8
	filled := 0
	for i := range samples {
		if !isNil(array[i*size/samples]) {
			filled++
		}
	}
	return filled <= samples/2 && countUsed(array, size/4) < size/4
}

// thin makes the indexes after the array's first hole sparse.
func thin(t *peek.Table) {
	array := t.Array
	hole := slices.IndexFunc(array, isNil)
	t.Array = slices.Clone(array[:hole])

	s := makeSparse(t)
	s.wasList = s.order.Len() == 0
	for i := hole; i < len(array); i++ {
		if !isNil(array[i]) {
			t.Dict[lua.LNumber(i+1)] = array[i]
			s.order.Insert(int32(i + 1))
		}
	}
}
