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
			entry := placed(logger.Error(), e.Tick, detail.Origin)
			if len(detail.Trace) > 0 {
				entry.Strs("trace", detail.Trace)
			}
			entry.Msg(detail.Error())
		case *event.LogDetail:
			level, err := zerolog.ParseLevel(e.Name)
			if err != nil || level > zerolog.ErrorLevel {
				level = zerolog.InfoLevel
			}
			entry := placed(logger.WithLevel(level), e.Tick, detail.At)
			if detail.Fields.Size() > 0 && entry.Enabled() {
				entry.Interface("fields", loggable(detail.Fields, map[*plain.Table]bool{}))
			}
			entry.Msg(e.Text)
		default:
			if e.Kind == event.Reload {
				placed(logger.Info(), e.Tick, def.Origin{Feature: e.Name}).Float64("seconds", e.Value).Msg("reloaded: " + e.Text)
			}
		}
	}
}

// logWarning writes a warning that is no event. The logger may be nil.
func logWarning(logger *zerolog.Logger, tick int64, warning *def.Fault) {
	if logger != nil {
		placed(logger.Warn(), tick, warning.Origin).Msg(warning.Error())
	}
}

func placed(entry *zerolog.Event, tick int64, at def.Origin) *zerolog.Event {
	if entry.Int64("tick", tick); at.Feature != "" {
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
		list, object := []any{}, map[string]any{}
		for key, item := range v.All() {
			if item = loggable(item, written); v.Len() == v.Size() {
				list = append(list, item)
			} else {
				object[fmt.Sprint(key)] = item
			}
		}
		if v.Len() == v.Size() {
			return list
		}
		return object
	}
	return value
}
