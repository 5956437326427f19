package protocol

// Comparison is the result of a [Compare]. The room's host makes its JSON, so these types only describe it. The command
// line's are in its package compare, where a test holds them to these.
type Comparison struct {
	// Same is set if no event differs, and both games end in the same state.
	Same bool `json:"same"`
	// First is null if no event differs.
	First    *Difference `json:"first"`
	Causes   []Cause     `json:"causes"`
	Notes    []string    `json:"notes"`
	Recorded Outcome     `json:"recorded"`
	Changed  Outcome     `json:"changed"`
}

// Difference is the first place at which the two games tell different events. One of those is null if that game has no
// more events in the tick.
type Difference struct {
	Tick     int64        `json:"tick"`
	Time     float64      `json:"time"`
	Recorded *WordedEvent `json:"recorded"`
	Changed  *WordedEvent `json:"changed"`
}

// WordedEvent is an event in words, and with its fields.
type WordedEvent struct {
	Text  string         `json:"text"`
	Event Encoded[Event] `json:"event"`
}

// Cause is an edited line that brings about the difference. Was is the text that it replaced, if any.
type Cause struct {
	File       string `json:"file"`
	Line       int    `json:"line"`
	What       string `json:"what"`
	SourceLine string `json:"source_line"`
	Was        string `json:"was"`
}

// Outcome is what one game came to by its own end.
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
	Healing  []Change `json:"healing"`
	Gains    []Total  `json:"gains"`
}

// Total is how often something happened, and the sum of its amounts.
type Total struct {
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

// Death is one fall of an entity. By is the source of the last damage, in words.
type Death struct {
	Tick      int64   `json:"tick"`
	Time      float64 `json:"time"`
	Victim    string  `json:"victim"`
	Attribute string  `json:"attribute"`
	By        string  `json:"by"`
}
