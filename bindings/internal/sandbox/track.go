package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/indexed"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
)

// Recorded tables are kept alive, so a loop must not record without end.
const (
	maxTablesPerConstructor = 10_000
	maxTrackedTables        = 200_000
)

// tracker finds constructors by watching each instruction, so they cost
// nothing extra while it is off.
type tracker struct {
	on      bool
	pending origin // the constructor that is making its table right now
	origins map[*lua.LTable]origin
	counts  map[origin]int
}

// origin is the instruction that made a table.
type origin struct {
	proto *lua.FunctionProto
	pc    int
}

// RepeatedKey is a constant key that one constructor sets twice.
type RepeatedKey struct {
	Key           string
	First, Second Position
}

// Track turns the recording of table constructors' lines on or off. Records
// outlast it. Scripts run slower while it is on, but use the same budget.
func (s *State) Track(on bool) {
	s.tracker.on = on
	s.tracker.pending = origin{}
	if s.tracker.origins == nil {
		s.tracker.origins = map[*lua.LTable]origin{}
		s.tracker.counts = map[origin]int{}
	}
	if s.current != nil && s.meter.halted == nil {
		s.fill()
	}
}

// ForgetTracked drops what [State.Track] has recorded, and so lets go of those tables.
func (s *State) ForgetTracked() { s.tracker = tracker{} }

// observe runs before each instruction. A new table exists only after its instruction, so it is recorded at the next.
func (k *tracker) observe(t *thread) {
	f := peek.Top(t.L)
	if made := k.pending; made.proto != nil {
		k.pending = origin{}
		if made == (origin{proto: f.Fn.Proto, pc: f.Index() - 1}) {
			register := peek.Instruction(made.proto.Code[made.pc]).A()
			k.record(t.L.Get(register+1).(*lua.LTable), made)
		}
	}
	if f.Instruction().Op() == lua.OP_NEWTABLE {
		k.pending = origin{proto: f.Fn.Proto, pc: f.Index()}
	}
}

func (k *tracker) record(table *lua.LTable, made origin) {
	if k.counts[made] < maxTablesPerConstructor && len(k.origins) < maxTrackedTables {
		k.counts[made]++
		k.origins[table] = made
	}
}

// constructorOf returns a nil site for a table that was not recorded.
func (s *State) constructorOf(t *lua.LTable) (file string, site *rewrite.Site) {
	made, ok := s.tracker.origins[t]
	if !ok {
		return "", nil
	}
	proto := s.latest(made.proto)
	return proto.SourceName, rewrite.InfoOf(proto).Sites[made.pc]
}

// TablePosition returns the line of the brace that opened t's constructor.
func (s *State) TablePosition(t *lua.LTable) (Position, bool) {
	file, site := s.constructorOf(t)
	if site == nil {
		return Position{}, false
	}
	return Position{File: file, Line: site.Line}, true
}

// FieldPosition returns the line of a constant key or a list item in t's
// constructor.
func (s *State) FieldPosition(t *lua.LTable, key lua.LValue) (Position, bool) {
	file, site := s.constructorOf(t)
	if site == nil {
		return Position{}, false
	}
	if index, ok := indexed.Of(key); ok && index <= len(site.Table.Items) {
		return Position{File: file, Line: site.Table.Items[index-1]}, true
	}
	if line, ok := site.Table.Fields[key]; ok {
		return Position{File: file, Line: line}, true
	}
	return Position{}, false
}

// RepeatedKeys lists the constant keys that t's constructor sets again.
func (s *State) RepeatedKeys(t *lua.LTable) []RepeatedKey {
	file, site := s.constructorOf(t)
	if site == nil {
		return nil
	}
	var keys []RepeatedKey
	for _, repeat := range site.Table.Repeats {
		key, _ := asString(repeat.Key)
		keys = append(keys, RepeatedKey{
			Key:    key,
			First:  Position{File: file, Line: repeat.First},
			Second: Position{File: file, Line: repeat.Second},
		})
	}
	return keys
}
