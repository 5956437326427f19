// Package syntax parses Lua 5.1 into gopher-lua's syntax tree.
//
// gopher-lua's own parser misreads some numerals, comments and white space,
// has no bound on nesting, and says only "syntax error". This one names what
// it expected. It never yields a FuncDefStmt: function statements become
// assignments, and `local function f` becomes `local f; f = function`.
package syntax

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

// MaxNesting is how deep blocks, brackets and operators may nest.
const MaxNesting = 200

// Error is a fault in source text.
type Error struct {
	// Line is the one to look at. Reached is the one that reading had got to, which is what Lua 5.1 names.
	// It is 0 for a fault that is found after reading.
	Line, Reached int
	Message       string
	// TooComplex is set when valid Lua exceeds a fixed limit.
	TooComplex bool
}

func (e *Error) Error() string { return fmt.Sprintf("%d: %s", e.Line, e.Message) }

// File is a parsed source.
type File struct {
	Body []ast.Stmt
	// Fingerprint hashes the tokens, so comments and spacing do not change it.
	Fingerprint [32]byte
	// TokenLines holds the line of each token, in order.
	TokenLines []int32
}

// parser is a recursive descent, one token ahead. It ends at the first fault by panicking with an *Error.
type parser struct {
	scanner
	token    token
	lastLine int // where the previous token ended
	depth    int
	inLoop   bool // whether break is allowed
	variadic bool // whether ... is allowed

	// These gather File.Fingerprint and File.TokenLines.
	digest  hash.Hash
	scratch []byte
	lines   []int32
}

// Parse parses a whole chunk. It skips a byte-order mark and a #! line.
func Parse(source string) (file *File, err *Error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			err = r
		default:
			panic(r)
		}
	}()
	p := &parser{
		scanner:  scanner{source: strings.TrimPrefix(source, "\xef\xbb\xbf"), line: 1},
		variadic: true,
		digest:   sha256.New(),
	}
	if strings.HasPrefix(source, "\xff\xfe") || strings.HasPrefix(source, "\xfe\xff") {
		p.fail(1, "the file is UTF-16; save it as UTF-8")
	}
	if strings.HasPrefix(p.source, "#!") {
		p.skipLine()
	}
	p.advance()
	file = &File{Body: p.block()}
	if p.token.kind != endOfFile {
		p.unexpected("'<eof>' expected")
	}
	p.digest.Sum(file.Fingerprint[:0])
	file.TokenLines = p.lines
	return file, nil
}

// advance reads the next token, and adds it to the fingerprint.
func (p *parser) advance() {
	p.lastLine = p.token.endLine
	p.token = p.scan()
	if p.token.kind == endOfFile {
		p.token.line = max(p.lastLine, 1)
		return
	}
	p.scratch = append(p.scratch[:0], byte(p.token.kind))
	p.scratch = binary.AppendUvarint(p.scratch, uint64(len(p.token.text)))
	p.scratch = append(p.scratch, p.token.text...)
	p.digest.Write(p.scratch)
	p.lines = append(p.lines, int32(p.token.line))
}

func (p *parser) lookahead() token {
	ahead := p.scanner
	return ahead.scan()
}

func (t token) is(text string) bool { return t.kind == symbol && t.text == text }

// accept consumes a keyword or punctuation, if that is the current token.
func (p *parser) accept(text string) bool {
	if !p.token.is(text) {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected("'" + text + "' expected")
	}
}

// close expects the token that ends what opener began on the given line.
func (p *parser) close(closer, opener string, line int) {
	if line != p.token.line && !p.token.is(closer) {
		p.unexpected(fmt.Sprintf("'%s' expected (to close '%s' at line %d)", closer, opener, line))
	}
	p.expect(closer)
}

func (p *parser) name() string {
	if p.token.kind != name {
		p.unexpected("a name expected")
	}
	text := p.token.text
	p.advance()
	return text
}

// foreignHabits explains spellings from other languages, by how they begin.
var foreignHabits = []struct{ prefix, hint string }{
	{"!=", "write ~= for 'not equal'"},
	{"!", "write 'not'"},
	{"&&", "write 'and'"},
	{"||", "write 'or'"},
	{"+=", "Lua has no +=; write x = x + 1"},
	{"-=", "Lua has no -=; write x = x - 1"},
	{"*=", "Lua has no *=; write x = x * 2"},
	{"++", "Lua has no ++; write x = x + 1"},
	{"//", "comments start with --"},
	{"::", "Lua 5.1 has no goto or labels; use break, return or an if"},
}

// unexpected fails at the current token, with a hint if that looks like another language.
func (p *parser) unexpected(what string) {
	if p.token.kind == endOfFile {
		p.fail(p.token.line, "%s near '<eof>'", what)
	}
	rest := p.source[p.at-len(p.token.source):]
	for _, habit := range foreignHabits {
		if strings.HasPrefix(rest, habit.prefix) {
			p.fail(p.token.line, "%s near '%s': %s", what, habit.prefix, habit.hint)
		}
	}
	p.fail(p.token.line, "%s near '%s'", what, abridge(p.token.source))
}

// descend counts a level of nesting. The caller lowers p.depth again.
func (p *parser) descend() {
	p.depth++
	if p.depth > MaxNesting {
		panic(&Error{Line: p.token.line, TooComplex: true, Message: fmt.Sprintf(
			"code is nested deeper than the limit of %d levels; move the inner part into a local or a function", MaxNesting)})
	}
}

// At gives a node its line and returns it.
func At[N ast.PositionHolder](line int, node N) N {
	node.SetLine(line)
	return node
}
