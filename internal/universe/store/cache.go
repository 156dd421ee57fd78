package store

import "sync"

// cache keeps values that are slow to load. Those who ask for one at the same time share
// one load. When it is full, it forgets entries at random.
type cache[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]cacheEntry[V]
	cost    int64
}

type cacheEntry[V any] struct {
	value func() (V, error)
	cost  int64
}

// get returns a key's value, and keeps the entries' total cost within a budget.
func (c *cache[K, V]) get(key K, cost, budget int64, load func() (V, error)) (V, error) {
	c.mu.Lock()
	entry, found := c.entries[key]
	if !found {
		for other := range c.entries {
			if c.cost+cost <= budget {
				break
			}
			c.forget(other)
		}
		if c.entries == nil {
			c.entries = map[K]cacheEntry[V]{}
		}
		entry = cacheEntry[V]{sync.OnceValues(load), cost}
		c.entries[key], c.cost = entry, c.cost+cost
	}
	c.mu.Unlock()
	value, err := entry.value()
	if err != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.forget(key)
	}
	return value, err
}

// forget must be called with the lock held.
func (c *cache[K, V]) forget(key K) {
	c.cost -= c.entries[key].cost
	delete(c.entries, key)
}
