package contract

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
)

// manual is where the manual describes each thing, and what has been found wrong with it so far.
type manual struct {
	// These are tables, with a row for each.
	requests, designerRequests, messages, codes, events passage
	// homes has the types that are described in a place of their own. Any other is described where it is used.
	homes    map[reflect.Type]home
	problems []string
}

// home is where a type is described. If it is a table of fields, each has a row, and no row is of anything else.
type home struct {
	passage
	tableOfFields bool
}

// CheckManual takes the text of docs/protocol.md and docs/cli.md. It returns a sentence for each request, message, event,
// field or value that they lack, and for each row of a table that the Go types lack.
func CheckManual(protocolPage, cliPage string) []string {
	m := readManual(protocolPage, cliPage)
	m.checkRequests(m.requests, false)
	m.checkRequests(m.designerRequests, true)

	var messages []string
	for _, message := range protocol.Messages {
		messages = append(messages, message.Name)
		if row, ok := m.messages.row(message.Name); ok {
			m.checkValue(row.column(1), shapeOf(message.Body))
		}
	}
	m.checkRows(m.messages, messages)
	m.checkRows(m.codes, protocol.Code("").Values())
	m.checkEvents()

	slices.Sort(m.problems)
	return slices.Compact(m.problems)
}

// readManual finds the tables and the homes. One that has moved is empty, so that all it should have is reported.
func readManual(protocolPage, cliPage string) *manual {
	under := func(heading string) passage { return section("docs/protocol.md", protocolPage, heading) }
	underCommand := func(heading string) passage { return section("docs/cli.md", cliPage, heading) }
	fields := func(table passage) home { return home{passage: table, tableOfFields: true} }
	return &manual{
		requests:         under("From the client").table("`type`"),
		designerRequests: under("Designer powers").table("`type`"),
		messages:         under("From the server").table("`type`"),
		codes:            under("Errors and limits").table("`code`"),
		events:           underCommand("JSON events").table("`kind`"),
		homes: map[reflect.Type]home{
			reflect.TypeFor[protocol.Snapshot]():    fields(under("Snapshot").table("Field")),
			reflect.TypeFor[protocol.Entity]():      fields(under("Entities").table("Field")),
			reflect.TypeFor[protocol.You]():         fields(under("You").table("Field")),
			reflect.TypeFor[protocol.Widget]():      {passage: under("Widgets")},
			reflect.TypeFor[protocol.Screen]():      {passage: under("Screens")},
			reflect.TypeFor[protocol.Node]():        {passage: under("Screens")},
			reflect.TypeFor[protocol.Entry]():       {passage: under("Entries")},
			reflect.TypeFor[protocol.Inspection]():  fields(under("Designer powers").table("Of `inspect`")),
			reflect.TypeFor[protocol.History]():     fields(under("Replays").table("Of `history`")),
			reflect.TypeFor[protocol.MapBox]():      {passage: under("Snapshot")},
			reflect.TypeFor[protocol.Walkable]():    {passage: under("Overlays")},
			reflect.TypeFor[protocol.Path]():        {passage: under("Overlays")},
			reflect.TypeFor[protocol.Shapes]():      {passage: under("Overlays")},
			reflect.TypeFor[protocol.Fault]():       {passage: under("Faults")},
			reflect.TypeFor[protocol.ScriptFault](): {passage: under("Faults")},
			reflect.TypeFor[protocol.Comparison]():  fields(underCommand("replay").table("Field")),
		},
	}
}

func (m *manual) report(p passage, format string, args ...any) {
	m.problems = append(m.problems, p.where+": "+fmt.Sprintf(format, args...))
}

// checkRequests checks the table of the designers' requests, or of the others.
func (m *manual) checkRequests(table passage, designer bool) {
	var names []string
	for _, request := range protocol.Requests {
		if request.Designer != designer {
			continue
		}
		names = append(names, request.Name)
		row, ok := table.row(request.Name)
		if !ok {
			continue // checkRows reports it
		}
		want := protocol.Each(shapeOf(request.Body).fields, field.marked)
		if got := row.column(1).names(); !slices.Equal(got, want) {
			m.report(row, "the fields are %v, and %v has %v", got, request.Body, want)
		}
		m.checkValue(row.column(2), shapeOf(request.Result))
	}
	m.checkRows(table, names)
}

// checkEvents allows other rows, since the command line prints lines that are not events.
func (m *manual) checkEvents() {
	for _, kind := range eventKinds() {
		row, ok := m.events.row(kind.String())
		if !ok {
			m.report(m.events, "the table needs a row for `%v`", kind)
			continue
		}
		for _, name := range eventFields(kind) {
			if !row.column(1).mentions(name) {
				m.report(row, "it does not mention the field `%s`", name)
			}
		}
	}
}

// checkRows checks that a table has a row for each of some names, and for no other.
func (m *manual) checkRows(table passage, want []string) {
	got := table.column(0).names()
	for _, name := range want {
		if !slices.Contains(got, name) {
			m.report(table, "the table needs a row for `%s`", name)
		}
	}
	for _, name := range got {
		if !slices.Contains(want, name) {
			m.report(table, "the table has `%s`, which package protocol lacks", name)
		}
	}
}

// checkValue checks that all the fields within a value are mentioned: in a passage, or else in the home of their type.
// So are the values of its strings, where those are fixed.
func (m *manual) checkValue(p passage, s *shape) {
	s = s.innermost()
	for _, value := range s.values {
		_, isCode := m.codes.row(value)
		if !p.mentions(value) && !isCode {
			m.report(p, "it does not mention the value `%s`", value)
		}
	}

	place, hasHome := m.homes[s.goType]
	if !hasHome {
		place = home{passage: p}
	}
	if place.tableOfFields {
		m.checkTableOfFields(place.passage, s)
		return
	}
	for _, f := range s.fields {
		if !place.mentions(f.name) {
			m.report(place.passage, "it does not mention the field `%s` of %v", f.name, s.goType)
		}
		m.checkValue(place.passage, f.shape)
	}
}

func (m *manual) checkTableOfFields(table passage, s *shape) {
	m.checkRows(table, protocol.Each(s.fields, func(f field) string { return f.name }))
	for _, f := range s.fields {
		if row, ok := table.row(f.name); ok {
			m.checkValue(row.column(1), f.shape)
		}
	}
}
