package rewrite

import "github.com/yuin/gopher-lua/ast"

// UseKind says what code does with a variable.
type UseKind int

// The accesses that Compile records.
const (
	GlobalRead UseKind = iota
	GlobalWrite
	FileLocalWrite // by a function, to a local declared outside every function
	FieldRead      // of a global's field, whose Name is like "os.date"
	FieldProbe     // of the same, by code that sets it or tests whether it is there
)

// Use is one access to a variable.
type Use struct {
	Kind UseKind
	Name string
	Line int
}

// scope tracks the visible locals.
type scope struct {
	names  []string         // in order of declaration
	levels map[string][]int // for each name, the levels of the functions that declare it
}

func (r *rewriter) declare(names ...string) {
	s := &r.scope
	if s.levels == nil {
		s.levels = map[string][]int{}
	}
	for _, name := range names {
		r.rebind(name)
		s.names = append(s.names, name)
		s.levels[name] = append(s.levels[name], r.function.level)
	}
}

func (s *scope) mark() int { return len(s.names) }

// release forgets the locals declared since mark.
func (s *scope) release(mark int) {
	for _, name := range s.names[mark:] {
		s.levels[name] = s.levels[name][:len(s.levels[name])-1]
	}
	s.names = s.names[:mark]
}

// level returns the level of the function that declares a name, if it is a local.
func (s *scope) level(name string) (level int, local bool) {
	levels := s.levels[name]
	if len(levels) == 0 {
		return 0, false
	}
	return levels[len(levels)-1], true
}

// kindOf returns Lua's word for a variable in messages.
func (r *rewriter) kindOf(name string) string {
	level, local := r.scope.level(name)
	switch {
	case !local:
		return "global"
	case level < r.function.level:
		return "upvalue"
	}
	return "local"
}

func (r *rewriter) read(e *ast.IdentExpr) {
	if _, local := r.scope.level(e.Value); !local {
		r.constant(e.Line(), e.Value)
		r.uses = append(r.uses, Use{Kind: GlobalRead, Name: e.Value, Line: e.Line()})
	} else {
		r.setup.reads[e.Value]++
	}
}

func (r *rewriter) write(e *ast.IdentExpr) {
	r.rebind(e.Value)
	level, local := r.scope.level(e.Value)
	switch {
	case !local:
		r.constant(e.Line(), e.Value)
		r.uses = append(r.uses, Use{Kind: GlobalWrite, Name: e.Value, Line: e.Line()})
	case level == 0 && r.function.level > 0:
		r.setup.writers[len(r.uses)] = r.function.local
		r.uses = append(r.uses, Use{Kind: FileLocalWrite, Name: e.Value, Line: e.Line()})
	}
}

// noteField records an access, if e is a named field of a global.
func (r *rewriter) noteField(kind UseKind, e ast.Expr) {
	field, ok := e.(*ast.AttrGetExpr)
	if !ok {
		return
	}
	object := r.describe(field.Object)
	key, isNamed := field.Key.(*ast.StringExpr)
	if object.Kind == "global" && isNamed {
		r.uses = append(r.uses, Use{Kind: kind, Name: object.Name + "." + key.Value, Line: field.Line()})
	}
}

// tested rewrites an expression whose value may well be nil, as in `table.unpack or unpack`.
func (r *rewriter) tested(e ast.Expr) ast.Expr {
	r.noteField(FieldProbe, e)
	return r.expression(e)
}
