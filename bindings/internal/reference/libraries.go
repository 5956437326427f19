package reference

import "github.com/lyrebird/lyrebird/bindings/internal/loader"

// library is a standard library, and the global that holds it.
type library struct {
	global string
	class  class
}

// partialLibraries are the standard libraries that scripts have only a part of. The editor's settings turn off the language
// server's own descriptions of them, so that it flags the rest.
var partialLibraries = []library{
	{global: "debug", class: class{name: "DebugLibrary", doc: "Describes code, and changes nothing.", members: []member{
		field("getinfo", "fun(target: integer|function|thread, what?: string|integer|function, also?: string): table?",
			"As in Lua, without `func`."),
		field("traceback", "fun(...: any): string", ""),
	}}},
	{global: "io", class: class{name: "IOLibrary", doc: "There are no files. What is written is printed.", members: []member{
		field("write", "fun(...: string|number): true", ""),
		field("flush", "fun(): true", ""),
		field("type", "fun(value: any): string?", ""),
		field("stdin", "Stream", ""),
		field("stdout", "Stream", ""),
		field("stderr", "Stream", ""),
	}}},
	{global: "os", class: class{name: "OSLibrary", doc: "There is no calendar, and no environment.", members: []member{
		field("clock", "fun(): number", "Seconds of game time."),
		field("time", "fun(): integer", "Whole seconds of game time."),
	}}},
	{global: "package", class: class{name: "PackageLibrary", doc: "The tables behind `require`.", members: []member{
		field("config", "string", ""),
		field("path", "string", "Where `require` looks, within the feature."),
		field("cpath", "string", "Unused."),
		field("loaded", "table<string, any>", ""),
		field("preload", "table<string, function>", ""),
		field("seeall", "fun(module: table)", ""),
	}}},
}

var stream = class{name: "Stream", doc: "A standard stream.", members: []member{
	field("write", "fun(self: Stream, ...: string|number): true", ""),
	field("flush", "fun(self: Stream): true", ""),
	field("setvbuf", "fun(self: Stream, mode: string): true", "Does nothing."),
}}

func (f *typeFile) partialLibraries() {
	f.class(stream)
	for _, library := range partialLibraries {
		f.class(library.class)
		f.line("%s = {}", library.global)
	}

	// Turning off the language server's description of package also turns off that of require.
	f.line("")
	f.doc(loader.Require().Doc)
	f.line("---@param module string\n---@return any\nfunction require(module) end")
}
