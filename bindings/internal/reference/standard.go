package reference

import "github.com/lyrebird/lyrebird/bindings/internal/loader"

// The standard libraries that scripts have only a part of. The editor's settings turn off the language server's own
// descriptions of them, so that it flags the rest.
var partialLibraries = []struct {
	global string
	result
}{
	{"debug", result{"DebugLibrary", "Describes code, and changes nothing.", [][3]string{
		{"getinfo", "fun(target: integer|function|thread, what?: string|integer|function, also?: string): table?", "As in Lua, without `func`."},
		{"traceback", "fun(...: any): string", ""},
	}}},
	{"io", result{"IOLibrary", "There are no files. What is written is printed.", [][3]string{
		{"write", "fun(...: string|number): true", ""}, {"flush", "fun(): true", ""}, {"type", "fun(value: any): string?", ""},
		{"stdin", "Stream", ""}, {"stdout", "Stream", ""}, {"stderr", "Stream", ""},
	}}},
	{"os", result{"OSLibrary", "There is no calendar, and no environment.", [][3]string{
		{"clock", "fun(): number", "Seconds of game time."}, {"time", "fun(): integer", "Whole seconds of game time."},
	}}},
	{"package", result{"PackageLibrary", "The tables behind `require`.", [][3]string{
		{"config", "string", ""}, {"path", "string", "Where `require` looks, within the feature."}, {"cpath", "string", "Unused."},
		{"loaded", "table<string, any>", ""}, {"preload", "table<string, function>", ""}, {"seeall", "fun(module: table)", ""},
	}}},
}

var stream = result{"Stream", "A standard stream.", [][3]string{
	{"write", "fun(self: Stream, ...: string|number): true", ""},
	{"flush", "fun(self: Stream): true", ""},
	{"setvbuf", "fun(self: Stream, mode: string): true", "Does nothing."},
}}

func (f *typeFile) partialLibraries() {
	f.result(stream)
	for _, library := range partialLibraries {
		f.result(library.result)
		f.line("%s = {}", library.global)
	}
	// The language server's own description of require went with that of package.
	f.line("")
	f.doc(loader.Require().Doc)
	f.line("---@param module string\n---@return any\nfunction require(module) end")
}
