// Package portable copies plain data into a form that any world can take, and that JSON keeps exactly.
//
// Most data is in that form already. A handle has no such form, since it means something else in another world. What JSON
// would change is written with a mark, "#":
//
//	vec3(1, 2, 3)               { ["#vec3"] = { 1, 2, 3 } }
//	text that is not UTF-8      { ["#text"] = its Go literal }
//	the key 7, outside a list   "#7"
//	the key true                "#true"
//	the key "#a", or not UTF-8  "#" and its Go literal
package portable

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

const (
	mark      = "#"
	vectorKey = mark + "vec3"
	textKey   = mark + "text"

	// A table that is held twice is copied twice, so a few small tables could otherwise fill any memory.
	mostValues = 250_000
	deepest    = 100
)

// Copier copies values to and from the portable form. Its limit on their size is for all of them together.
type Copier struct {
	// Values counts those that it has copied.
	Values int
}

// Path names a place in some data, for messages.
type Path struct {
	parent *Path
	key    any
	depth  int
}

// Root returns the path of the whole, which messages call by a name.
func Root(name string) *Path { return &Path{key: name} }

// In returns the path of a key within this one.
func (p *Path) In(key any) *Path { return &Path{parent: p, key: key, depth: p.depth + 1} }

// String writes the path as Lua would, as in data.items[2].stats.
func (p *Path) String() string {
	name, isText := p.key.(string)
	switch {
	case p.parent == nil:
		return name
	case isText && token.IsIdentifier(name):
		return p.parent.String() + "." + name
	case isText:
		return fmt.Sprintf("%s[%q]", p.parent, name)
	}
	return fmt.Sprintf("%s[%v]", p.parent, p.key)
}

// Fault returns a fault at the path. The problem goes on from its name, as "is missing" does.
func (p *Path) Fault(problem, hint string) error {
	return &def.Fault{Message: p.String() + " " + problem, Hint: hint}
}

// Add counts some values at a path, and returns a fault if they are too many or too deep.
func (c *Copier) Add(values int, at *Path) error {
	c.Values += values
	if at.depth > deepest {
		return at.Fault("is nested too deeply", "a table must not hold itself")
	}
	if c.Values > mostValues {
		return at.Fault(fmt.Sprintf("is past the limit of %d values", mostValues), "keep less data")
	}
	return nil
}

// HandleFault returns the fault of a handle in data that is to leave its world.
func HandleFault(h plain.Handle, at *Path) error {
	what := plain.TypeName(h) + " handle"
	if _, isEntity := h.(def.Entity); isEntity {
		what = "entity"
	}
	return at.Fault(fmt.Sprintf("holds a live %s, which means nothing in another world", what), "keep a name in its place")
}

// Export returns a copy of a value in the portable form.
func (c *Copier) Export(value any, at *Path) (any, error) {
	if err := c.Add(1, at); err != nil {
		return nil, err
	}
	switch v := value.(type) {
	case plain.Handle:
		return nil, HandleFault(v, at)
	case geom.Vec3:
		return plain.Of(vectorKey, plain.Of(1, v.X, 2, v.Y, 3, v.Z)), nil
	case string:
		if !utf8.ValidString(v) {
			return plain.Of(textKey, strconv.Quote(v)), nil
		}
	case *plain.Table:
		return c.exportTable(v, at)
	}
	return value, nil
}

func (c *Copier) exportTable(t *plain.Table, at *Path) (any, error) {
	isList := t.Len() == t.Size()
	var entries []entry
	for key, value := range t.All() {
		if h, isHandle := key.(plain.Handle); isHandle {
			return nil, HandleFault(h, at)
		}
		exported, err := c.Export(value, at.In(key))
		if err != nil {
			return nil, err
		}
		if !isList {
			key = exportKey(key)
		}
		entries = append(entries, entry{key: key, value: exported})
	}
	return tableOf(entries), nil
}

func exportKey(key any) string {
	name, isText := key.(string)
	switch {
	case !isText:
		return mark + fmt.Sprint(key)
	case strings.HasPrefix(name, mark) || !utf8.ValidString(name):
		return mark + strconv.Quote(name)
	}
	return name
}

// Import is the inverse of Export. It also takes a vector or a key as it is, so that data can be written by hand.
func (c *Copier) Import(value any, at *Path) (any, error) {
	if err := c.Add(1, at); err != nil {
		return nil, err
	}
	switch v := value.(type) {
	case plain.Handle:
		return nil, HandleFault(v, at)
	case *plain.Table:
		if v.Size() == 1 && v.Field(vectorKey) != nil {
			return importVector(v.Field(vectorKey), at)
		}
		if v.Size() == 1 && v.Field(textKey) != nil {
			return importText(v.Field(textKey), at)
		}
		return c.importTable(v, at)
	}
	return value, nil
}

const unchanged = "give the data as it was exported"

func importVector(value any, at *Path) (any, error) {
	axes, _ := value.(*plain.Table)
	x, hasX := axes.Get(1).(float64)
	y, hasY := axes.Get(2).(float64)
	z, hasZ := axes.Get(3).(float64)
	if !hasX || !hasY || !hasZ || axes.Size() != 3 {
		return nil, at.In(vectorKey).Fault("must be a list of three numbers", unchanged)
	}
	return geom.Vec3{X: x, Y: y, Z: z}, nil
}

func importText(value any, at *Path) (any, error) {
	literal, _ := value.(string)
	text, err := strconv.Unquote(literal)
	if err != nil {
		return nil, at.In(textKey).Fault("must be a text in quotes", unchanged)
	}
	return text, nil
}

func (c *Copier) importTable(t *plain.Table, at *Path) (any, error) {
	var entries []entry
	for written, value := range t.All() {
		key, err := importKey(written, at)
		if err != nil {
			return nil, err
		}
		imported, err := c.Import(value, at.In(written))
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry{key: key, value: imported})
	}
	table := tableOf(entries)
	if table.Size() != t.Size() {
		return nil, at.Fault("has one key in two forms", unchanged)
	}
	return table, nil
}

// importKey returns the key that one of the table at a path stands for.
func importKey(written any, at *Path) (any, error) {
	if h, isHandle := written.(plain.Handle); isHandle {
		return nil, HandleFault(h, at)
	}
	name, _ := written.(string)
	literal, isMarked := strings.CutPrefix(name, mark)
	if !isMarked {
		return written, nil
	}
	if literal == "true" || literal == "false" {
		return literal == "true", nil
	}
	if number, err := strconv.ParseFloat(literal, 64); err == nil && geom.IsFinite(number) {
		return number, nil
	}
	if text, err := strconv.Unquote(literal); err == nil {
		return text, nil
	}
	return nil, at.In(written).Fault("is a key that no export has", unchanged)
}

type entry struct{ key, value any }

// tableOf returns a table of some entries. It sorts them first, since a large table fills far faster in about its own order.
func tableOf(entries []entry) *plain.Table {
	slices.SortStableFunc(entries, func(a, b entry) int {
		textA, _ := a.key.(string)
		textB, _ := b.key.(string)
		numberA, _ := a.key.(float64)
		numberB, _ := b.key.(float64)
		return cmp.Or(strings.Compare(textA, textB), cmp.Compare(numberA, numberB))
	})
	t := &plain.Table{}
	for _, e := range entries {
		t.Set(e.key, e.value)
	}
	return t
}
