package loader

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Specs compare what world:console returns, so this text never changes. People are shown that of package api.

// longestResult is about the most bytes of one result that a person can read.
const longestResult = 8 << 10

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// printer writes plain data much as Lua would be written.
type printer struct {
	strings.Builder
	world *runtime.World
}

// write writes any plain data. An entity goes by its name and number.
func (p *printer) write(data any) {
	switch v := data.(type) {
	case string:
		fmt.Fprintf(p, "%.*q", longestResult, v)
	case float64:
		fmt.Fprintf(p, "%.14g", v)
	case geom.Vec3:
		fmt.Fprintf(p, "vec3(%.6g, %.6g, %.6g)", v.X, v.Y, v.Z)
	case def.Entity:
		info, _ := p.world.Info(v) // one that is gone has no name
		fmt.Fprintf(p, "%s#%d", info.Name, v.ID())
	case def.ItemHandle:
		fmt.Fprintf(p, "item %s", v.Item)
	case plain.Handle:
		p.WriteString(plain.TypeName(v) + " handle")
	case *plain.Table:
		p.writeTable(v)
	default:
		fmt.Fprint(p, v)
	}
}

// writeTable leaves out the entries past [longestResult].
func (p *printer) writeTable(t *plain.Table) {
	p.WriteString("{")
	count := 0
	for key, item := range t.All() {
		count++
		if count > 1 {
			p.WriteString(",")
		}
		p.WriteString(" ")
		if p.Len() > longestResult {
			p.WriteString("…")
			break
		}

		// The entries of the list part come first, and need no key.
		if name, ok := key.(string); ok && identifier.MatchString(name) {
			p.WriteString(name + " = ")
		} else if count > t.Len() {
			p.WriteString("[")
			p.write(key)
			p.WriteString("] = ")
		}
		p.write(item)
	}
	if count > 0 {
		p.WriteString(" ")
	}
	p.WriteString("}")
}
