package mirror

import (
	"strconv"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// encodeNode returns a node of a tree that the world has checked, as clients get it. It asks mayList before it lists an entity's items.
func (m *Mirror) encodeNode(t *plain.Table, isInDisabled bool, mayList func(def.Entity) bool) protocol.Encoded[protocol.Node] {
	node := protocol.Node{
		Type:      asText(t.Field("type")),
		Key:       asText(t.Field("key")),
		Color:     asText(t.Field("color")),
		Tooltip:   asText(t.Field("tooltip")),
		Title:     asText(t.Field("title")),
		Disabled:  isInDisabled || t.Field("enabled") == false,
		Clickable: t.Field("event") != nil,
		Text:      asText(t.Field("text")),
		Style:     asText(t.Field("style")),
		Image:     asText(t.Field("image")),
		Icon:      t.Field("icon"),
		Hotkey:    asText(t.Field("hotkey")),
		Value:     t.Field("value"),
		Min:       asNumber(t.Field("min")),
		Max:       asNumber(t.Field("max")),
	}
	m.fillNode(&node, t, mayList)
	for _, child := range listOf(t) {
		node.Children = append(node.Children, m.encodeNode(child.(*plain.Table), node.Disabled, mayList))
	}
	return protocol.EncodeValue(&node)
}

// fillNode sets the fields whose form depends on the node's type.
func (m *Mirror) fillNode(node *protocol.Node, t *plain.Table, mayList func(def.Entity) bool) {
	switch node.Type {
	case "grid":
		columns, _ := t.Field("columns").(float64)
		node.Columns = int(columns)
	case "image":
		size, _ := t.Field("size").(float64)
		node.Size = int(size)
	case "table":
		node.Headers = protocol.Each(listOf(t.Field("columns")), asText)
		node.Rows = protocol.Each(listOf(t.Field("rows")), listOf)
	case "button", "text":
		if n, isNumber := node.Icon.(float64); isNumber {
			node.Icon = asText(n)
		}
	case "slider":
		node.Step, _ = t.Field("step").(float64)
	case "select":
		node.Options = protocol.Each(listOf(t.Field("options")), describeOption)
	case "input":
		node.Value = asText(node.Value)
		node.MaxLength = int(t.Field("max_length").(float64))
	case "items":
		holder, _ := t.Field("of").(def.Entity)
		if mayList(holder) {
			node.Entries = describeEntries(m.inventoryEntries(holder))
		}
	}
}

func describeOption(option any) protocol.Option {
	t, isTable := option.(*plain.Table)
	switch {
	case !isTable:
		return protocol.Option{Value: option, Text: asText(option)}
	case t.Field("text") == nil:
		return describeOption(t.Field("value"))
	}
	return protocol.Option{Value: t.Field("value"), Text: asText(t.Field("text"))}
}

// listOf returns the list entries of a value, which has none unless it is a table.
func listOf(value any) []any {
	t, _ := value.(*plain.Table)
	list := make([]any, t.Len())
	for i := range list {
		list[i] = t.Get(i + 1)
	}
	return list
}

// asText returns a string, a number in the form that keys have, or "" for anything else.
func asText(value any) string {
	if n, isNumber := value.(float64); isNumber {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	text, _ := value.(string)
	return text
}

func asNumber(value any) *float64 {
	if n, isNumber := value.(float64); isNumber {
		return &n
	}
	return nil
}
