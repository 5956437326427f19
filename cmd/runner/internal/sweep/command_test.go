package sweep

import (
	"reflect"
	"strings"
	"testing"
)

// A run that a limit stopped does not play the same way without that limit.
func TestTheCommandOfARunHasEveryLimit(t *testing.T) {
	for field := range reflect.TypeOf(Plan{}.Limits).Fields() {
		plan := dicePlan(1)
		reflect.ValueOf(&plan.Limits).Elem().FieldByIndex(field.Index).SetInt(777)
		if command := plan.Command(nil, 1); !strings.Contains(command, " 777") {
			t.Errorf("%s is not in: %s", field.Name, command)
		}
	}
}
