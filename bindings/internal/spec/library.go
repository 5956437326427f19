package spec

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/scripts"
)

// LibraryPath starts the file names of the spec library, whose lines messages leave out.
const LibraryPath = "(spec library)/"

// library holds the files of the spec library by name. Each is compiled when a spec first needs it.
var library = sync.OnceValue(func() map[string]func() *sandbox.Chunk {
	chunks := map[string]func() *sandbox.Chunk{}
	names, _ := fs.Glob(scripts.FS, "spec/*.lua") // the pattern is valid
	for _, name := range names {
		module := strings.TrimSuffix(path.Base(name), ".lua")
		chunks[module] = sync.OnceValue(func() *sandbox.Chunk { return compileLibrary(name) })
	}
	return chunks
})

func compileLibrary(name string) *sandbox.Chunk {
	source, _ := fs.ReadFile(scripts.FS, name) // the name is from a listing
	chunk, err := sandbox.Compile(LibraryPath+path.Base(name), source, sandbox.Limits{})
	if err != nil {
		panic("spec: the embedded library is broken: " + err.Error())
	}
	return chunk
}

// libraryCalls are the functions of the spec library that the runner calls. Its init.lua says when.
type libraryCalls struct {
	collect, finishBody, finishTest lua.LValue
}

// assignedGlobals returns the set of globals that a spec file assigns to.
func assignedGlobals(spec *loader.File, limits sandbox.Limits) *lua.LTable {
	names := value.NewTable(0, 0)
	chunk, err := spec.Compile(limits)
	if err != nil {
		return names // running the file reports it
	}
	for _, w := range chunk.Warnings(func(string) bool { return true }) {
		if w.Kind == sandbox.AssignedGlobal {
			names.RawSetString(w.Name, lua.LTrue)
		}
	}
	return names
}

// install runs the spec library in a script. assigned is the set from assignedGlobals.
func install(script *api.Script, assigned *lua.LTable, sweep lua.LGFunction) (libraryCalls, error) {
	host := libraryHost(assigned, sweep)
	results, err := script.State.Call(sandbox.LoadBudget, script.State.Load(library()["init"]()), host)
	if err != nil {
		return libraryCalls{}, err
	}
	return libraryCalls{collect: results[0], finishBody: results[1], finishTest: results[2]}, nil
}

// libraryHost returns the table of Go functions that each file of the spec library is given. A trial's copy of the
// spec shares them, so they find their script through their thread.
func libraryHost(assigned *lua.LTable, sweep lua.LGFunction) *lua.LTable {
	host := value.NewTable(0, 6)
	host.RawSetString("assigned", assigned)
	offer := func(name string, fn lua.LGFunction) { host.RawSetString(name, sandbox.Func(fn)) }

	offer("file", func(L *lua.LState) int {
		L.Push(sandbox.Of(L).Load(library()[L.CheckString(1)]()))
		return 1
	})
	offer("where", func(L *lua.LState) int {
		at := outsideLibrary(sandbox.Traceback(L))
		L.Push(lua.LString(at.File))
		L.Push(lua.LNumber(at.Line))
		return 2
	})
	offer("suggest", func(L *lua.LState) int {
		var candidates []string
		for _, v := range value.Pairs(L, L.CheckTable(2)) {
			candidates = append(candidates, v.String())
		}
		if match := def.Suggest(L.CheckString(1), candidates); match != "" {
			L.Push(lua.LString(match))
		} else {
			L.Push(lua.LNil)
		}
		return 1
	})
	offer("use_world", func(L *lua.LState) int {
		options := api.Of(L).ReadOrRaise(L, kinds.UseWorld, L.Get(1), func() string { return "use_world: options" })
		options.At = outsideLibrary(sandbox.Traceback(L))
		L.Push(&lua.LUserData{Value: options, Metatable: lua.LNil})
		return 1
	})
	// As a member of the API, sweep warns of surplus arguments.
	member := api.Function("sweep(options: table)", "", func(c api.Call) int {
		c.RefuseInTrial()
		return sweep(c.L)
	})
	host.RawSetString("sweep", member.Bind())
	return host
}

// outsideLibrary returns the innermost place in a traceback that is not in the spec library.
func outsideLibrary(trace []sandbox.Frame) sandbox.Position {
	for _, frame := range trace {
		if !strings.HasPrefix(frame.File, LibraryPath) {
			return frame.Position
		}
	}
	return sandbox.Position{}
}

// traceEntry matches an entry of a fault's trace.
var traceEntry = regexp.MustCompile(`^(.*?):(\d+)( in .*)?$`)

// blameCaller moves a fault out of the spec library, to the line that called it.
func blameCaller(f *def.Fault) {
	f.Trace = slices.DeleteFunc(slices.Clone(f.Trace), func(call string) bool { return strings.HasPrefix(call, LibraryPath) })
	if len(f.Trace) == 0 || f.File != "" && !strings.HasPrefix(f.File, LibraryPath) {
		return
	}
	if parts := traceEntry.FindStringSubmatch(f.Trace[0]); parts != nil {
		f.File = parts[1]
		f.Source = ""
		f.Line, _ = strconv.Atoi(parts[2]) // it is all digits
		f.Message = strings.TrimPrefix(f.Message, f.String()+": ")
	}
}
