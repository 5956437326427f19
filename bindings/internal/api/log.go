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
			c.log(c.L, level, sandbox.ToString(c.L, c.Arg(1)), c.logFields(2))
			return 0
		}))
	}
	return o.Build(nil)
}

// logFields never refuses a field: what is not plain data is logged as text.
func (c Call) logFields(i int) *plain.Table {
	if !c.given(i) {
		return nil
	}
	table, ok := c.Arg(i).(*lua.LTable)
	if !ok {
		c.Reject(i, "a table, as in { health = 10 }")
	}
	fields := &plain.Table{}
	for key, v := range value.Pairs(c.L, table) {
		copied, bad := c.Host.Bridge.Copy(c.L, v)
		if bad != nil {
			copied = sandbox.ToString(c.L, v)
		}
		c.charge(changeCost)
		fields.Set(sandbox.ToString(c.L, key), copied)
	}
	return fields
}

// log emits a message from the calling line. One that is written before play waits for [Script.FlushLogs].
func (s *Script) log(L *lua.LState, level, message string, fields *plain.Table) {
	sandbox.Spend(L, logCost)
	sandbox.Charge(L, int64(len(message)/8))
	if s.Host.pure.forDisplay {
		return
	}
	at := sandbox.Caller(L)
	s.pendingLogs = append(s.pendingLogs, event.Event{
		Kind:   event.Log,
		Name:   level,
		Text:   message,
		Detail: &event.LogDetail{At: def.Origin{Feature: s.Feature, File: at.File, Line: at.Line}, Fields: fields},
	})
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
