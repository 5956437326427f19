package loader

import (
	"fmt"
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// consoleID is the feature that the console's lines run as.
const consoleID = "console"

// Eval runs an expression or some statements between two ticks, and returns the results as text. The
// entities become globals first. Globals last from one call to the next.
func (s *Session) Eval(code string, entities map[string]def.Entity) ([]string, *def.Fault) {
	c := s.running.catalog
	if s.console == nil {
		s.console = c.Prepare(consoleID, consoleID, &Source{}, s.host, c.Limits)
		s.console.Script.Phase = api.Playing
	}
	script := s.console.Script
	for _, name := range sortedKeys(entities) {
		script.State.Globals().RawSetString(name, s.host.Bridge.Entity(entities[name]))
	}

	texts, err := s.evaluate(code, c.Limits)
	if err == nil {
		return texts, nil
	}
	f := script.Fault(err)
	c.Annotate(f)
	if f.File == consoleID {
		Quote(f, &File{Data: []byte(code)})
	}
	return nil, f
}

// evaluate runs code as an expression if it is one, and otherwise as statements.
func (s *Session) evaluate(code string, limits sandbox.Limits) (texts []string, err error) {
	chunk, err := sandbox.Compile(consoleID, []byte("return "+code), limits)
	if err != nil {
		chunk, err = sandbox.Compile(consoleID, []byte(code), limits)
	}
	if err != nil {
		return nil, err
	}

	state := s.console.Script.State
	results, err := state.Call(sandbox.CallBudget, state.Load(chunk))
	if err != nil {
		return nil, err
	}

	// A value's __tostring is a script too, and so needs a budget.
	_, err = state.Call(sandbox.CallBudget, sandbox.Func(func(L *lua.LState) int {
		for _, v := range results {
			texts = append(texts, s.format(L, v))
		}
		return 0
	}))
	return texts, err
}

// format returns the text of a result: the contents of plain data, and what tostring gives for anything else.
func (s *Session) format(L *lua.LState, v lua.LValue) string {
	data, unfit := s.host.Bridge.Copy(L, v)
	if unfit != nil || data == nil {
		return sandbox.ToString(L, v)
	}
	p := &printer{world: s.World}
	p.write(data)
	return p.String()
}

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
