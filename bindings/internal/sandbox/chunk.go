package sandbox

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/syntax"
)

// Chunk is a compiled source file. It is immutable, so States on any number of
// goroutines may share it.
type Chunk struct {
	file        string
	program     *rewrite.Program
	fingerprint [32]byte
	tokenLines  []int32
}

// Compile compiles Lua 5.1 source text. The error is an *Error.
func Compile(file string, source []byte, limits Limits) (*Chunk, error) {
	// Chunks are cached, so one that was compiled wrongly would outlast the cause.
	if err := Verify(); err != nil {
		return nil, &Error{Position: Position{File: file}, Message: err.Error(), Value: lua.LString(err.Error())}
	}
	text := string(source)
	c, err := compile(file, text, limits.resolved())
	if err != nil {
		return nil, err
	}
	c.program.Text = text
	return c, nil
}

// compile is Compile without Verify, for limits that are resolved.
func compile(file, source string, limits Limits) (*Chunk, *Error) {
	if int64(len(source)) > limits.SourceBytes {
		message := fmt.Sprintf("the source is larger than the limit of %s; split it, or raise the limit with --%s",
			formatBytes(limits.SourceBytes), LimitSource)
		return nil, errorInSource(file, 1, LimitSource, message)
	}
	tree, fault := syntax.Parse(source)
	if fault != nil {
		return nil, syntaxError(file, fault)
	}
	program, fault := rewrite.Compile(file, tree, &helpers)
	if fault != nil {
		return nil, syntaxError(file, fault)
	}
	return &Chunk{file: file, program: program, fingerprint: tree.Fingerprint, tokenLines: tree.TokenLines}, nil
}

// syntaxError reports the line to look at. The value that a script gets names the line that Lua 5.1 would.
func syntaxError(file string, fault *syntax.Error) *Error {
	if fault.TooComplex {
		return errorInSource(file, fault.Line, LimitComplexity, fault.Message)
	}
	e := errorInSource(file, cmp.Or(fault.Reached, fault.Line), "", fault.Message)
	e.Line = fault.Line
	return e
}

func errorInSource(file string, line int, limit, message string) *Error {
	e := &Error{Position: Position{File: file, Line: line}, Message: message, Limit: limit}
	e.Value = lua.LString(e.Error())
	return e
}

// File returns the name that the chunk was compiled under.
func (c *Chunk) File() string { return c.file }

// Fingerprint is equal for sources that differ only in comments and spacing.
func (c *Chunk) Fingerprint() [32]byte { return c.fingerprint }

// Functions returns the main function and then those inside it. The caller must not change them.
func (c *Chunk) Functions() []*lua.FunctionProto { return c.program.Functions }

// Helper returns a function that compiled code has among its constants.
func Helper(h rewrite.Helper) *lua.LFunction { return helpers[h] }

// Relocate makes the State report old's code at fresh's lines, and returns the
// new line for each of old's lines that has code. Code already relocated to old
// moves on with it. It does nothing and returns nil if the fingerprints differ.
func (s *State) Relocate(old, fresh *Chunk) map[int]int {
	if old.fingerprint != fresh.fingerprint {
		return nil
	}
	moves := map[*lua.FunctionProto]*lua.FunctionProto{}
	for i, proto := range old.program.Functions {
		moves[proto] = fresh.program.Functions[i]
	}
	for proto, target := range s.relocated {
		if next := moves[target]; next != nil {
			s.relocated[proto] = next
		}
	}
	if s.relocated == nil {
		s.relocated = map[*lua.FunctionProto]*lua.FunctionProto{}
		s.neverLoaded = map[*Chunk]bool{}
	}
	// A version that only lent its lines has no code running, and remembering each would keep them all in memory.
	if !s.neverLoaded[old] {
		maps.Copy(s.relocated, moves)
	}
	delete(s.neverLoaded, old)
	s.neverLoaded[fresh] = true

	lines := map[int]int{}
	for i, line := range slices.Backward(old.tokenLines) {
		lines[int(line)] = int(fresh.tokenLines[i])
	}
	return lines
}
