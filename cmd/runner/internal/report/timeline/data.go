package timeline

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// longestData is about how many bytes a script's table or text gets in a line.
const longestData = 120

// data words what a script passed with a message or a log, after a space, or returns "" if it passed nothing.
func (t *Timeline) data(e *event.Event) string {
	table, _ := e.Detail.(*plain.Table)
	if detail, ok := e.Detail.(*event.LogDetail); ok {
		table = detail.Fields
	}
	if table.Size() == 0 {
		return ""
	}
	return " with " + t.entries(table, longestData)
}

// entries words a table, as in "amount 25, source Ada". Once the room is used up, it only counts the rest.
func (t *Timeline) entries(table *plain.Table, room int) string {
	var parts []string
	isList := table.Size() == table.Len()
	for key, value := range table.All() {
		if room <= 0 {
			parts = append(parts, fmt.Sprintf("%d more", table.Size()-len(parts)))
			break
		}
		name := ""
		if !isList {
			name = t.key(key) + " "
		}
		part := name + t.value(value, room-len(name))
		parts = append(parts, part)
		room -= len(part) + len(", ")
	}
	return strings.Join(parts, ", ")
}

func (t *Timeline) key(key any) string {
	if name, ok := key.(string); ok {
		return shorten(name)
	}
	return t.value(key, longestData)
}

// value words plain data. Each level of tables takes some of the room, which bounds their depth too.
func (t *Timeline) value(value any, room int) string {
	switch v := value.(type) {
	case nil:
		return "none"
	case float64:
		return term.Number(v)
	case string:
		return `"` + shorten(v) + `"`
	case geom.Vec3:
		return fmt.Sprintf("(%s, %s, %s)", term.Number(v.X), term.Number(v.Y), term.Number(v.Z))
	case def.Entity:
		return t.roster.name(v)
	case def.ItemHandle:
		return v.Item
	case *plain.Table:
		if v.Size() == 0 {
			return "empty"
		}
		return "(" + t.entries(v, room-len("(, )")) + ")"
	}
	return jsonl.Key(value)
}

// exactly is [Timeline.value] for two values that it would word alike.
func (t *Timeline) exactly(value, other any) string {
	switch v := value.(type) {
	case float64:
		return strconv.FormatFloat(v, 'g', -1, 64)
	case geom.Vec3:
		return fmt.Sprintf("(%v, %v, %v)", v.X, v.Y, v.Z)
	case string:
		otherText, _ := other.(string)
		return `"` + shorten(fromDifference(v, otherText)) + `"`
	case def.Entity:
		return fmt.Sprintf("%s#%d", t.roster.members[v].name, v.ID())
	}
	return jsonl.Key(value)
}

// shorten cuts a long text after a word, or if the first word is too long, between two characters.
func shorten(text string) string {
	if len(text) <= longestData {
		return text
	}
	end := strings.LastIndexByte(text[:longestData+1], ' ')
	if end <= 0 {
		end = runeStart(text, longestData)
	}
	return text[:end] + term.CutMark
}

// fromDifference leaves out the words that a text shares with the start of another.
func fromDifference(text, other string) string {
	shared := 0
	for shared < min(len(text), len(other)) && text[shared] == other[shared] {
		shared++
	}
	start := strings.LastIndexByte(text[:shared], ' ') + 1
	if shared-start > longestData/2 {
		start = runeStart(text, shared-longestData/2)
	}
	if start == 0 {
		return text
	}
	return term.CutMark + text[start:]
}

// runeStart returns where the character begins that an offset lies in.
func runeStart(text string, offset int) int {
	for offset > 0 && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}
