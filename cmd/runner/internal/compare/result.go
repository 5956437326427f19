package compare

import "encoding/json"

// Result is how a recorded game goes under other features. It is plain data, and marshals as JSON.
type Result struct {
	// Same is set if no event differs, and both games end in the same state.
	Same bool `json:"same"`
	// First is nil if no event differs.
	First *Difference `json:"first"`
	// Causes are the lines that bring about First, or else the different state at the end.
	Causes []Cause `json:"causes"`
	// Notes say what to mind in reading the result.
	Notes    []string `json:"notes"`
	Recorded Outcome  `json:"recorded"`
	Changed  Outcome  `json:"changed"`
}

// Difference is the first place at which the two games tell different events.
type Difference struct {
	Tick int64   `json:"tick"`
	Time float64 `json:"time"`
	// One of these is nil if that game has no more events in the tick.
	Recorded *Event `json:"recorded"`
	Changed  *Event `json:"changed"`
}

// Event is an event in words, and with the fields of `runner run --json`.
type Event struct {
	Text   string          `json:"text"`
	Fields json.RawMessage `json:"event"`
}

// Cause is a line of the changed features.
type Cause struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// What says how the line is involved, as in "changed" or "effect hero:strike: duration 1 → 2".
	What string `json:"what"`
	// Source is its text. Was is the text that it replaced, if any.
	Source string `json:"source_line"`
	Was    string `json:"was"`
}

// Outcome is what one game came to by its own end. Damage and deaths follow the rules of timeline.Outcome.
type Outcome struct {
	Ticks    int64    `json:"ticks"`
	Time     float64  `json:"time"`
	Finished bool     `json:"finished"`
	Hash     string   `json:"hash"`
	Faults   int      `json:"faults"`
	Damage   []Change `json:"damage"`
	Deaths   []Death  `json:"deaths"`
	Drops    []Total  `json:"drops"`
	Metrics  []Total  `json:"metrics"`
	// Healing is what was gained of the attributes that are damaged in either game. Gains has the others, by attribute.
	Healing []Change `json:"healing"`
	Gains   []Total  `json:"gains"`
}

// Total is how often something happened, and the sum of its amounts.
type Total struct {
	// Name is an item, a metric, an attribute, or a source of damage or healing in words.
	Name  string  `json:"name"`
	Count int     `json:"count"`
	Sum   float64 `json:"sum"`
}

// Change is all that one dealer took from one attribute, or gave to it, through one effect.
type Change struct {
	Total
	Attribute string `json:"attribute"`
	Dealer    string `json:"dealer"`
	Effect    string `json:"effect"`
}

// Death is one fall of an entity.
type Death struct {
	Tick      int64   `json:"tick"`
	Time      float64 `json:"time"`
	Victim    string  `json:"victim"`
	Attribute string  `json:"attribute"`
	// By is the source of the last damage, in words.
	By string `json:"by"`
}
