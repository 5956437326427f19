package bindings

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// Loot returns the loot table with an ID, which may be bare. It has the items and patches of the given
// game. If the config names no experience, the game is the first experience that has the table. The table is nil
// if the faults are more than warnings.
func (c *Catalog) Loot(id string, in GameConfig) (*loot.Table, def.Faults) {
	if faults := verifyLua(); faults != nil {
		return nil, faults
	}
	return c.features.Loot(id, in.Experience, in.With)
}

// LootFor is Loot for a roll with some options, which can name no looter. It returns what [runtime.World.LootFor] does.
func (c *Catalog) LootFor(id string, in GameConfig, options def.LootOptions) (*loot.Table, loot.Looter, def.Faults) {
	if faults := verifyLua(); faults != nil {
		return nil, loot.Looter{}, faults
	}
	return c.features.LootFor(id, in.Experience, in.With, options)
}
