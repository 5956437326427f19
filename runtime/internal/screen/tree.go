package screen

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// The limits on a tree, which docs/screens.md states.
const (
	maxDepth = 32
	// maxParts counts nodes, cells, options and stacks.
	maxParts     = 5000
	maxTextBytes = 256 << 10
)

// checker checks one tree, and makes a tidy copy of its nodes. It stops at the first fault.
type checker struct {
	tags *names.Tags
	host Host

	// path has the index of each child on the way to the node that is being checked.
	path             []int
	parts, textBytes int
	// keys has the path of each key so far.
	keys map[string][]int
	// hasNamedKey is set once the fault says which node it is in.
	hasNamedKey bool
}

// work returns what the parts so far count as.
func (c *checker) work() int64 { return work.TreePart * int64(min(c.parts, maxParts)) }

// tree checks a root, for which nil is an empty column.
func (c *checker) tree(root *plain.Table) (*plain.Table, error) {
	if root == nil {
		return plain.Of("type", "column"), nil
	}
	tidy, fault := c.node(root)
	if fault != nil {
		return nil, fault
	}
	return tidy, nil
}

// pathText writes a path as Lua would, as in "tree[2][1]".
func pathText(path []int) string {
	var b strings.Builder
	b.WriteString("tree")
	for _, i := range path {
		fmt.Fprintf(&b, "[%d]", i)
	}
	return b.String()
}

// fault returns a fault about the current node. The problem follows its path.
func (c *checker) fault(problem, hint string) *def.Fault {
	return &def.Fault{Message: pathText(c.path) + problem, Hint: hint}
}

// wrong returns the fault of a value within the current node.
func (c *checker) wrong(field, expected string, value any) *def.Fault {
	f := c.fault(fmt.Sprintf(".%s must be %s, but it is %s", field, expected, describe(value)), "")
	f.Code = def.WrongValue
	return f
}

func describe(value any) string {
	switch v := value.(type) {
	case nil:
		return "nil"
	case string:
		return fmt.Sprintf("%.40q", v)
	case bool, float64:
		return fmt.Sprint(v)
	case plain.Handle:
		return "a handle (" + plain.TypeName(v) + ")"
	}
	return "a " + plain.TypeName(value)
}

// unknown returns the fault of a word that is none of some.
func (c *checker) unknown(problem, word string, known []string) *def.Fault {
	slices.Sort(known)
	f := c.fault(problem, "use one of "+strings.Join(known, ", "))
	f.Word = word
	if meant := def.Suggest(word, known); meant != "" {
		f.Hint = fmt.Sprintf("did you mean %q?", meant)
	}
	return f
}

// count adds to the size of the tree.
func (c *checker) count(parts, textBytes int) *def.Fault {
	c.parts += parts
	c.textBytes += textBytes
	const hint = "show a page of it at a time"
	if c.parts > maxParts {
		return &def.Fault{Message: fmt.Sprintf("the tree is too large: it has over %d nodes, cells, options and stacks", maxParts), Hint: hint}
	}
	if c.textBytes > maxTextBytes {
		return &def.Fault{Message: fmt.Sprintf("the tree is too large: it has over %d KB of text", maxTextBytes>>10), Hint: hint}
	}
	return nil
}

// node checks a node and all that is inside it. Its fault names the nearest key, which is easier to find in a script than a path.
func (c *checker) node(given *plain.Table) (*plain.Table, *def.Fault) {
	tidy, fault := c.tidy(given)
	if key := KeyText(given.Field("key")); fault != nil && key != "" && !c.hasNamedKey {
		c.hasNamedKey = true
		fault.Message += fmt.Sprintf(" (in the node %.40q)", key)
	}
	return tidy, fault
}

