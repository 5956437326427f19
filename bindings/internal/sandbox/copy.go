package sandbox

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/clone"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/indexed"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/pattern"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// AddCopyRules says how a State is copied, with its tasks in mid-wait. Compiled code and the functions of [Func] are shared.
// It is a mistake to call it where [Verify] fails.
func AddCopyRules(r *clone.Rules) {
	peek.AddCopyRules(r)
	clone.Share[lua.FunctionProto](r)
	clone.Share[Chunk](r)
	clone.Share[pattern.Pattern](r)
	clone.ShareIf(r, isShared)
	clone.Receiver[matchIterator](r)
	clone.Receiver[xpcall](r)
	clone.After(r, (*thread).takeOver)

	clone.AsList(r, peek.TableMaps, listFields, restoreFields)
	clone.AsList(r, []string{"numbers"}, listSerials, restoreSerials)
}

// Constants returns the values that all States have in common, for [clone.Rules.Constant].
func Constants() []any {
	constants := []any{proxyMetatable, indexed.SparseKey()}
	for _, l := range standardLibraries {
		constants = append(constants, &l.model().Keys)
	}
	for _, entry := range ioLibrary {
		if isStream(entry.value) {
			constants = append(constants, entry.value)
		}
	}
	return constants
}

// listFields lists what is in a table's maps: the value of each of its Keys, which is a Go nil for one that was removed, and then
// the keys and values that package indexed keeps there. The order is the same for as long as the table is, so a capture
// can tell that it has not changed.
func listFields(table *lua.LTable, list []lua.LValue) ([]lua.LValue, error) {
	storage := peek.Storage(table)
	if storage.K2i != nil {
		for _, key := range storage.Keys {
			if name, ok := key.(lua.LString); ok {
				list = append(list, storage.Strdict[string(name)])
			} else {
				list = append(list, storage.Dict[key])
			}
		}
	}
	return indexed.AppendEntries(list, storage), nil
}

// restoreFields is the inverse of listFields. Removed keys keep their places, which decide the order if they return.
func restoreFields(table *lua.LTable, list []lua.LValue) {
	storage := peek.Storage(table)
	if len(storage.Keys) == 0 {
		storage.Keys = nil // or gopher-lua would not make K2i
	} else if proxyIn(table) == nil {
		storage.K2i = placesOf(storage.Keys)
		storage.Strdict = make(map[string]lua.LValue, countStrings(storage.Keys))
		for i, key := range storage.Keys {
			if list[i] != nil {
				putInMaps(storage, key, list[i])
			}
		}
		list = list[len(storage.Keys):]
	}

	for entry := range slices.Chunk(list, 2) {
		putInMaps(storage, entry[0], entry[1])
	}
}

// placesOf returns the K2i of a table with some Keys. Most keys of a State are those of its libraries, which keep the list of
// their model until one is added, and copying a map is quicker than filling one.
func placesOf(keys []lua.LValue) map[lua.LValue]int {
	for _, l := range standardLibraries {
		if model := l.model(); len(keys) == len(model.Keys) && &keys[0] == &model.Keys[0] {
			return maps.Clone(model.K2i)
		}
	}
	places := make(map[lua.LValue]int, len(keys))
	for i, key := range keys {
		places[key] = i
	}
	return places
}

func countStrings(values []lua.LValue) (count int) {
	for _, v := range values {
		if _, ok := v.(lua.LString); ok {
			count++
		}
	}
	return count
}

func putInMaps(storage *peek.Table, key, value lua.LValue) {
	if name, ok := key.(lua.LString); ok {
		storage.Strdict[string(name)] = value
		return
	}
	if storage.Dict == nil {
		storage.Dict = map[lua.LValue]lua.LValue{}
	}
	storage.Dict[key] = value
}

// shown is an object with the number that tostring has given it.
type shown struct {
	object lua.LValue
	number int
}

func listSerials(s *serials, list []shown) ([]shown, error) {
	for _, entry := range s.numbers {
		if object := entry.object(); object != nil {
			list = append(list, shown{object: object, number: entry.number})
		}
	}
	return list, nil
}

func restoreSerials(s *serials, list []shown) {
	if len(list) > 0 {
		s.numbers = make(map[any]serial, len(list))
	}
	for _, entry := range list {
		key, object := holdWeakly(entry.object)
		s.numbers[key] = serial{number: entry.number, object: object}
	}
}
