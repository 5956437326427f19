package bindings

import (
	"fmt"

	"github.com/rs/zerolog"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// logTo returns what writes a world's logs, faults and reloads to a logger, or nil for nil.
func logTo(logger *zerolog.Logger) func(event.Event) {
	if logger == nil {
		return nil
	}
	return func(e event.Event) {
		switch detail := e.Detail.(type) {
		case *def.Fault:
			logFault(logger, e.Tick, detail)
		case *event.LogDetail:
			logMessage(logger, e, detail)
		default:
			if e.Kind == event.Reload {
				logReload(logger, e)
			}
		}
	}
}

func logFault(logger *zerolog.Logger, tick int64, fault *def.Fault) {
	entry := withOrigin(logger.Error(), tick, fault.Origin)
	if len(fault.Trace) > 0 {
		entry.Strs("trace", fault.Trace)
	}
	entry.Msg(fault.Error())
}

// logMessage writes a Log event at the level that it names, or at info if that is unknown or above error.
func logMessage(logger *zerolog.Logger, e event.Event, detail *event.LogDetail) {
	level, err := zerolog.ParseLevel(e.Name)
	if err != nil || level > zerolog.ErrorLevel {
		level = zerolog.InfoLevel
	}

	entry := withOrigin(logger.WithLevel(level), e.Tick, detail.At)
	if detail.Fields.Size() > 0 && entry.Enabled() {
		entry.Interface("fields", loggable(detail.Fields, map[*plain.Table]bool{}))
	}
	entry.Msg(e.Text)
}

func logReload(logger *zerolog.Logger, e event.Event) {
	entry := withOrigin(logger.Info(), e.Tick, def.Origin{Feature: e.Name})
	entry.Float64("seconds", e.Value)
	entry.Msg("reloaded: " + e.Text)
}

// logWarning writes a warning that is no event. The logger may be nil.
func logWarning(logger *zerolog.Logger, tick int64, warning *def.Fault) {
	if logger != nil {
		withOrigin(logger.Warn(), tick, warning.Origin).Msg(warning.Error())
	}
}

// withOrigin adds the tick to an entry, and the feature and the script's line where they are known.
func withOrigin(entry *zerolog.Event, tick int64, at def.Origin) *zerolog.Event {
	entry.Int64("tick", tick)
	if at.Feature != "" {
		entry.Str("feature", at.Feature)
	}
	if at.File != "" {
		entry.Str("script", at.String())
	}
	return entry
}

// loggable turns plain data into what encodes as JSON. A table that is held twice is written once, since
// such tables could multiply without bound.
func loggable(value any, written map[*plain.Table]bool) any {
	switch v := value.(type) {
	case plain.Handle:
		_, serial := v.Identity()
		return serial
	case geom.Vec3:
		return map[string]float64{"x": v.X, "y": v.Y, "z": v.Z}
	case *plain.Table:
		if written[v] {
			return "(the same table again)"
		}
		written[v] = true
		return loggableTable(v, written)
	}
	return value
}

// loggableTable returns a slice for a table that is a list, and a map for any other.
func loggableTable(table *plain.Table, written map[*plain.Table]bool) any {
	if table.Len() == table.Size() {
		list := []any{}
		for _, item := range table.All() {
			list = append(list, loggable(item, written))
		}
		return list
	}

	object := map[string]any{}
	for key, item := range table.All() {
		object[fmt.Sprint(key)] = loggable(item, written)
	}
	return object
}
