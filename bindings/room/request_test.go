package room

import (
	"maps"
	"testing"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
)

func TestEachRequestHasItsHandler(t *testing.T) {
	unused := maps.Clone(handlers)
	for _, request := range protocol.Requests {
		h, ok := handlers[request.Body]
		delete(unused, request.Body)
		if !ok {
			t.Errorf("%q has no handler: write a method of Room that takes a *%v, and add it to handlers in request.go",
				request.Name, request.Body)
		} else if h.result != request.Result {
			t.Errorf("the handler of %q returns %v, and its row in protocol.Requests says %v: make them agree",
				request.Name, h.result, request.Result)
		}
	}
	for body := range unused {
		t.Errorf("no client can reach the handler of %v: add a row for it to protocol.Requests", body)
	}
}
