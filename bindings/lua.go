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
	chunk, err := sandbox.Compile(file, source, sandbox.Limits(limits))
	if err == nil {
		state := sandbox.New(sandbox.Config{Limits: sandbox.Limits(limits), Print: func(L *lua.LState, text string) {
			if _, err := io.WriteString(stdout, text+"\n"); err != nil {
				sandbox.Raise(L, "cannot print: %v", err)
			}
		}})
		_, err = state.Call(sandbox.CallBudget, state.Load(chunk))
	}
	if err == nil {
		return nil
	}
	fault := api.Fault(err)
	if fault.File = cmp.Or(fault.File, file); fault.File == file {
		loader.Quote(fault, &loader.File{Data: source})
	}
	return fault
}

// verifyLua is sandbox.Verify for the ways into Lua that return faults.
func verifyLua() def.Faults {
	if err := sandbox.Verify(); err != nil {
		return def.Faults{api.Fault(err)}
	}
	return nil
}
