package screen

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Click sends a player the event of a node in a tree that has just been rendered. It does nothing unless the node is there,
// is enabled and allows the value, which may be nil.
func (s *System) Click(player def.Entity, root *plain.Table, key string, value any) {
	node := findEnabled(root, key)
	event, hasEvent := node.Field("event").(string)
	if !hasEvent || !allows(node, value) {
		return
	}

	given, _ := node.Field("payload").(*plain.Table)
	payload := cmp.Or(given.Copy(), &plain.Table{})
	if value != nil {
		payload.Set("value", value)
	}
	if node.Field("type") == "items" {
		holder, _ := node.Field("of").(def.Entity)
		stacks := s.host.Stacks(holder)
		i := slices.IndexFunc(stacks, func(s def.Stack) bool { return strconv.FormatUint(s.Handle.Serial, 10) == value })
		if i < 0 {
			return
		}
		payload.Set("stack", stacks[i].Handle)
	}
	s.host.Notify(player, event, payload)
}

// findEnabled returns the node with a key, unless it or a node around it is disabled.
func findEnabled(node *plain.Table, key string) *plain.Table {
	if node == nil || node.Field("enabled") == false {
		return nil
	}
	if KeyText(node.Field("key")) == key {
		return node
	}
	for i := 1; i <= node.Len(); i++ {
		if found := findEnabled(node.Get(i).(*plain.Table), key); found != nil {
			return found
		}
	}
	return nil
}

func allows(node *plain.Table, value any) bool {
	t := nodeTypes[node.Field("type").(string)]
	if t.allows == nil {
		return value == nil
	}
	return t.allows(node, value)
}

func toggleAllows(_ *plain.Table, value any) bool { return value == true || value == false }

func sliderRange(node *plain.Table) (least, most float64) {
	return node.Field("min").(float64), node.Field("max").(float64)
}

func sliderAllows(node *plain.Table, value any) bool {
	n, isNumber := value.(float64)
	least, most := sliderRange(node)
	if !isNumber || n < least || n > most {
		return false
	}
	step, hasStep := node.Field("step").(float64)
	if !hasStep {
		return true
	}
	// In floating point, 0.3 is not quite three steps of 0.1.
	const slack = 1e-9
	steps := (n - least) / step
	return math.Abs(steps-math.Round(steps)) <= slack*max(1, steps)
}

func selectAllows(node *plain.Table, value any) bool {
	for _, option := range node.Field("options").(*plain.Table).All() {
		if t, isTable := option.(*plain.Table); isTable {
			option = t.Field("value")
		}
		if option == value {
			return true
		}
	}
	return false
}

func inputAllows(node *plain.Table, value any) bool {
	text, isText := value.(string)
	return isText && isLine(text) && float64(utf8.RuneCountInString(text)) <= node.Field("max_length").(float64)
}

// isLine reports whether a text is UTF-8 without control characters. So it reaches a client whole, and cannot steer a terminal.
func isLine(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

// itemsAllow leaves it to [System.Click] to find the stack.
func itemsAllow(_ *plain.Table, value any) bool {
	_, isText := value.(string)
	return isText
}
