package api

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// logCost keeps a loop that logs from filling memory before its budget is spent.
const logCost = 100

func describeLog() *Object {
	o := &Object{Name: "log", Class: "Log", Doc: "Writes a message, with the feature, tick and line. `print` is `log.info`."}
	for _, level := range []string{"debug", "info", "warn", "error"} {
		o.Members = append(o.Members, Function(level+"(message: any, fields?: table)", "", func(c Call) int {
			if t, ok := c.Arg(1).(*lua.LTable); ok && t.Metatable == o.metatable {
				c.Reject(1, "the message")
			}
			text := sandbox.ToString(c.L, c.Arg(1))
			line := logLine{text: text, shown: sandbox.Readable(c.L, c.Arg(1), text)}
			line.fields, line.shownFields = c.logFields(2)
			c.log(c.L, level, line)
			return 0
		}))
	}
	return o.Build(nil)
}

// logLine is a message and its fields, both as tostring gives their values and as people are shown them.
type logLine struct {
	text, shown         string
	fields, shownFields *plain.Table
}

// logFields never refuses a field: what is not plain data is logged as text. The two tables are one, unless they differ.
func (c Call) logFields(i int) (fields, shown *plain.Table) {
	if !c.given(i) {
		return nil, nil
	}
	table, ok := c.Arg(i).(*lua.LTable)
	if !ok {
		c.Reject(i, "a table, as in { health = 10 }")
	}
	fields = &plain.Table{}
	readable := &plain.Table{}
	for key, v := range value.Pairs(c.L, table) {
		copied, bad := c.Host.Bridge.Copy(c.L, v)
		text := ""
		if bad != nil {
			text = sandbox.ToString(c.L, v)
			copied = text
		}
		c.charge(changeCost)
		name := sandbox.ToString(c.L, key)
		fields.Set(name, copied)
		if bad != nil {
			readable.Set(name, sandbox.Readable(c.L, v, text))
		}
	}
	if readable.Size() == 0 {
		return fields, fields
	}
	return fields, fields.With(readable)
}

func (s *Script) print(L *lua.LState, text, shown string) {
	s.log(L, "info", logLine{text: text, shown: shown})
}

// log emits a message from the calling line. One that is written before play waits for [Script.FlushLogs].
func (s *Script) log(L *lua.LState, level string, line logLine) {
	sandbox.Spend(L, logCost)
	sandbox.Charge(L, int64(len(line.text)/8))
	if printed := s.Host.pure.printed; printed != nil {
		*printed = append(*printed, line.shown)
	}
	if s.Host.pure.forDisplay {
		return
	}
	at := sandbox.Caller(L)
	detail := &event.LogDetail{At: def.Origin{Feature: s.Feature, File: at.File, Line: at.Line}, Fields: line.shownFields}
	if line.shown != line.text || line.shownFields != line.fields {
		detail.InTraces = &event.Event{Text: line.text, Detail: &event.LogDetail{At: detail.At, Fields: line.fields}}
	}
	s.pendingLogs = append(s.pendingLogs, event.Event{Kind: event.Log, Name: level, Text: line.shown, Detail: detail})
	if s.inPlay() {
		s.FlushLogs()
	}
}

// FlushLogs hands the world what the script logged before it was in play.
func (s *Script) FlushLogs() {
	for _, e := range s.pendingLogs {
		s.Host.World.Emit(e)
	}
	s.pendingLogs = s.pendingLogs[:0]
}
