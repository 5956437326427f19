package spec

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
)

// block is a describe, or a test.
type block struct {
	serial   int // the same in each run of the file
	name     string
	at       sandbox.Position
	world    *schema.Node // the options of its use_world, or nil
	body     lua.LValue   // lua.LNil for a describe, and for a pending test
	order    lua.LValue   // from randomize: a seed, true for any order, or false for the written one
	children []*block     // nil only for a test

	setup, teardown, beforeEach, afterEach []lua.LValue
}

// readBlock reads the tree of blocks that the spec library has collected.
func readBlock(t *lua.LTable) *block {
	list := func(name string) (items []lua.LValue) {
		if l, ok := t.RawGetString(name).(*lua.LTable); ok {
			for _, item := range value.Pairs(nil, l) {
				items = append(items, item)
			}
		}
		return items
	}
	b := &block{
		name: lua.LVAsString(t.RawGetString("name")),
		at: sandbox.Position{
			File: lua.LVAsString(t.RawGetString("file")),
			Line: int(lua.LVAsNumber(t.RawGetString("line"))),
		},
		body:       t.RawGetString("body"),
		order:      t.RawGetString("order"),
		setup:      list("setup"),
		teardown:   list("teardown"),
		beforeEach: list("before_each"),
		afterEach:  list("after_each"),
	}
	if options, ok := t.RawGetString("world").(*lua.LUserData); ok {
		b.world = options.Value.(*schema.Node)
	}
	if t.RawGetString("children") != lua.LNil {
		b.children = []*block{}
	}
	for _, child := range list("children") {
		b.children = append(b.children, readBlock(child.(*lua.LTable)))
	}
	return b
}

// fullName joins the names on a path, which leads from the root of a file down to one block.
func fullName(path []*block) string {
	var names []string
	for _, b := range path {
		if b.name != "" {
			names = append(names, b.name)
		}
	}
	return strings.Join(names, " ")
}

var tagPattern = regexp.MustCompile(`#([\pL\pN_-]+)`)

// Tags returns the words that follow a # in a test's full name.
func Tags(name string) (tags []string) {
	for _, match := range tagPattern.FindAllStringSubmatch(name, -1) {
		if !slices.Contains(tags, match[1]) {
			tags = append(tags, match[1])
		}
	}
	return tags
}

// shuffle reorders what each block holds. Nothing leaves its block, so the hooks around it stay the same.
func (b *block) shuffle(order *rand.Rand) {
	if b.order == lua.LNil || b.order == lua.LTrue {
		shuffle(order, b.children)
	}
	for _, child := range b.children {
		child.shuffle(order)
	}
}

// randomize reorders the blocks that ask for it. One that names no seed takes the run's, unless it is shuffled already.
func (b *block) randomize(seed uint64, shuffled bool) {
	own, hasSeed := b.order.(lua.LNumber)
	if hasSeed {
		shuffle(rand.New(rand.NewPCG(math.Float64bits(float64(own)), 0)), b.children)
	} else if b.order == lua.LTrue && !shuffled {
		shuffle(rand.New(rand.NewPCG(seed, uint64(b.serial))), b.children)
	}
	for _, child := range b.children {
		child.randomize(seed, shuffled)
	}
}

// number numbers a block and all that it holds, from last+1, and returns the last number given.
func (b *block) number(last int) int {
	last++
	b.serial = last
	for _, child := range b.children {
		last = child.number(last)
	}
	return last
}

// holdsWanted reports whether the block, at the end of a path, is or holds a wanted test.
func (b *block) holdsWanted(path []*block, wanted func(string) bool) bool {
	if b.children == nil {
		return wanted(fullName(path))
	}
	return slices.ContainsFunc(b.children, func(child *block) bool {
		return child.holdsWanted(append(slices.Clip(path), child), wanted)
	})
}
