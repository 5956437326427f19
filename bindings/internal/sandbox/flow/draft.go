package flow

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
)

// draft is a table that the code being read would make. Only a search follows those.
type draft struct {
	at sandbox.Position
	// lines are those of the keys in its constructor.
	lines  map[lua.LValue]int
	keys   []lua.LValue
	values map[lua.LValue]*guess
	// length counts the list items of its constructor.
	length int
}

func (f *frame) newDraft() slot {
	d := &draft{at: f.at(), values: map[lua.LValue]*guess{}}
	if site := rewrite.InfoOf(f.proto).Sites[f.pc]; site != nil && site.Table != nil {
		d.lines = site.Table.Fields
	}
	return slot{guess: &guess{drafts: []*draft{d}}}
}

func (d *draft) set(key lua.LValue, content *guess) {
	if _, has := d.values[key]; !has {
		d.keys = append(d.keys, key)
	}
	d.values[key] = content
}

// lineOf returns the place of a key, or else that of the table.
func (d *draft) lineOf(key lua.LValue) sandbox.Position {
	return sandbox.Position{File: d.at.File, Line: cmp.Or(d.lines[key], d.at.Line)}
}

// searchStore follows an assignment to a field.
func (f *frame) searchStore(object, key, content slot) {
	if keyOf(key) == nil {
		return
	}
	for _, fn := range content.guess.orEmpty().functions {
		if !f.search.callbacks[fn.proto] {
			f.search.methods[key.constant.String()] = true
		}
	}

	holder := object.guess.orEmpty()
	// A ctx keeps whatever a script assigns to it, such as an object with methods.
	if holder.isOfGame && len(content.guess.orEmpty().drafts)+len(content.guess.orEmpty().tables) > 0 {
		holder.remember(key.constant, nil)
	}
	for _, d := range holder.drafts {
		d.set(key.constant, content.guess)
	}
}

// storeList follows the instruction that stores the list items of a constructor.
func (f *frame) storeList(i peek.Instruction) {
	last := i.A() + i.B()
	if i.B() == 0 {
		last = f.open
	}
	for _, d := range f.get(i.A()).guess.orEmpty().drafts {
		for register := i.A() + 1; register <= last; register++ {
			d.length++
			d.set(lua.LNumber(d.length), f.get(register).guess)
		}
	}
}

// searchField returns what an object may hold at a key, or at any key for nil.
func (x *explorer) searchField(object *guess, key lua.LValue) *guess {
	if object.isOfGame {
		if _, isAssigned := object.fields[key]; isAssigned {
			return nil
		}
		return object
	}
	found := x.storedField(object, key)
	for _, d := range object.drafts {
		keys := d.keys
		if key != nil {
			keys = []lua.LValue{key}
		}
		x.steps += len(keys)
		for _, k := range keys {
			found = union(found, d.values[k])
		}
	}
	return found
}

// entries returns those of all the tables that a value may be, as far as their keys are strings or numbers.
func (x *explorer) entries(object *guess) (entries []Entry) {
	add := func(key lua.LValue, at sandbox.Position, certainty Certainty, content *guess) {
		value := Value{x: x, guess: content}
		switch key := key.(type) {
		case lua.LString:
			entries = append(entries, Entry{Name: Text{Value: string(key), At: at, Certainty: certainty}, Value: value})
		case lua.LNumber:
			entries = append(entries, Entry{Index: int(key), Value: value})
		}
	}
	for _, table := range object.orEmpty().tables {
		for k, v := sandbox.RawNext(table, lua.LNil); k != lua.LNil; k, v = sandbox.RawNext(table, k) {
			add(k, sandbox.Position{}, Likely, x.guessOf(v))
		}
	}
	for _, d := range object.orEmpty().drafts {
		for _, key := range d.keys {
			add(key, d.lineOf(key), Certain, d.values[key])
		}
	}
	x.steps += len(entries)
	return entries
}

// setLoopVariables gives the variables of a loop over pairs or ipairs the keys and the values of its table.
func (f *frame) setLoopVariables(loop peek.Instruction) {
	iterator := f.get(loop.A()).name
	table := f.get(loop.A() + 1)
	if iterator != "pairs" && iterator != "ipairs" || table.guess.orEmpty().isOfGame {
		return
	}
	var keys, values *guess
	for _, entry := range f.entries(table.guess) {
		isNamed := entry.Name.Value != ""
		if isNamed && iterator == "ipairs" {
			continue
		}
		if isNamed {
			keys = union(keys, &guess{texts: []Text{entry.Name}})
		}
		values = union(values, entry.Value.guess)
	}
	f.set(loop.A()+3, slot{guess: keys})
	f.set(loop.A()+4, slot{guess: values})
}
