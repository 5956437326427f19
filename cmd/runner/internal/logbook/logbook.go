// Package logbook writes what goes to standard error: logs and faults, as text or as JSON.
package logbook

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rs/zerolog"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/diagnostic"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Book is a log. Each entry is flushed as it is made. It belongs to one goroutine.
type Book struct {
	// SkipsScripts has [Book.Script] write nothing, since another book has had the same events.
	SkipsScripts bool

	out    *term.Output
	logger zerolog.Logger
	json   bool
	label  string // of the open line of progress
}

// ownKeys are the keys that a script's fields must not take the place of.
var ownKeys = []string{"feature", "tick", "script", "level", "message", "time", "caller", "error"}

// New returns a log that leaves out entries below a level: "debug", "info", "warn" or "error".
func New(out *term.Output, level string, json bool) *Book {
	logger := zerolog.New(out)
	if !json {
		logger = logger.Output(zerolog.ConsoleWriter{
			Out:           out,
			NoColor:       !out.Colour,
			PartsOrder:    []string{zerolog.LevelFieldName, zerolog.MessageFieldName},
			FieldsOrder:   ownKeys,
			FormatMessage: consoleMessage,
		})
	}
	return &Book{out: out, logger: logger.Level(parseLevel(level)), json: json}
}

func consoleMessage(message any) string {
	text, _ := message.(string)
	return term.Lines(text, "    ")
}

func parseLevel(name string) zerolog.Level {
	level, err := zerolog.ParseLevel(name)
	if err != nil || name == "" {
		return zerolog.InfoLevel
	}
	return level
}

// Script writes a Log event.
func (b *Book) Script(e *event.Event) { b.ScriptInTest("", e) }

// ScriptInTest writes a Log event with the name of its test, unless that is empty.
func (b *Book) ScriptInTest(test string, e *event.Event) {
	if b.SkipsScripts {
		return
	}
	entry := b.logger.WithLevel(parseLevel(e.Name))
	if !entry.Enabled() {
		return
	}
	entry.Int64("tick", e.Tick)
	taken := ownKeys
	if test != "" {
		entry.Str("test", term.Cut(test))
		taken = append(slices.Clip(ownKeys), "test")
	}
	if detail, ok := e.Detail.(*event.LogDetail); ok {
		if detail.At.Feature != "" {
			entry.Str("feature", detail.At.Feature)
		}
		if detail.At.File != "" {
			entry.Str("script", detail.At.String())
		}
		addFields(entry, detail.Fields, taken)
	}
	b.send(entry, e.Text)
}

// addFields adds a script's fields, cut as the table would be in an event. One whose name is taken gets a prefix.
func addFields(entry *zerolog.Event, fields *plain.Table, taken []string) {
	written := 0
	for key, value := range fields.All() {
		if written > term.LongestText {
			entry.Str(term.CutMark, term.CutMark)
			return
		}
		name := term.Line(jsonl.Key(key))
		text := jsonl.Encode(value)
		if slices.Contains(taken, name) {
			name = "fields." + name
		}
		entry.RawJSON(name, text)
		written += len(name) + len(text)
	}
}

// Info writes a note of the program's own.
func (b *Book) Info(format string, args ...any) {
	b.send(b.logger.Info(), fmt.Sprintf(format, args...))
}

// Warn writes a problem that stops nothing.
func (b *Book) Warn(err error) { b.send(b.logger.Warn(), err.Error()) }

// Error writes any error as a fault.
func (b *Book) Error(err error) {
	if faults, ok := errors.AsType[def.Faults](err); ok {
		b.Faults(faults...)
	} else if f, ok := errors.AsType[*def.Fault](err); ok {
		b.Faults(f)
	} else {
		b.Faults(&def.Fault{Message: err.Error()})
	}
}

// Faults writes faults as diagnostics. Warnings among them count as the level "warn".
func (b *Book) Faults(faults ...*def.Fault) {
	for _, f := range faults {
		level := zerolog.ErrorLevel
		if f.Warning {
			level = zerolog.WarnLevel
		}
		switch {
		case level < b.logger.GetLevel():
		case b.json:
			jsonl.Write(b.out, append(jsonl.Object{"level", level.String()}, diagnostic.Fields(f)...))
		default:
			diagnostic.Write(b.out, f)
		}
	}
	b.out.Flush()
}

// Progress adds a mark to the line with a label, unless the log is JSON or leaves out the level "info".
func (b *Book) Progress(label string, style term.Style, mark string) {
	if b.json || b.logger.GetLevel() > zerolog.InfoLevel {
		return
	}
	if label != b.label {
		b.EndProgress()
		b.out.Printf("%s ", term.Line(label))
		b.label = label
	}
	b.out.Printf("%s", b.out.Paint(style, mark))
	b.out.Flush()
}

// EndProgress ends the line of marks, if one is open.
func (b *Book) EndProgress() {
	if b.label != "" {
		b.label = ""
		b.out.Printf("\n")
		b.out.Flush()
	}
}

func (b *Book) send(entry *zerolog.Event, message string) {
	b.EndProgress()
	entry.Str(zerolog.MessageFieldName, term.Cut(message)).Send()
	b.out.Flush()
}
