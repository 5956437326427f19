package saved

import (
	"fmt"
	"math"
	"reflect"

	"github.com/lyrebird/lyrebird/runtime/internal/clock"
)

// The bounds of a save, within which no sum overflows and no recursion runs out of stack.
const (
	// deepest bounds the nesting of tables. It is more than a feature has memory for.
	deepest    = 1 << 20
	lastID     = 1<<(64-serialShift) - 1
	lastSerial = 1 << 55
	lastTick   = 1_000_000_000_000
	// latest bounds a time or a duration, and farthest each coordinate of a vector.
	latest   = 4 * clock.Longest
	farthest = 4e15
)

// checkBounds returns an error if a number is out of range.
func (w *World) checkBounds() error {
	if w.TickRate == 0 || w.Tick > lastTick || w.Tick/uint64(w.TickRate) > clock.Longest/clock.Second {
		return fmt.Errorf("tick %d at %d a second is out of range", w.Tick, w.TickRate)
	}
	return checkBounds(reflect.ValueOf(w))
}

// checkBounds returns an error for the first number in a value that is out of range, with the fields that lead to it.
// A number's type decides its range, so a new field is checked as soon as it exists. Tables may hold any number.
func checkBounds(v reflect.Value) error {
	if !isInRange(v) {
		return fmt.Errorf("%v is out of range", v)
	}

	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() {
			return checkBounds(v.Elem())
		}
	case reflect.Map:
		for item := v.MapRange(); item.Next(); {
			if err := checkBounds(item.Value()); err != nil {
				return err
			}
		}
	case reflect.Slice:
		if v.Type() == reflect.TypeFor[[]Table]() {
			return nil
		}
		for i := range v.Len() {
			if err := checkBounds(v.Index(i)); err != nil {
				return err
			}
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if err := checkBounds(v.Field(i)); err != nil {
				return fmt.Errorf("%s: %w", v.Type().Field(i).Name, err)
			}
		}
	}
	return nil
}

// isInRange reports whether a value is within the range of its type. Most types have none.
func isInRange(v reflect.Value) bool {
	t := v.Type()
	switch {
	case t == reflect.TypeFor[ID]():
		return v.Uint() <= lastID
	case t == reflect.TypeFor[Serial]():
		return v.Uint() <= lastSerial
	case t == reflect.TypeFor[Micros]():
		return v.Int() >= -1 && v.Int() <= latest
	case t == reflect.TypeFor[Vec]():
		return max(math.Abs(v.Index(0).Float()), math.Abs(v.Index(1).Float()), math.Abs(v.Index(2).Float())) <= farthest
	case t.Kind() == reflect.Uint32:
		return v.Uint() <= math.MaxInt32 // so that it fits an int on any machine
	}
	return true
}
