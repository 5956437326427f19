package asset

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"sync"
	"sync/atomic"
)

// Content is the bytes of one asset. They are read at their first use, so that pictures which merely lie in a feature's
// folder cost no memory. Any goroutine may use it.
type Content struct {
	isRead atomic.Bool
	read   func() ([]byte, error)
	hash   func() string
}

// Deferred returns the content that a function will read, once.
func Deferred(read func() ([]byte, error)) *Content {
	c := &Content{read: sync.OnceValues(read)}
	c.hash = sync.OnceValue(func() string {
		data, _ := c.Bytes() // what cannot be read is never served
		sum := sha256.Sum256(data)
		return hex.EncodeToString(sum[:])
	})
	return c
}

// InMemory returns content that is at hand.
func InMemory(data []byte) *Content {
	c := Deferred(func() ([]byte, error) { return data, nil })
	c.isRead.Store(true)
	return c
}

// Bytes returns the same each time. The caller must not change them.
func (c *Content) Bytes() ([]byte, error) {
	c.isRead.Store(true)
	return c.read()
}

// Hash returns the SHA-256 of the bytes, in hexadecimal.
func (c *Content) Hash() string { return c.hash() }

// Held returns how many bytes it keeps in memory. Nil keeps none.
func (c *Content) Held() int {
	if c == nil || !c.isRead.Load() {
		return 0
	}
	data, _ := c.read() // what cannot be read takes no room
	return len(data)
}

// StandsFor reports whether a later look at the same file adds nothing. That is so if this one has yet to be read.
// Either may be nil.
func (c *Content) StandsFor(later *Content) bool {
	if c == nil || later == nil {
		return c == later
	}
	if !c.isRead.Load() {
		return true
	}
	old, oldErr := c.Bytes()
	fresh, freshErr := later.Bytes()
	return bytes.Equal(old, fresh) && (oldErr == nil) == (freshErr == nil)
}
