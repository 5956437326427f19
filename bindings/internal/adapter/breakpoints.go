package adapter

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/google/go-dap"

	"github.com/lyrebird/lyrebird/bindings/internal/debugger"
)

func (a *adapter) setBreakpoints(given *dap.SetBreakpointsArguments) (any, error) {
	var requests []debugger.BreakpointRequest
	for _, b := range given.Breakpoints {
		trigger := debugger.Trigger{Condition: b.Condition, HitCondition: b.HitCondition, LogMessage: b.LogMessage}
		requests = append(requests, debugger.BreakpointRequest{Line: b.Line + 1 - a.firstLine, Trigger: trigger})
	}
	if given.Breakpoints == nil {
		for _, line := range given.Lines {
			requests = append(requests, debugger.BreakpointRequest{Line: line + 1 - a.firstLine})
		}
	}

	source, unread := a.sources.read(given.Source)
	if errors.Is(unread, errNoSource) {
		return nil, unread
	}
	answers := []dap.Breakpoint{}
	for _, b := range a.debugger.SetBreakpoints(source, given.Source.SourceReference == 0, requests) {
		answer := verdict(b.ID, cmp.Or(unread, b.Problem))
		answer.Source = &given.Source
		answer.Line = a.editorLine(b.Line)
		answers = append(answers, answer)
	}
	return dap.SetBreakpointsResponseBody{Breakpoints: answers}, nil
}

// verdict tells whether a breakpoint works. The problem is nil if it does.
func verdict(id int, problem error) dap.Breakpoint {
	if problem != nil {
		return dap.Breakpoint{Id: id, Message: problem.Error()}
	}
	return dap.Breakpoint{Id: id, Verified: true}
}

// Moved implements debugger.Editor.
func (a *adapter) Moved(b *debugger.Breakpoint, line int) {
	moved := dap.Breakpoint{Id: b.ID, Verified: true, Line: a.editorLine(line)}
	if line == 0 {
		moved = verdict(b.ID, errors.New("its line has been removed"))
	}
	a.tell("breakpoint", dap.BreakpointEventBody{Reason: "changed", Breakpoint: moved})
}

func (a *adapter) setExceptionBreakpoints(given *dap.SetExceptionBreakpointsArguments) (any, error) {
	for _, filter := range given.Filters {
		if filter != faultsFilter {
			return nil, fmt.Errorf("there is no filter %q; the only one is %q", filter, faultsFilter)
		}
	}
	a.debugger.StopOnFaults(slices.Contains(given.Filters, faultsFilter))
	return nil, nil
}

// dataBreakpointInfo names a datum by its JSON, which the editor keeps and gives back. For anything else the ID is null.
func (*adapter) dataBreakpointInfo(stop *debugger.Stop, given *dap.DataBreakpointInfoArguments) (any, error) {
	find, within := stop.DatumIn, given.VariablesReference
	if within == 0 {
		find, within = stop.DatumRead, given.FrameId
	}
	datum, err := find(within, given.Name)
	if err != nil {
		return dap.DataBreakpointInfoResponseBody{Description: err.Error()}, nil //nolint:nilerr // the protocol wants it so
	}
	id, err := json.Marshal(datum)
	return dap.DataBreakpointInfoResponseBody{
		DataId:      string(id),
		Description: datum.Title,
		AccessTypes: []dap.DataBreakpointAccessType{"write"},
	}, err
}

func (a *adapter) setDataBreakpoints(given *dap.SetDataBreakpointsArguments) (any, error) {
	var requests []debugger.DataRequest
	for _, b := range given.Breakpoints {
		request := debugger.DataRequest{Trigger: debugger.Trigger{Condition: b.Condition, HitCondition: b.HitCondition}}
		_ = json.Unmarshal([]byte(b.DataId), &request.Datum) // an ID that is not one of ours leaves no entity, which is refused
		requests = append(requests, request)
	}
	answers := []dap.Breakpoint{}
	for _, b := range a.debugger.SetDataBreakpoints(requests) {
		answers = append(answers, verdict(b.ID, b.Problem))
	}
	return dap.SetDataBreakpointsResponseBody{Breakpoints: answers}, nil
}
