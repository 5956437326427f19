package protocol

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Faults lists what keeps a game from starting or an edit from being loaded. An empty list means that all is well again.
type Faults struct {
	Faults []Fault `json:"faults"`
}

// Fault is a mistake in content or an error in a script. Parts that it lacks are empty, and not absent.
type Fault struct {
	// Severity is "error" or "warning".
	Severity string `json:"severity"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Feature  string `json:"feature"`
	// In is the definition with its field, and Field the field alone.
	In         string `json:"in"`
	Field      string `json:"field"`
	Message    string `json:"message"`
	Hint       string `json:"hint"`
	SourceLine string `json:"source_line"`
	// Trace lists the calls that led there, innermost first.
	Trace []string `json:"trace"`
}

// FaultOf returns a fault as it is sent.
func FaultOf(f *def.Fault) Fault {
	severity := "error"
	if f.Warning {
		severity = "warning"
	}
	return Fault{
		Severity:   severity,
		File:       f.File,
		Line:       f.Line,
		Feature:    f.Feature,
		In:         f.Subject(),
		Field:      f.Path,
		Message:    f.Message,
		Hint:       f.Hint,
		SourceLine: f.Source,
		Trace:      f.Trace,
	}
}

// ScriptFaults lists the faults of the scripts that are running, oldest first.
type ScriptFaults struct {
	Faults []ScriptFault `json:"faults"`
}

// ScriptFault is the fault of a running script.
type ScriptFault struct {
	Fault
	// ID lets a client tell a fault that has come back from the one that it dismissed.
	ID int64 `json:"id"`
}

// History describes the live game's recording and the quick save. It comes again when a field changes.
type History struct {
	Showing Showing `json:"showing"`
	// First and Last are the recording's ticks. Last is null while it grows with the game.
	First int64  `json:"first"`
	Last  *int64 `json:"last"`
	// Full is set once the recording has reached its bound.
	Full    bool          `json:"full"`
	Seeking *SeekProgress `json:"seeking"`
	// Revision counts the times that the features were read again.
	Revision  int    `json:"revision"`
	QuickSave *Saved `json:"quick_save"`
}

// SeekProgress is the tick that a [Seek] is going to, and the one that it has reached.
type SeekProgress struct {
	Tick    int64 `json:"tick"`
	Reached int64 `json:"reached"`
}

// Arrival is the result of a [Seek].
type Arrival struct {
	Tick int64 `json:"tick"`
	// Mismatch says in words where the replay left the recorded hashes, if it did.
	Mismatch string `json:"mismatch,omitempty"`
}

// Saved is the result of a [Save]: the moment that it keeps.
type Saved struct {
	Experience string  `json:"experience"`
	Time       float64 `json:"time"`
	// Exact is set if the game goes on with its tasks and its recording, as it cannot from a save file.
	Exact bool `json:"exact,omitempty"`
}

// Loaded is the result of a [Load].
type Loaded struct {
	Saved
	// Waiting names the players of the save that nobody has taken back.
	Waiting []string `json:"waiting"`
}

// Feature is an installed feature, in the result of [Features].
type Feature struct {
	ID          string `json:"id"`
	Version     string `json:"version"`
	Description string `json:"description"`
	Author      string `json:"author,omitempty"`
	License     string `json:"license,omitempty"`
	Homepage    string `json:"homepage,omitempty"`
	BuiltIn     bool   `json:"built_in"`
	Broken      bool   `json:"broken"`
	Active      bool   `json:"active"`
	// DefinesExperience is set for the feature whose experience is being played.
	DefinesExperience bool    `json:"defines_experience"`
	Faults            []Fault `json:"faults"`
}

// LootOdds is the result of a [Loot].
type LootOdds struct {
	Tables []string `json:"tables"`
	// Items are those of the table that was asked for, likeliest first.
	Items *[]ItemOdds `json:"items,omitempty"`
	// Before has them by ID, for the table as it was until it last changed.
	Before *[]ItemOdds `json:"before,omitempty"`
	// Rules are those of the table and of its inner tables.
	Rules []LootRule `json:"rules,omitempty"`
}

// LootRule is a table's cap, or what one of its entries says of levels, rarities and luck. What it does not say is zero.
type LootRule struct {
	Table string `json:"table"`
	// Entry is the entry's key, and empty for a cap.
	Entry    string  `json:"entry"`
	MaxDrops int     `json:"max_drops"`
	Level    float64 `json:"level"`
	// BonusChance and BonusCount are for each point of luck.
	BonusChance float64         `json:"bonus_chance"`
	BonusCount  float64         `json:"bonus_count"`
	Rarities    ByName[float64] `json:"rarities,omitempty"`
}

// ItemOdds is what one roll of a table gives of an item.
type ItemOdds struct {
	ID     string  `json:"id"`
	Name   string  `json:"name"`
	Chance float64 `json:"chance"`
	Mean   float64 `json:"mean"`
	// Error is the margin of a chance that is estimated, and otherwise zero.
	Error float64 `json:"error"`
	// Rarities has those that entries pick for it, by name.
	Rarities []RarityOdds `json:"rarities,omitempty"`
}

// RarityOdds is [ItemOdds] for one rarity of an item.
type RarityOdds struct {
	Name   string  `json:"name"`
	Chance float64 `json:"chance"`
	Mean   float64 `json:"mean"`
	Error  float64 `json:"error"`
}

// ConsoleOutput is the result of a [Console]. It has one of its fields.
type ConsoleOutput struct {
	Values *[]string `json:"values,omitempty"`
	Fault  *Fault    `json:"fault,omitempty"`
}

// ProfileReport is the result of a [Profile].
type ProfileReport struct {
	// Seconds is the game time that was measured.
	Seconds float64 `json:"seconds"`
	// Callbacks has the slowest first.
	Callbacks []CallbackCost `json:"callbacks"`
}

// CallbackCost is what one Lua callback has used. Seconds is wall-clock time.
type CallbackCost struct {
	Feature      string  `json:"feature"`
	Callback     string  `json:"callback"`
	File         string  `json:"file"`
	Line         int     `json:"line"`
	Calls        int64   `json:"calls"`
	Seconds      float64 `json:"seconds"`
	Instructions int64   `json:"instructions"`
}

// Inspection is the result of an [Inspect].
type Inspection struct {
	ID         def.Entity           `json:"id"`
	Name       string               `json:"name"`
	Definition string               `json:"definition"`
	Kind       EntityKind           `json:"kind"`
	Position   geom.Vec3            `json:"position"`
	Tags       []InspectedTag       `json:"tags"`
	Attributes []InspectedAttribute `json:"attributes"`
	Effects    []InspectedEffect    `json:"effects"`
	Abilities  []InspectedAbility   `json:"abilities"`
	Inventory  []Entry              `json:"inventory"`
	// Components has the fields of each, by ID.
	Components ByName[Data] `json:"components"`
	// Route is absent unless it has been told to walk somewhere.
	Route *Route `json:"route,omitempty"`
	// Screens are those that a player, or a pawn's player, has open.
	Screens []InspectedScreen `json:"screens,omitempty"`
}

// InspectedTag is a tag, and how many times the entity has exactly that one.
type InspectedTag struct {
	Tag   string `json:"tag"`
	Count int    `json:"count"`
}

// InspectedAttribute tells how an attribute came by its value. Min and Max are null where there is no bound.
type InspectedAttribute struct {
	Name      string              `json:"name"`
	Base      float64             `json:"base"`
	Current   float64             `json:"current"`
	Min       *float64            `json:"min"`
	Max       *float64            `json:"max"`
	Modifiers []InspectedModifier `json:"modifiers"`
}

// InspectedModifier is one effect's part in an attribute.
type InspectedModifier struct {
	Effect    string      `json:"effect"`
	Source    *def.Entity `json:"source"`
	Operation string      `json:"operation"`
	// Value is the magnitude of one stack.
	Value   float64 `json:"value"`
	Stacks  int     `json:"stacks"`
	Channel int     `json:"channel"`
	// Ignored says why it does not count, or is empty.
	Ignored string `json:"ignored"`
	// At is the file and line that define it.
	At string `json:"at"`
}

// InspectedEffect is a lasting effect. Remaining is in seconds, and null if it never expires.
type InspectedEffect struct {
	Effect    string      `json:"effect"`
	Source    *def.Entity `json:"source"`
	Level     float64     `json:"level"`
	Stacks    int         `json:"stacks"`
	Remaining *float64    `json:"remaining"`
	Inhibited bool        `json:"inhibited"`
	// Clock is the tag of the events that Remaining counts, if it is not in seconds.
	Clock string `json:"clock,omitempty"`
	// Values and Data are those of its handle, unless they are empty.
	Values  *Data        `json:"values,omitempty"`
	Data    *Data        `json:"data,omitempty"`
	Changes []Adjustment `json:"changes,omitempty"`
}

// InspectedAbility is a granted ability. Cooldown is the seconds that are left, and null if there is no end to them.
type InspectedAbility struct {
	Ability string `json:"ability"`
	// Name is the one in its definition, if any.
	Name     string    `json:"name,omitempty"`
	Level    float64   `json:"level"`
	Input    string    `json:"input"`
	Active   bool      `json:"active"`
	Cooldown *float64  `json:"cooldown"`
	Charges  int       `json:"charges"`
	Refusals []Refusal `json:"refusals"`
	// Clock is the tag of the events that its cooldown counts, if that is not in seconds.
	Clock string `json:"clock,omitempty"`
	// Price is missing if it depends on a payload.
	Price   *Price       `json:"price,omitempty"`
	Changes []Adjustment `json:"changes,omitempty"`
}

// Price is what a start of an ability would take now.
type Price struct {
	// Cost has an amount for each attribute.
	Cost     ByName[float64] `json:"cost"`
	Cooldown float64         `json:"cooldown"`
}

// Adjustment is a change that a handler or a script has made to a number of an effect or a price. Null stands for infinite.
type Adjustment struct {
	What string   `json:"what"`
	From *float64 `json:"from"`
	To   *float64 `json:"to"`
	// At is the file and line that made it.
	At string `json:"at"`
}

// Refusal is a reason why an ability could not start now.
type Refusal struct {
	Reason  string `json:"reason"`
	Message string `json:"message"`
}
