package sweep

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// Axis is a path and the values to try there.
type Axis struct {
	Path   string
	Values []string
}

// UnmarshalText reads "PATH=A,B". A value may be a range, FROM..TO or FROM..TO:STEP. One in double quotes is
// taken as it is.
func (a *Axis) UnmarshalText(text []byte) error {
	path, rest, found := strings.Cut(string(text), "=")
	*a = Axis{Path: strings.TrimSpace(path)}
	if !found || a.Path == "" {
		return fmt.Errorf("expected PATH=VALUES, such as ability.hero:dash.cooldown=1,1.5,2 or arg.bots=2..6, not %q", text)
	}
	for more := true; more; {
		var values []string
		var err error
		values, rest, more, err = nextValues(strings.TrimSpace(rest))
		if err != nil {
			return fmt.Errorf("%s: %w", a.Path, err)
		}
		a.Values = append(a.Values, values...)
		if len(a.Values) > mostVariants {
			return fmt.Errorf("%s: there are more than %d values; give fewer", a.Path, mostVariants)
		}
	}
	return nil
}

// nextValues reads the first item of a list, which is one value or a range. More is set if a comma follows it.
func nextValues(text string) (values []string, rest string, more bool, err error) {
	if strings.HasPrefix(text, `"`) {
		quoted, _ := strconv.QuotedPrefix(text)
		value, err := strconv.Unquote(quoted)
		rest, more = strings.CutPrefix(strings.TrimSpace(text[len(quoted):]), ",")
		if err != nil || (!more && rest != "") {
			return nil, "", false, fmt.Errorf("the quotes of %s are not around one whole value", text)
		}
		return []string{value}, rest, more, nil
	}
	value, rest, more := strings.Cut(text, ",")
	value = strings.TrimSpace(value)
	if value == "" {
		return nil, "", false, fmt.Errorf(`a value is missing; write "" for an empty string`)
	}
	if !rangeStart.MatchString(value) {
		return []string{value}, rest, more, nil
	}
	values, err = expand(value)
	return values, rest, more, err
}

const decimal = `([-+]?(?:\d+(?:\.\d+)?|\.\d+))`

var (
	rangeStart = regexp.MustCompile(`^` + decimal + `\.\.`)
	wholeRange = regexp.MustCompile(`^` + decimal + `\.\.` + decimal + `(?::` + decimal + `)?$`)
	// otherRange is a range in a notation that is not ours.
	otherRange = regexp.MustCompile(`^` + decimal + `\s*(?:[-:~]|to)\s*` + decimal)
)

// expand returns the values of a range. It counts in exact fractions, so that 0.1..0.3:0.1 ends with 0.3.
func expand(text string) (values []string, err error) {
	parts := wholeRange.FindStringSubmatch(text)
	if parts == nil {
		return nil, fmt.Errorf("%q is no range; write FROM..TO or FROM..TO:STEP, such as 1..2:0.25", text)
	}
	at, _ := new(big.Rat).SetString(parts[1]) // the pattern admits only decimals
	last, _ := new(big.Rat).SetString(parts[2])
	step := big.NewRat(1, 1)
	direction := last.Cmp(at)
	if parts[3] != "" {
		step.SetString(parts[3])
	} else if !new(big.Rat).Sub(last, at).IsInt() {
		return nil, fmt.Errorf("steps of 1 miss the end of %s; give a step, as in 1..2:0.25", text)
	}
	if step.Sign() == 0 || (step.Sign() < 0 && direction > 0) {
		return nil, fmt.Errorf("the step of %s never reaches its end; give one above 0", text)
	}
	// A range that counts down may give its step with either sign.
	step.Abs(step)
	if direction < 0 {
		step.Neg(step)
	}
	// The loop ends once the value is past the last, in the direction of the step.
	for ; at.Cmp(last) != step.Sign(); at.Add(at, step) {
		if len(values) == mostVariants {
			return nil, fmt.Errorf("%s has more than %d values; take a larger step", text, mostVariants)
		}
		digits, _ := at.FloatPrec()
		values = append(values, at.FloatString(digits))
	}
	return values, nil
}

// explainRanges gives the cure to faults that refuse a range in another notation, such as 1-3 or 1:2:0.5.
func (v Variant) explainRanges(faults def.Faults) {
	for _, s := range v {
		for _, f := range faults {
			if otherRange.MatchString(s.Value) && strings.Contains(f.Message, strconv.Quote(s.Value)) {
				f.Hint = "write a range as FROM..TO or FROM..TO:STEP, such as 1..2:0.25"
			}
		}
	}
}

// literal returns the text that an axis reads as just this value.
func literal(value string) string {
	var a Axis
	if a.UnmarshalText([]byte("path="+value)) == nil && slices.Equal(a.Values, []string{value}) && strconv.CanBackquote(value) {
		return value
	}
	return strconv.Quote(value)
}

// Grid returns every combination of the axes' values. The last axis changes fastest.
func Grid(axes []Axis) ([]Variant, error) {
	variants := []Variant{{}}
	for i, axis := range axes {
		if slices.ContainsFunc(axes[:i], func(other Axis) bool { return other.Path == axis.Path }) {
			return nil, fmt.Errorf("--vary names %s twice; give all its values at once, with commas between", axis.Path)
		}
		if len(variants)*len(axis.Values) > mostVariants {
			return nil, fmt.Errorf("with %s the grid has %d variants, and a sweep may have %d; vary fewer things, or take larger steps",
				axis.Path, len(variants)*len(axis.Values), mostVariants)
		}
		var wider []Variant
		for _, variant := range variants {
			for _, value := range axis.Values {
				wider = append(wider, append(slices.Clip(variant), Setting{axis.Path, value}))
			}
		}
		variants = wider
	}
	return variants, nil
}
