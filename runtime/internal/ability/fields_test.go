package ability

import (
	"reflect"
	"slices"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// Two functions judge an effect as a whole, and cannot know what a new field means:
//
//   - Accepts, in apply.go, must count a field that does some good even if the modifiers do none, or pickups with it
//     are left lying.
//   - outline, in outline.go, must describe a field that is worked into an active effect's timers, amounts or granted
//     tags, or a load misses that it has changed.
//
// Most fields concern neither. These are the ones that have been thought about.
var judgedFields = []string{
	"ID", "Name", "Description", "Icon", "Tags", "Cues",
	"Duration", "Period", "ExecuteOnApply", "OnResume", "Chance", "Stacking",
	"Modifiers", "Execute", "GrantsTags", "GrantsAbilities",
	"RequiresToApply", "RequiresOngoing", "RemovedBy", "Blocks", "ImmuneTo", "Removes",
	"ComputedPeriod", "Clock", "OnApply", "OnStack", "OnRemove", "RequiresOfSource",
}

func TestEachFieldOfAnEffectHasBeenJudged(t *testing.T) {
	for field := range reflect.TypeFor[def.Effect]().Fields() {
		if !slices.Contains(judgedFields, field.Name) {
			t.Errorf("see whether Accepts or outline must know of Effect.%s, and then add it to judgedFields in this file", field.Name)
		}
	}
}
