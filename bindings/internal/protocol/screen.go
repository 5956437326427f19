package protocol

// YourScreens is the part of [You] that lists the open screens.
type YourScreens struct {
	// Screens are in the order of opening, so the last modal one is on top.
	Screens []Screen `json:"screens,omitempty"`
}

// YourTrees is the part of [You] that says what screens hold. Unlike the others, it adds to what was sent before.
type YourTrees struct {
	// Trees has those that are new or have changed, by the ID of their screen.
	Trees ByName[Encoded[Node]] `json:"trees,omitempty"`
}

// Screen is the frame of an open screen.
type Screen struct {
	ID    string `json:"id"`
	Title string `json:"title,omitempty"`
	// Modal frees the pointer. Any other screen has a Slot.
	Modal bool   `json:"modal,omitempty"`
	Slot  string `json:"slot,omitempty"`
	// Closable is set if [Close] does something.
	Closable bool `json:"closable,omitempty"`
}

// Node is a part of a screen. Type says which of the groups of fields it has. Its event and payload stay on the server.
type Node struct {
	Type    string `json:"type"`
	Key     string `json:"key,omitempty"`
	Color   string `json:"color,omitempty"`
	Tooltip string `json:"tooltip,omitempty"`
	// Title is only the root's, and takes the place of the screen's.
	Title string `json:"title,omitempty"`
	// Disabled is also set on all that is inside a disabled node.
	Disabled bool `json:"disabled,omitempty"`
	// Clickable is set if it has an event, so that a [Click] does something while it is not disabled.
	Clickable bool `json:"clickable,omitempty"`

	// Children are the nodes in a container. They are encoded already, since a type here cannot hold itself.
	Children []any `json:"children,omitempty"`
	// Columns is a grid's.
	Columns int `json:"columns,omitempty"`

	Text  string `json:"text,omitempty"`
	Style string `json:"style,omitempty"`
	// Image is the name of an asset, and Icon a text, a table or such a name.
	Image  string `json:"image,omitempty"`
	Icon   any    `json:"icon,omitempty"`
	Hotkey string `json:"hotkey,omitempty"`

	// Size is the longer side of an image, in pixels, or is left out.
	Size int `json:"size,omitempty"`

	// Value is that of a bar or a control.
	Value any      `json:"value,omitempty"`
	Min   *float64 `json:"min,omitempty"`
	Max   *float64 `json:"max,omitempty"`
	// Step is left out if a slider takes any number.
	Step      float64  `json:"step,omitempty"`
	Options   []Option `json:"options,omitempty"`
	MaxLength int      `json:"max_length,omitempty"`

	// Headers and Rows are a table's. A cell is a text or a number.
	Headers []string `json:"headers,omitempty"`
	Rows    [][]any  `json:"rows,omitempty"`
	// Entries are the stacks of an items node.
	Entries []Entry `json:"entries,omitempty"`
}

// Option is a choice of a select. Its Value is a text or a number.
type Option struct {
	Value any    `json:"value"`
	Text  string `json:"text"`
}

// InspectedScreen is an open screen as its script has made it.
type InspectedScreen struct {
	Screen string `json:"screen"`
	Props  Data   `json:"props"`
	// Tree is what player:screen gives, with events and payloads.
	Tree Data `json:"tree"`
}

// Click works a node of an open screen. Value is true or false, a number or a text, and is left out for a button.
type Click struct {
	Screen string `json:"screen"`
	Key    string `json:"key"`
	Value  any    `json:"value,omitempty"`
}

// Close closes a modal screen, as Escape does.
type Close struct {
	Screen string `json:"screen"`
}

// Send gives the player one of the messages that the features define.
type Send struct {
	Message string         `json:"message"`
	Fields  map[string]any `json:"fields,omitempty"`
}
