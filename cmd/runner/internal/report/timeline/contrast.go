package timeline

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/playback"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

const (
	// mostContrasts is how many fields that differ are named.
	mostContrasts = 4
	// A script's table can be deep, or hold one table many times over. JSON shows no more of it than these bounds do.
	deepestContrast = 32
	mostCompared    = 1 << 20
)

// Contrast words an event of this game and one of another, so that the difference between them shows. Where their
// sentences are the same, it adds the fields that are not, as in "Ada hears Event.Hit with amount 25".
func (t *Timeline) Contrast(e *event.Event, other *Timeline, otherEvent *event.Event) (own, others string) {
	_, sentence := t.sentence(e)
	_, otherSentence := other.sentence(otherEvent)
	if sentence != otherSentence {
		return t.Phrase(e), other.Phrase(otherEvent)
	}
	c := contrast{games: [2]*Timeline{t, other}}
	c.tables("", fieldsOf(e), fieldsOf(otherEvent), 0)
	return sentence + c.words(0), sentence + c.words(1)
}

// fieldsOf returns the fields that are compared. A table holds no infinity, so one is put in as text.
func fieldsOf(e *event.Event) *plain.Table {
	fields := &plain.Table{}
	for pair := range slices.Chunk(playback.GistFields(e), 2) {
		value := pair[1]
		number, _ := value.(float64)
		vector, _ := value.(geom.Vec3)
		if !geom.IsFinite(number) || !vector.IsFinite() {
			value = fmt.Sprint(value)
		}
		fields.Set(pair[0], value)
	}
	return fields
}

// contrast collects the fields in which two events differ, in each game's words.
type contrast struct {
	games    [2]*Timeline
	found    [2][]string
	compared int
}

func (c *contrast) done() bool { return len(c.found[0]) > mostContrasts || c.compared > mostCompared }

// tables compares two tables key by key. The prefix is their path, and either may be nil.
func (c *contrast) tables(prefix string, a, b *plain.Table, depth int) {
	for key, value := range a.All() {
		if c.done() {
			return
		}
		c.values(prefix+c.games[0].key(key), value, b.Get(key), depth)
	}
	for key, value := range b.All() {
		if c.done() {
			return
		}
		if a.Get(key) == nil {
			c.values(prefix+c.games[1].key(key), nil, value, depth)
		}
	}
}

func (c *contrast) values(path string, a, b any, depth int) {
	c.compared++
	tableA, aIsTable := a.(*plain.Table)
	tableB, bIsTable := b.(*plain.Table)
	if depth > deepestContrast {
		return
	}
	switch {
	case depth == 0 && (aIsTable || bIsTable) && tableA.Size()+tableB.Size() > 0:
		// The script that sent a payload knows its fields by their own names.
		c.tables("", tableA, tableB, depth+1)
	case aIsTable && bIsTable:
		c.tables(path+".", tableA, tableB, depth+1)
	case aIsTable || bIsTable || !bytes.Equal(jsonl.Encode(a), jsonl.Encode(b)):
		c.add(path, a, b)
	}
}

func (c *contrast) add(path string, a, b any) {
	first := c.games[0].value(a, longestData)
	second := c.games[1].value(b, longestData)
	if first == second {
		first = c.games[0].exactly(a, b)
		second = c.games[1].exactly(b, a)
	}
	c.found[0] = append(c.found[0], path+" "+first)
	c.found[1] = append(c.found[1], path+" "+second)
}

// words returns what to add to the sentence of game 0 or game 1.
func (c *contrast) words(side int) string {
	found := c.found[side]
	switch {
	case len(found) == 0:
		return ""
	case len(found) > mostContrasts:
		return " with " + strings.Join(found[:mostContrasts], ", ") + " and more"
	}
	return " with " + strings.Join(found, ", ")
}
