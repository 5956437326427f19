package bindings

import (
	"cmp"
	"io"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// RunLua runs plain Lua in the sandbox, under the limits of one callback. What it prints goes to stdout.
// The error is a *def.Fault.
func RunLua(file string, source []byte, limits Limits, stdout io.Writer) error {
	if err := sandbox.Verify(); err != nil {
		return api.Fault(err)
	}
	err := compileAndRun(file, source, sandbox.Limits(limits), stdout)
	if err == nil {
		return nil
	}

	fault := api.Fault(err)
	fault.File = cmp.Or(fault.File, file)
	if fault.File == file {
		loader.Quote(fault, &loader.File{Data: source})
	}
	return fault
}

// compileAndRun runs a file in a new Lua state, and returns the sandbox's own error.
func compileAndRun(file string, source []byte, limits sandbox.Limits, stdout io.Writer) error {
	chunk, err := sandbox.Compile(file, source, limits)
	if err != nil {
		return err
	}

	printLine := func(L *lua.LState, _, shown string) {
		if _, err := io.WriteString(stdout, shown+"\n"); err != nil {
			sandbox.Raise(L, "cannot print: %v", err)
		}
	}
	state := sandbox.New(sandbox.Config{Limits: limits, Print: printLine, Show: api.Show})
	_, err = state.Call(sandbox.CallBudget, state.Load(chunk))
	return err
}

// verifyLua is sandbox.Verify for the ways into Lua that return faults.
func verifyLua() def.Faults {
	if err := sandbox.Verify(); err != nil {
		return def.Faults{api.Fault(err)}
	}
	return nil
}
