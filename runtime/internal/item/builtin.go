package item

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// The IDs of the built-in definitions.
const (
	InventoryComponent = "lyrebird:inventory"
	LootComponent      = "lyrebird:loot"
	DefaultDrop        = "lyrebird:drop"
)

// OnDestroy is the loot component's word for rolling when its entity is destroyed.
const OnDestroy = "destroy"

// Components returns the definitions of the built-in components.
func Components() []*def.Component {
	inventoryFields := plain.Of(
		"capacity", false, // no limit
		"quick_slots", defaultQuickSlots,
	)
	lootFields := plain.Of(
		"table", "",
		"on", OnDestroy,
		"uses", 1,
		"rolls", 1,
		"weights", &plain.Table{},
		"into", "ground",
		"pickup", DefaultDrop,
		"scatter", 100,
		"luck_attribute", "Luck",
	)
	return []*def.Component{
		{ID: InventoryComponent, Fields: inventoryFields},
		{ID: LootComponent, Fields: lootFields},
	}
}
