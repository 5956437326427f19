package screen

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// nodeType says what the nodes of one type may hold, and what a click on one may bring.
type nodeType struct {
	name        string
	hasChildren bool
	// fields are those beside commonFields, and needs is one that cannot be left out.
	fields map[string]fieldCheck
	needs  string
	// defaults are filled in, so that no reader of a tree has to know them.
	defaults map[string]float64
	// allows reports whether a click may have a value. If it is nil, a click has none.
	allows func(node *plain.Table, value any) bool
}

// fieldCheck returns the fault in the value of a field, or nil.
type fieldCheck func(c *checker, name string, value any) *def.Fault

type fields = map[string]fieldCheck

var commonFields = fields{
	"type":    (*checker).text,
	"key":     (*checker).key,
	"color":   (*checker).color,
	"tooltip": (*checker).text,
	"enabled": (*checker).boolean,
	"event":   (*checker).event,
	"payload": (*checker).payload,
	"title":   (*checker).title,
}

var nodeTypes = byName(
	&nodeType{name: "row", hasChildren: true},
	&nodeType{name: "column", hasChildren: true},
	&nodeType{name: "scroll", hasChildren: true},
	&nodeType{name: "grid", hasChildren: true, fields: fields{"columns": wholeUpTo(maxGridColumns)}},
	&nodeType{name: "text", fields: fields{"text": (*checker).text, "style": (*checker).style, "icon": (*checker).icon}},
	&nodeType{name: "image", fields: fields{"image": (*checker).image, "size": wholeUpTo(maxImageSize)}, needs: "image"},
	&nodeType{
		name:     "bar",
		fields:   fields{"text": (*checker).text, "value": (*checker).number, "max": (*checker).number},
		defaults: map[string]float64{"value": 0, "max": 1},
	},
	&nodeType{name: "table", fields: fields{"columns": (*checker).texts, "rows": (*checker).rows}},
	&nodeType{name: "button", fields: fields{"text": (*checker).text, "icon": (*checker).icon, "hotkey": (*checker).hotkey}},
	&nodeType{name: "toggle", fields: fields{"text": (*checker).text, "value": (*checker).boolean}, allows: toggleAllows},
	&nodeType{
		name: "slider",
		fields: fields{
			"text": (*checker).text, "value": (*checker).number,
			"min": (*checker).number, "max": (*checker).number, "step": (*checker).positive,
		},
		defaults: map[string]float64{"min": 0, "max": 1},
		allows:   sliderAllows,
	},
	&nodeType{
		name:   "select",
		fields: fields{"text": (*checker).text, "value": (*checker).text, "options": (*checker).options},
		needs:  "options",
		allows: selectAllows,
	},
	&nodeType{
		name: "input",
		fields: fields{
			"text": (*checker).text, "value": (*checker).text,
			"max_length": wholeUpTo(maxInputLength), "hotkey": (*checker).hotkey,
		},
		defaults: map[string]float64{"max_length": 200},
		allows:   inputAllows,
	},
	&nodeType{name: "items", fields: fields{"of": (*checker).holder}, allows: itemsAllow},
)

func byName(list ...*nodeType) map[string]*nodeType {
	types := map[string]*nodeType{}
	for _, t := range list {
		types[t.name] = t
	}
	return types
}

const (
	// A key and the longest line must fit in one message of a client.
	maxKeyBytes    = 200
	maxInputLength = 1000

	maxGridColumns = 100
	maxImageSize   = 4096
)

func (c *checker) text(name string, value any) *def.Fault {
	switch v := value.(type) {
	case string:
		return c.count(0, len(v))
	case float64:
		return nil
	}
	return c.wrong(name, "a string or a number", value)
}

func (c *checker) boolean(name string, value any) *def.Fault {
	if _, ok := value.(bool); !ok {
		return c.wrong(name, "true or false", value)
	}
	return nil
}

func (c *checker) number(name string, value any) *def.Fault {
	if _, ok := value.(float64); !ok {
		return c.wrong(name, "a number", value)
	}
	return nil
}

func (c *checker) positive(name string, value any) *def.Fault {
	if n, _ := value.(float64); n <= 0 {
		return c.wrong(name, "a number above zero", value)
	}
	return nil
}

func wholeUpTo(most float64) fieldCheck {
	return func(c *checker, name string, value any) *def.Fault {
		if n, _ := value.(float64); n < 1 || n > most || n != math.Floor(n) {
			return c.wrong(name, fmt.Sprint("a whole number from 1 to ", most), value)
		}
		return nil
	}
}

