package def

// FaultCode says what kind of mistake a [Fault] is, so that a program need not read its message, whose wording may
// change. Most faults have none, and a later release may give them one.
type FaultCode string

// The codes of faults.
const (
	// UnknownName is a Word that names no definition, tag, attribute, rarity or type.
	UnknownName FaultCode = "unknown_name"
	// UnknownField is a Word that is no field of what it was given to. If that is a component or a fragment, Within is its ID.
	UnknownField FaultCode = "unknown_field"
	// UnknownEntry is a Word that is no weighted entry of the loot table Within.
	UnknownEntry FaultCode = "unknown_entry"
	// WrongValue is a value of the wrong type, or one that is out of range.
	WrongValue FaultCode = "wrong_value"
	// UnusablePool is a loot table or a pool that cannot pick as written: it has no entries, or it mixes weights and chances.
	UnusablePool FaultCode = "unusable_pool"
	// NoMatchingItem is a loot entry whose tags match no item.
	NoMatchingItem FaultCode = "no_matching_item"
)
