package contract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Names lists all that a client may rely on, a line each: the requests, their results, the messages and the events, with
// their fields and values. A field goes by its path and its kind of JSON, so the names of the Go types are free to change.
func Names() string {
	var lines []string
	for _, request := range protocol.Requests {
		lines = appendNames(lines, "request "+request.Name, "", shapeOf(request.Body))
		if result := shapeOf(request.Result); result.kind != nothing {
			lines = appendNames(lines, "result "+request.Name, "", result)
		}
	}
	for _, message := range protocol.Messages {
		lines = appendNames(lines, "message "+message.Name, "", shapeOf(message.Body))
	}
	for _, name := range commonEventFields {
		lines = append(lines, "event *."+name)
	}
	for _, kind := range eventKinds() {
		lines = append(lines, "event "+kind.String())
		for _, name := range eventFields(kind) {
			lines = append(lines, "event "+kind.String()+"."+name)
		}
	}
	lines = append(lines, "event "+event.Cue.String()+"."+protocol.CueLookField)
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "\n") + "\n"
}

// appendNames adds the lines of a value and of all within it. Mark follows the path of one that is optional.
func appendNames(lines []string, path, mark string, s *shape) []string {
	lines = append(lines, fmt.Sprintf("%s%s: %s", path, mark, describe(s)))
	s = s.innermost()
	for _, value := range s.values {
		lines = append(lines, fmt.Sprintf("%s = %s", path, value))
	}
	for _, f := range s.fields {
		lines = appendNames(lines, path+"."+f.name, strings.TrimPrefix(f.marked(), f.name), f.shape)
	}
	return lines
}

func describe(s *shape) string {
	words := string(s.kind)
	if s.item != nil {
		words += " of " + describe(s.item)
	}
	if s.nullable {
		words += " or null"
	}
	return words
}
