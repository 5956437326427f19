package playback

import (
	"regexp"
	"slices"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Place matches a file and line within a message.
var Place = regexp.MustCompile(`\S*\.lua:\d+`)

// Gist returns a text that is equal for two events unless they differ in more than the places of scripts.
func Gist(e *event.Event) []byte { return jsonl.Encode(GistFields(e)) }

// GistFields returns the fields of an event, without the places of scripts.
func GistFields(e *event.Event) jsonl.Object {
	if e.Kind != event.Log && e.Kind != event.Fault && e.Kind != event.AbilityRefused {
		return jsonl.Event(e)
	}
	var fields jsonl.Object
	for key, value := range e.Fields() {
		if text, ok := value.(string); ok {
			value = Place.ReplaceAllString(text, "")
		}
		if !slices.Contains([]string{"file", "line", "source_line", "trace"}, key) {
			fields = append(fields, key, value)
		}
	}
	return fields
}
