package saved

import (
	"fmt"
	"math"
	"reflect"

	"github.com/lyrebird/lyrebird/runtime/internal/clock"
)

// The bounds of a save, within which no sum overflows and no recursion runs out of stack.
const (
	deepest    = 1 << 20 // more than a feature has memory for
	lastID     = 1<<(64-serialShift) - 1
	lastSerial = 1 << 55
	lastTick   = 1_000_000_000_000
	latest     = 4 * clock.Longest
	farthest   = 4e15
)

// checkBounds returns an error if a number is out of range.
func (w *World) checkBounds() error {
	if w.TickRate == 0 || w.Tick > lastTick || w.Tick/uint64(w.TickRate) > clock.Longest/clock.Second {
		return fmt.Errorf("tick %d at %d a second is out of range", w.Tick, w.TickRate)
	}
	return checkBounds(reflect.ValueOf(w))
}

func checkBounds(v reflect.Value) (err error) {
	within := true
	switch t := v.Type(); {
	case t == reflect.TypeFor[ID]():
		within = v.Uint() <= lastID
	case t == reflect.TypeFor[Serial]():
		within = v.Uint() <= lastSerial
	case t == reflect.TypeFor[Micros]():
		within = v.Int() >= -1 && v.Int() <= latest
	case t == reflect.TypeFor[Vec]():
		within = max(math.Abs(v.Index(0).Float()), math.Abs(v.Index(1).Float()), math.Abs(v.Index(2).Float())) <= farthest
	case t.Kind() == reflect.Uint32:
		within = v.Uint() <= math.MaxInt32
	case t.Kind() == reflect.Pointer && !v.IsNil(), t.Kind() == reflect.Interface && !v.IsNil():
		err = checkBounds(v.Elem())
	case t.Kind() == reflect.Map:
		for item := v.MapRange(); err == nil && item.Next(); {
			err = checkBounds(item.Value())
		}
	case t.Kind() == reflect.Slice && t != reflect.TypeFor[[]Table]():
		for i := 0; i < v.Len() && err == nil; i++ {
			err = checkBounds(v.Index(i))
		}
	case t.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if err = checkBounds(v.Field(i)); err != nil {
				return fmt.Errorf("%s: %w", t.Field(i).Name, err)
			}
		}
	}
	if !within {
		return fmt.Errorf("%v is out of range", v)
	}
	return err
}
