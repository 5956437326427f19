package adapter

import (
	"bytes"
	"sync"

	"github.com/google/go-dap"
)

// output is a stream of the program, which the editor shows in its console.
type output struct {
	wire     *wire
	category string
	mutex    sync.Mutex
	// unfinished is held back until its line ends, so that no character is split.
	unfinished []byte
}

func (o *output) Write(data []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.unfinished = append(o.unfinished, data...)
	o.send(bytes.LastIndexByte(o.unfinished, '\n') + 1)
	return len(data), nil
}

func (o *output) flush() {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.send(len(o.unfinished))
}

func (o *output) send(count int) {
	if count > 0 {
		o.wire.tell("output", dap.OutputEventBody{Category: o.category, Output: string(o.unfinished[:count])})
		o.unfinished = o.unfinished[count:]
	}
}
