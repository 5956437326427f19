package cluster

import (
	"slices"
	"sync"
)

// cacheBytes is how much of sweeps' parts a worker keeps, so that the next sweep downloads only what has changed.
const cacheBytes = 256 << 20

// cache keeps objects in memory by hash, and drops those that were used longest ago.
type cache struct {
	mutex sync.Mutex
	// room is how many more bytes fit.
	room    int
	objects map[string][]byte
	// order has the hashes, from the one that was used longest ago.
	order []string
}

func newCache(room int) *cache { return &cache{room: room, objects: map[string][]byte{}} }

// get returns an object, which it fetches if need be.
func (c *cache) get(hash string, fetch func() ([]byte, error)) (data []byte, err error) {
	c.mutex.Lock()
	data, found := c.objects[hash]
	c.mutex.Unlock()
	if !found {
		data, err = fetch()
		if err != nil {
			return nil, err
		}
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.room += len(c.objects[hash]) - len(data)
	c.objects[hash] = data
	c.order = slices.DeleteFunc(c.order, func(other string) bool { return other == hash })
	c.order = append(c.order, hash)
	for c.room < 0 {
		oldest := c.order[0]
		c.order = c.order[1:]
		c.room += len(c.objects[oldest])
		delete(c.objects, oldest)
	}
	return data, nil
}
