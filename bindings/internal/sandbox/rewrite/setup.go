package rewrite

import "github.com/yuin/gopher-lua/ast"

// setup finds the file-level local functions that only the main chunk calls. They run at each load,
// so a reload loses nothing that they assign. Locals that share a name count as one.
type setup struct {
	names   map[ast.Expr]string // of the file-level local that each value is stored in
	reads   map[string]int      // of locals
	calls   map[string]int      // of locals, by the main chunk
	writers map[int]string      // by index of a use, the local function that makes it
}

func newSetup() setup {
	return setup{
		names:   map[ast.Expr]string{},
		reads:   map[string]int{},
		calls:   map[string]int{},
		writers: map[int]string{},
	}
}

// isFileLocal reports whether e is a local, seen from the main chunk.
func (r *rewriter) isFileLocal(e ast.Expr) bool {
	return r.function.level == 0 && r.describe(e).Kind == "local"
}

// filter leaves out the uses that such functions make.
func (s *setup) filter(uses []Use) (kept []Use) {
	for i, use := range uses {
		if name := s.writers[i]; s.calls[name] == 0 || s.calls[name] != s.reads[name] {
			kept = append(kept, use)
		}
	}
	return kept
}
