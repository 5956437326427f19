package motion

import (
	"fmt"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// The fields in this file are absent from a component until someone sets them. Defaults are in the world's hash and in
// saves, so one more would change those of every game with a walker or a projectile.

// defaultTurnRate is in degrees a second.
const defaultTurnRate = 360

// OptionalFields returns the names of the fields that a component may be given, though its definition has none of them.
func OptionalFields(component string) []string {
	switch component {
	case Movement:
		return []string{"pushes"}
	case Projectile:
		return []string{"homing", "only", "pierce", "turn_rate"}
	}
	return nil
}

// CheckField returns the fault of a value that does not fit an optional field, or nil. It does not look tags up.
func CheckField(component, name string, value any) *def.Fault {
	if value == nil || !slices.Contains(OptionalFields(component), name) {
		return nil
	}

	var fits bool
	var wanted string
	switch name {
	case "pushes":
		_, fits = value.(bool)
		wanted = "true or false"
	case "homing":
		_, fits = value.(def.Entity)
		fits = fits || value == false
		wanted = "an entity, or false for none"
	case "only":
		_, fits = RequirementOf(value)
		wanted = fmt.Sprintf("a tag, a list of tags, or { all, any, none }, with at most %d terms", mostTerms)
	case "pierce":
		_, fits = pierceOf(value)
		wanted = `a whole number of zero or more, or "infinite"`
	case "turn_rate":
		_, fits = amountOf(value)
		wanted = `degrees a second, zero or more, or "infinite"`
	}
	if fits {
		return nil
	}

	given := "this " + plain.TypeName(value)
	if _, isNumber := value.(float64); isNumber {
		given = fmt.Sprint(value)
	}
	return &def.Fault{
		Code:    def.WrongValue,
		Message: fmt.Sprintf("the field %q of %s cannot be %s", name, component, given),
		Hint:    "give " + wanted,
		Word:    name,
	}
}

// amountOf reads a number of zero or more, or "infinite".
func amountOf(value any) (amount float64, ok bool) {
	if value == "infinite" {
		return math.Inf(1), true
	}
	amount, ok = value.(float64)
	return amount, ok && amount >= 0
}

// pierceOf reads a projectile's pierce. What does not fit counts as zero.
func pierceOf(value any) (count float64, ok bool) {
	count, ok = amountOf(value)
	if !ok || count != math.Floor(count) {
		return 0, false
	}
	return count, true
}
