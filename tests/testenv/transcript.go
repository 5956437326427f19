package testenv

import (
	"strings"
	"sync"
)

// Transcript is output that a test can read while it is written.
type Transcript struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (t *Transcript) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.text.Write(data)
}

func (t *Transcript) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.text.String()
}
