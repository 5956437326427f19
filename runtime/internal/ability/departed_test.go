package ability

import (
	"slices"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/def"
)

func TestExactlyTheNewestDepartedAreRemembered(t *testing.T) {
	const restoredAge = 100
	var d departed
	d.restore(map[int]departure{restoredAge: {entity: 1, values: []LastValue{{Name: "Health", Current: 1}}}})

	// all has every actor by its age, newest last, as a list without pages would.
	all := append([]def.Entity{1}, make([]def.Entity, restoredAge)...)
	for e := def.Entity(2); e < mostDeparted+3*pageSize; e++ {
		for range 1 + e%3 {
			d.open.values = append(d.open.values, LastValue{Name: "Health", Current: float64(e)})
		}
		d.finish(e)
		all = append(all, e)

		for _, age := range []int{0, pageSize, mostDeparted - 1, mostDeparted} {
			if age >= len(all) {
				continue
			}
			wanted := all[len(all)-1-age]
			found, ok := d.find(wanted)
			health, _ := found.value("Health")
			if ok != (wanted != 0 && age < mostDeparted) || ok && (found.age != age || health != float64(wanted)) {
				t.Fatalf("after %d, the one of age %d is %v, %v", e, age, found, ok)
			}
		}
	}
	if listed := slices.Collect(d.newestFirst()); len(listed) != mostDeparted || listed[0].entity != all[len(all)-1] {
		t.Errorf("%d are listed, from %v", len(listed), listed[0])
	}
}