// KeyText returns a key as clients have it, or "" for what is neither a string nor a number.
func KeyText(key any) string {
	if n, isNumber := key.(float64); isNumber {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	text, _ := key.(string)
	return text
}

func (c *checker) key(name string, value any) *def.Fault {
	key := KeyText(value)
	if key == "" || len(key) > maxKeyBytes || !isLine(key) {
		return c.wrong(name, fmt.Sprintf("a number, or a line of 1 to %d bytes", maxKeyBytes), value)
	}
	if first, taken := c.keys[key]; taken {
		return c.fault(fmt.Sprintf(" has the key %q, as %s does", key, pathText(first)), "give each node a key of its own")
	}
	if c.keys == nil {
		c.keys = map[string][]int{}
	}
	c.keys[key] = slices.Clone(c.path)
	return c.count(0, len(key))
}

// cssColor matches the forms of a CSS colour that can name nothing else, such as an address.
var cssColor = regexp.MustCompile(`^(?i:[a-z]+|#[0-9a-f]{3,8}|(rgba?|hsla?|hwb|(ok)?l(ab|ch))\([0-9a-z.,%/ +-]+\))$`)

func (c *checker) color(name string, value any) *def.Fault {
	if text, _ := value.(string); !cssColor.MatchString(text) {
		return c.wrong(name, `a CSS colour, such as "gold" or "#e6bb4a"`, value)
	}
	return c.text(name, value)
}

func (c *checker) title(name string, value any) *def.Fault {
	if len(c.path) > 0 {
		return c.fault(" has a title, which only the root may have", `for a heading, add { type = "text", style = "title", text = … }`)
	}
	return c.text(name, value)
}

func (c *checker) style(name string, value any) *def.Fault {
	if value != "title" && value != "muted" {
		return c.wrong(name, `"title" or "muted"`, value)
	}
	return nil
}

func (c *checker) image(name string, value any) *def.Fault {
	if text, _ := value.(string); !strings.HasPrefix(text, "asset:") {
		fault := c.wrong(name, "an asset", value)
		fault.Hint = `put the file in the feature's folder, and give what data.asset("picture.png") returns`
		return fault
	}
	return c.text(name, value)
}

var imageFile = regexp.MustCompile(`(?i)\.(png|jpe?g|webp)$`)

func (c *checker) icon(name string, value any) *def.Fault {
	if t, isTable := value.(*plain.Table); isTable {
		return c.pair(name, t, "text", "color", (*checker).color)
	}
	if text, _ := value.(string); imageFile.MatchString(text) {
		return c.image(name, value)
	}
	return c.text(name, value)
}

// namedKeys are the keys of the protocol that are no letter or digit.
var namedKeys = strings.Fields(`F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Space Enter Escape Tab Backspace Delete Insert Home End
	PageUp PageDown CapsLock Up Down Left Right LeftShift RightShift LeftControl RightControl LeftAlt RightAlt
	MouseLeft MouseRight MouseMiddle WheelUp WheelDown`)

var letterOrDigit = regexp.MustCompile(`^[A-Za-z0-9]$`)

func (c *checker) hotkey(name string, value any) *def.Fault {
	key := KeyText(value)
	isNamed := func(named string) bool { return strings.EqualFold(named, key) }
	if letterOrDigit.MatchString(key) || slices.ContainsFunc(namedKeys, isNamed) {
		return nil
	}
	fault := c.wrong(name, "one key", value)
	fault.Hint = "use a letter, a digit, or one of " + strings.Join(namedKeys, ", ")
	return fault
}

// pair checks a table that has a text under one name, and perhaps one more field.
func (c *checker) pair(name string, t *plain.Table, first, second string, checkSecond fieldCheck) *def.Fault {
	for key := range t.All() {
		if key != first && key != second {
			return c.unknown(fmt.Sprintf(".%s has no field %s", name, describe(key)), fmt.Sprint(key), []string{first, second})
		}
	}
	if fault := c.text(name+"."+first, t.Field(first)); fault != nil || t.Field(second) == nil {
		return fault
	}
	return checkSecond(c, name+"."+second, t.Field(second))
}

func (c *checker) event(name string, value any) *def.Fault {
	tag, isText := value.(string)
	if !isText {
		return c.wrong(name, "a tag", value)
	}
	_, err := c.tags.FindKnown(tag)
	if unknown, ok := errors.AsType[*def.Fault](err); ok {
		unknown.Message = pathText(c.path) + ".event: " + unknown.Message
		return unknown
	}
	return nil
}

func (c *checker) payload(name string, value any) *def.Fault {
	if _, ok := value.(*plain.Table); !ok {
		return c.wrong(name, "a table", value)
	}
	return nil
}

func (c *checker) holder(name string, value any) *def.Fault {
	e, isEntity := value.(def.Entity)
	if !isEntity {
		return c.wrong(name, "an entity", value)
	}
	return c.count(len(c.host.Stacks(e)), 0)
}

// list checks a list whose entries are parts of the tree.
func (c *checker) list(name string, value any, checkEntry fieldCheck) *def.Fault {
	t, isTable := value.(*plain.Table)
	if !isTable {
		return c.wrong(name, "a list", value)
	}
	if t.Size() != t.Len() {
		return c.notAList(name, t)
	}
	if fault := c.count(t.Len(), 0); fault != nil {
		return fault
	}
	for i := 1; i <= t.Len(); i++ {
		// A table has many cells, so the name of one is written only once it has turned out to be wrong.
		if checkEntry(c, "", t.Get(i)) != nil {
			return checkEntry(c, fmt.Sprintf("%s[%d]", name, i), t.Get(i))
		}
	}
	return nil
}

// notAList returns the fault of a table that has a gap, or a key that is no index.
func (c *checker) notAList(name string, t *plain.Table) *def.Fault {
	for key := range t.All() {
		if _, isIndex := key.(float64); !isIndex {
			return c.fault(fmt.Sprintf(".%s must be a list, but it has the key %s", name, describe(key)), "give its values in order, without names")
		}
	}
	return c.fault(fmt.Sprintf(".%s[%d] is nil, which leaves a gap", name, t.Len()+1), `give it a value, such as ""`)
}

func (c *checker) texts(name string, value any) *def.Fault {
	return c.list(name, value, (*checker).text)
}

func (c *checker) rows(name string, value any) *def.Fault {
	return c.list(name, value, (*checker).texts)
}

func (c *checker) options(name string, value any) *def.Fault {
	return c.list(name, value, (*checker).option)
}

func (c *checker) option(name string, value any) *def.Fault {
	if t, isTable := value.(*plain.Table); isTable {
		return c.pair(name, t, "value", "text", (*checker).text)
	}
	return c.text(name, value)
}