// tidy does the work of node.
func (c *checker) tidy(given *plain.Table) (*plain.Table, *def.Fault) {
	if len(c.path) >= maxDepth {
		return nil, &def.Fault{Message: fmt.Sprintf("the tree is nested more than %d deep", maxDepth), Hint: "use fewer rows and columns"}
	}
	if fault := c.count(1, 0); fault != nil {
		return nil, fault
	}
	typeName, _ := given.Field("type").(string)
	t := nodeTypes[typeName]
	if t == nil {
		return nil, c.unknownType(given)
	}

	tidy := &plain.Table{}
	for key, value := range given.All() {
		var fault *def.Fault
		if name, isField := key.(string); isField {
			fault = c.field(t, name, value, tidy)
		} else {
			fault = c.child(t, key, value, tidy)
		}
		if fault != nil {
			return nil, fault
		}
	}
	if value, _ := tidy.Field("value").(float64); t.defaults["max"] > 0 && tidy.Field("max") == nil && value > t.defaults["max"] {
		return nil, c.fault(fmt.Sprintf(" has a value of %v, and no max", value), "give it one, since the default is 1")
	}
	for name, value := range t.defaults {
		if tidy.Field(name) == nil {
			tidy.Set(name, value)
		}
	}
	return tidy, c.whole(t, tidy)
}

func (c *checker) unknownType(node *plain.Table) *def.Fault {
	given := node.Field("type")
	if given == nil {
		return c.fault(" has no type", `give it one, as in type = "column"; a list of nodes needs a row or a column around it`)
	}
	return c.unknown(" has the unknown type "+describe(given), fmt.Sprint(given), slices.Collect(maps.Keys(nodeTypes)))
}

// field checks one field of a node, and copies it. False stands for one that is left out, unless it could be the value.
func (c *checker) field(t *nodeType, name string, value any, tidy *plain.Table) *def.Fault {
	check := t.fields[name]
	if check == nil {
		check = commonFields[name]
	}
	if check == nil && name == "children" {
		return c.fault(` has a field "children"`, `list them in the node itself, as in { type = "row", first, second }`)
	}
	if check == nil {
		known := slices.AppendSeq(slices.Collect(maps.Keys(commonFields)), maps.Keys(t.fields))
		return c.unknown(fmt.Sprintf(", of the type %s, has no field %.40q", t.name, name), name, known)
	}
	isSwitch := name == "enabled" || name == "value" && t.name == "toggle"
	if value == false && !isSwitch {
		return nil
	}
	tidy.Set(name, value)
	return check(c, name, value)
}

// child checks one list entry of a node, and copies it. The entries close up where one is false or nil.
func (c *checker) child(t *nodeType, key, value any, tidy *plain.Table) *def.Fault {
	if value == false {
		return nil
	}
	if !t.hasChildren {
		return c.fault(", of the type "+t.name+", cannot have children", "put them beside it in a row or a column, and name its fields")
	}
	index, _ := key.(float64)
	if index < 1 || index != math.Floor(index) {
		return c.fault(" has "+describe(key)+" as a key", "list its children one after another")
	}

	c.path = append(c.path, int(index))
	defer func() { c.path = c.path[:len(c.path)-1] }()
	given, isTable := value.(*plain.Table)
	if !isTable {
		return c.fault(" must be a node or false, but it is "+describe(value), `write a text as { type = "text", text = … }`)
	}
	child, fault := c.node(given)
	if fault == nil {
		tidy.Set(tidy.Len()+1, child)
	}
	return fault
}

// whole checks what no single field of a node can tell.
func (c *checker) whole(t *nodeType, node *plain.Table) *def.Fault {
	if t.needs != "" && node.Field(t.needs) == nil {
		return c.fault(", of the type "+t.name+", lacks its field "+strconv.Quote(t.needs), "add it")
	}
	if node.Field("event") != nil && node.Field("key") == nil {
		return c.fault(" has an event, but no key by which to click it", `add one, as in key = "buy"`)
	}
	if t.name != "slider" {
		return nil
	}
	if least, most := sliderRange(node); least > most {
		return c.fault(fmt.Sprintf(" has a min of %v, which is above its max of %v", least, most), "raise the max")
	}
	return nil
}
