package flow

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// Text is a string that a value may be.
type Text struct {
	Value string
	// At is where a function has it written. It is zero for one that loading left in a variable or a table.
	At        sandbox.Position
	Certainty Certainty
}

// Certainty is how sure it is that a string gets to where it was found.
type Certainty uint8

// The degrees of certainty, from the least.
const (
	// Possible is for what is under a computed key, or in a variable that other functions assign to.
	Possible Certainty = iota
	// Likely is for what came through a parameter, a table or one side of a branch.
	Likely
	// Certain is for a literal, and a local that holds nothing else.
	Certain
)

// Value is what is known of an argument, or of a part of one.
type Value struct {
	// Variable is how the code got it, as in "names.stun", if that is known.
	Variable string

	x     *explorer
	guess *guess
}

// Texts returns the strings that it may be.
func (v Value) Texts() []Text { return v.guess.orEmpty().texts }

// Entry is a key of a table, with its value.
type Entry struct {
	// Name is the key if that is a string, and otherwise Index is the key.
	Name  Text
	Index int
	Value Value
}

// Entries returns those of all the tables that it may be.
func (v Value) Entries() []Entry { return v.x.entries(v.guess) }

// literalPlace is one use of a constant.
type literalPlace struct {
	proto     *lua.FunctionProto
	pc, index int
}

// literal returns the guess for a constant that is a string, in a search. It is the same at each reading, so that a
// function that is passed it is read once.
func (f *frame) literal(index int) *guess {
	s, isString := f.proto.Constants[index].(lua.LString)
	if f.search == nil || !isString {
		return nil
	}
	place := literalPlace{proto: f.proto, pc: f.pc, index: index}
	if f.search.literals[place] == nil {
		f.search.literals[place] = &guess{texts: []Text{{Value: string(s), At: f.at(), Certainty: Certain}}}
	}
	return f.search.literals[place]
}

// withTexts returns the guess with none of its strings more certain than some degree.
func (g *guess) withTexts(most Certainty) *guess {
	if !slices.ContainsFunc(g.orEmpty().texts, func(t Text) bool { return t.Certainty > most }) {
		return g
	}
	lowered := *g
	lowered.texts = slices.Clone(g.texts)
	for i, t := range g.texts {
		lowered.texts[i].Certainty = min(t.Certainty, most)
	}
	return &lowered
}

// union returns the guess for a value that is one of two.
func union(a, b *guess) *guess {
	switch {
	case a == b:
		return a
	case a == nil, b != nil && a.isOfGame:
		// In ctx.payload.effect or "burn", only the second says anything.
		return b.withTexts(Likely)
	case b == nil, b.isOfGame:
		return a.withTexts(Likely)
	}
	either := &guess{
		tables:    joined(a.tables, b.tables),
		functions: joined(a.functions, b.functions),
		texts:     joined(a.texts, b.texts),
		drafts:    joined(a.drafts, b.drafts),
	}
	return either.withTexts(Likely)
}

// joined returns a list with those of another's items that it lacks, up to a length that bounds the work.
func joined[T comparable](list, more []T) []T {
	const longest = 200
	list = slices.Clip(list)
	for _, item := range more {
		if len(list) < longest && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
