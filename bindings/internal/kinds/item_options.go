package kinds

import "github.com/lyrebird/lyrebird/bindings/internal/schema"

// itemOptions lists the tables that the functions for items and pickups take.
var itemOptions = []*schema.Type{DropOptions.Type}
