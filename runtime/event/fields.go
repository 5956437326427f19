package event

import (
	"iter"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// LogDetail is the Detail of a [Log] event.
type LogDetail struct {
	At     def.Origin
	Fields *plain.Table
	// InTraces has the Text and the Detail that golden traces hold, in which values are as tostring gives them.
	// It is nil if they are the same.
	//
	// Deprecated: It serves the runner command, and keeps working. A host reads the event's own Text.
	InTraces *Event
}

// format is how a kind of event is shown: the name of the kind, and the keys of its Name, Text, Value, Old and Source.
// An empty key leaves that field out.
type format struct{ kind, name, text, value, old, source string }

var formats = [endOfKinds]format{
	Spawn:            {kind: "spawn", name: "pawn", text: "name"},
	Destroy:          {kind: "destroy"},
	Join:             {kind: "join", text: "name"},
	Possess:          {kind: "possess", source: "pawn"},
	Attribute:        {kind: "attribute", name: "attribute", text: "by", value: "value", old: "old", source: "source"},
	EffectApplied:    {kind: "effect_applied", name: "effect", text: "lifetime", value: "stacks", source: "source"},
	EffectRefused:    {kind: "effect_refused", name: "effect", text: "reason", source: "source"},
	EffectRemoved:    {kind: "effect_removed", name: "effect", text: "reason"},
	AbilityStarted:   {kind: "ability_started", name: "ability", value: "level"},
	AbilityRefused:   {kind: "ability_refused", name: "ability", text: "reason"},
	AbilityEnded:     {kind: "ability_ended", name: "ability", text: "reason"},
	Message:          {kind: "event", name: "tag"},
	Cue:              {kind: "cue", name: "tag", text: "phase", source: "source"},
	Phase:            {kind: "phase", name: "tag", text: "change"},
	Feature:          {kind: "feature", name: "feature", text: "change"},
	Reload:           {kind: "reload", name: "feature", text: "message", value: "seconds"},
	Log:              {kind: "log", name: "level", text: "message"},
	Fault:            {kind: "fault"},
	Record:           {kind: "record", name: "metric", value: "value"},
	Finish:           {kind: "finish"},
	Announce:         {kind: "announce", text: "message"},
	Item:             {kind: "item", name: "item", text: "change", value: "count"},
	Loot:             {kind: "loot", name: "table", text: "item", value: "count", source: "looter"},
	Pickup:           {kind: "pickup", name: "pickup", source: "source"},
	Preview:          {kind: "preview", name: "structure", text: "state"},
	PlacementRefused: {kind: "placement_refused", name: "structure", text: "reason"},
	Structure:        {kind: "structure", name: "structure", text: "change", source: "builder"},
	Notice:           {kind: "notice", name: "name"},
}

// format returns the zero value for an unknown kind.
func (k Kind) format() *format {
	if k >= endOfKinds {
		return &formats[0]
	}
	return &formats[k]
}

// Fields yields the event as named plain values, as JSON output and specs show it. Fields that are
// not set are left out.
func (e *Event) Fields() iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		wantsMore := true
		put := func(key string, value any) {
			isSet := value != "" && value != def.Entity(0) && value != (*plain.Table)(nil)
			if wantsMore && key != "" && isSet {
				wantsMore = yield(key, value)
			}
		}
		keys := e.Kind.format()
		put("tick", float64(e.Tick))
		put("kind", keys.kind)
		put("entity", e.Entity)
		put(keys.name, e.Name)
		if e.Kind == Log && wantsMore {
			wantsMore = yield(keys.text, e.Text) // A log's message is shown even if it is empty.
		} else {
			put(keys.text, e.Text)
		}
		put(keys.value, e.Value)
		put(keys.old, e.Old)
		put(keys.source, e.Source)
		putDetail(e.Detail, put)
	}
}

// putDetail hands the fields of an event's Detail to put, which drops those that are not set.
func putDetail(detail any, put func(string, any)) {
	switch d := detail.(type) {
	case *plain.Table:
		put("payload", d)
	case []def.Refusal:
		put("message", d[0].Message)
	case *def.Cue:
		if d.Location != nil {
			put("location", *d.Location)
		}
		if d.Normal != nil {
			put("normal", *d.Normal)
		}
		put("magnitude", d.Magnitude)
		put("level", d.Level)
		put("params", d.Extra)
	case *def.Preview:
		position, yaw := d.Pose()
		put("valid", d.Reason == "")
		put("reason", d.Reason)
		put("position", position)
		put("yaw", yaw)
		put("size", d.Size)
		if d.Host != 0 {
			put("host", float64(d.Host))
			put("socket", d.Socket)
		}
	case *LogDetail:
		putOrigin(d.At, put)
		put("fields", d.Fields)
	case *def.Fault:
		put("message", d.Message)
		put("hint", d.Hint)
		putOrigin(d.Origin, put)
		put("in", d.Subject())
		put("source_line", d.Source)
		if len(d.Trace) > 0 {
			trace := &plain.Table{}
			for i, call := range d.Trace {
				trace.Set(i+1, call)
			}
			put("trace", trace)
		}
	}
}

func putOrigin(o def.Origin, put func(string, any)) {
	put("feature", o.Feature)
	put("file", o.File)
	if o.Line > 0 {
		put("line", float64(o.Line))
	}
}
