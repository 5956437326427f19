package spec

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// tracer writes events as text that is the same on every machine, and from any working folder.
type tracer struct {
	names   map[def.Entity]string
	folders *strings.Replacer // removes the folders of features from paths
	// room is how many more values the line may have. A table can hold itself, or another many times over.
	room int
}

func newTracer(sources []*loader.Source) *tracer {
	// The longest path goes first, since one folder may be inside another.
	slices.SortFunc(sources, func(a, b *loader.Source) int { return cmp.Compare(len(b.Path), len(a.Path)) })
	var pairs []string
	for _, s := range sources {
		if s.Path != "." {
			pairs = append(pairs, s.Path+string(filepath.Separator), "")
		}
	}
	return &tracer{names: map[def.Entity]string{}, folders: strings.NewReplacer(pairs...)}
}

// unsteady are the fields that depend on the clock, or on where code is.
var unsteady = []string{"seconds", "file", "line", "source_line", "trace"}

// text returns a line for each event of some kinds, or of any if there are none.
func (t *tracer) text(events []event.Event, kinds []event.Kind) string {
	const mostValues = 10_000
	var b strings.Builder
	for _, e := range events {
		e = asTraced(e)
		switch e.Kind {
		case event.Spawn:
			t.names[e.Entity] = e.Name[strings.IndexByte(e.Name, ':')+1:]
		case event.Join:
			t.names[e.Entity] = "player"
		}
		if len(kinds) > 0 && !slices.Contains(kinds, e.Kind) {
			continue
		}
		t.room = mostValues
		fmt.Fprintf(&b, "tick %d %s", e.Tick, e.Kind)
		for key, v := range e.Fields() {
			if key != "tick" && key != "kind" && !slices.Contains(unsteady, key) {
				fmt.Fprintf(&b, " %s=%s", key, t.value(v, 0))
			}
		}
		b.WriteByte('\n')
	}
	return b.String()
}

var (
	word     = regexp.MustCompile(`^[A-Za-z_][\w.:]*$`)
	fileName = regexp.MustCompile(`\.(lua|csv|tsv)\b`)
)

// value writes plain data that is inside depth tables. Numbers are rounded to six places.
func (t *tracer) value(v any, depth int) string {
	const deepest = 16
	t.room--
	if t.room < 0 || depth > deepest {
		return "…"
	}
	switch v := v.(type) {
	case string:
		if fileName.MatchString(v) {
			v = filepath.ToSlash(t.folders.Replace(v))
		}
		if word.MatchString(v) && v != "true" && v != "false" {
			return v
		}
		return strconv.Quote(v)
	case float64:
		size := math.Abs(v)
		if size < 5e-7 {
			return "0"
		}
		if size < 1e9 {
			return strconv.FormatFloat(math.Round(v*1e6)/1e6, 'f', -1, 64)
		}
	case geom.Vec3:
		return fmt.Sprintf("(%s, %s, %s)", t.value(v.X, depth), t.value(v.Y, depth), t.value(v.Z, depth))
	case def.Entity:
		return fmt.Sprintf("%s#%d", t.names[v], v.ID())
	case plain.Handle:
		kind, serial := v.Identity()
		return fmt.Sprintf("%s#%d", kind, serial)
	case *plain.Table:
		return t.table(v, depth)
	}
	return fmt.Sprint(v)
}

// table writes a list in its order, and any other table sorted.
func (t *tracer) table(v *plain.Table, depth int) string {
	var items []string
	isList := v.Size() == v.Len()
	for key, item := range v.All() {
		if isList {
			items = append(items, t.value(item, depth+1))
		} else {
			items = append(items, t.value(key, depth+1)+"="+t.value(item, depth+1))
		}
	}
	if !isList {
		slices.Sort(items)
	}
	return "{" + strings.Join(items, ", ") + "}"
}

// asTraced gives a log's values the text of tostring, so that no stored trace depends on how they are shown.
func asTraced(e event.Event) event.Event {
	if detail, ok := e.Detail.(*event.LogDetail); ok && detail.InTraces != nil {
		e.Text = detail.InTraces.Text
		e.Detail = detail.InTraces.Detail
	}
	return e
}
