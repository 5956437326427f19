package bindings

import (
	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Eval runs a line of a console, an expression or statements, with all that a feature may do in play. It
// returns the results as text, or a *def.Fault. The entities become globals, and globals last between lines.
func (g *Game) Eval(line string, entities map[string]def.Entity) ([]string, error) {
	return g.EvalIn("", line, entities)
}

// EvalIn is [Game.Eval] inside an active feature. The line has that feature's globals, modules and bare names, and its
// state as the global "state". The entities are globals of this line alone. An empty feature means none.
func (g *Game) EvalIn(feature, line string, entities map[string]def.Entity) ([]string, error) {
	g.recorder.recordEval(feature, line, entities)
	g.track.Record(func(s *loader.Session) { _, _ = s.Eval(feature, line, entities) })
	results, fault := g.session.Eval(feature, line, entities)
	if fault != nil {
		return nil, fault
	}
	return results, nil
}

// IsUnfinished reports whether a line for [Game.Eval] stops short, so that a console should ask for more of it.
//
// Deprecated: It serves the runner command, and keeps working. A host gives [Game.Eval] whole lines.
func (g *Game) IsUnfinished(line string) bool { return g.session.IsUnfinished(line) }
