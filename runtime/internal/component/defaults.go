package component

import "github.com/lyrebird/lyrebird/runtime/plain"

// Defaults returns those that the fields were last based on, which a reload or a load compares with the new ones.
func (c *Instance) Defaults() *plain.Table { return c.defaults }
