package kinds

import "github.com/lyrebird/lyrebird/runtime/def"

// cueHandlers is a table of handlers by their tags.
var cueHandlers = keyedList(tagName, cueHandler, func(cueTag string, h def.CueHandler) def.CueHandler {
	h.Tag = cueTag
	return h
})

var cueHandler = record("CueHandler", func(h *def.CueHandler) []entry {
	onCue := callback("fun(entity: lyrebird.Entity, params: lyrebird.CueParams)", Script.OnCue)
	return []entry{
		field("on_execute", onCue, &h.OnExecute, "For executions and `entity:cue`."),
		field("on_active", onCue, &h.OnActive, "When a lasting effect begins."),
		field("on_removed", onCue, &h.OnRemoved, "When it ends."),
		field("override", negated, &h.Climb, "False lets the cue climb on to its parent's handlers.").or(true),
		field("camera", list(cameraEffect), &h.Camera, "Started when the cue executes or becomes active."),
		look(&h.Look),
	}
})
