package room_test

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"
)

func TestClientsSeeAnItemsLevelNameAndSlot(t *testing.T) {
	s := newStudio(t, roomy, nil)
	s.edit(yardFile, "define.experience(", `
		define.item("band", { description = "It glows.", fragments = { equippable = { slot = { "left", "right" } } } })
		define.experience(`)
	run := func(line string) (frame string) {
		if result := s.ask("console", "line", line); result["fault"] != nil {
			t.Fatal(result)
		}
		return string(sure(json.Marshal(s.latest["tick"])))
	}
	expect := func(text string, parts ...string) {
		t.Helper()
		for _, part := range parts {
			if !strings.Contains(text, part) {
				t.Errorf("there is no %s in %s", part, text)
			}
		}
	}

	expect(run(`_, band = me:give("yard:band", 1, { level = 7 }); me:equip(band, "right")`), `"slot":"right"`)
	expect(run(`pickup = me:drop(band)`), `"level":7`, `"description":"It glows."`)
	expect(run(`band:rename("Precious")`), `"name":"Precious"`)
	id := s.ask("console", "line", "pickup.id")["values"].([]any)[0].(string)
	inventory := s.ask("inspect", "entity", sure(strconv.Atoi(id)))["inventory"]
	expect(string(sure(json.Marshal(inventory))), `"level":7`, `"description":"It glows."`, `"name":"Precious"`)
}
