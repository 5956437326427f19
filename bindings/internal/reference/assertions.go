package reference

import "slices"

// otherWords stands for the words of a chain, which combine in more ways than can be listed.
var otherWords = []member{field("[string]", "any", "")}

// valueChecks are the assertions and matchers that take nothing but the value.
var valueChecks = []string{
	"truthy", "falsy", "is_true", "is_false", "is_nil", "is_not_nil",
	"is_number", "is_string", "is_table", "is_function", "is_boolean", "is_userdata", "is_thread",
}

const (
	comparisonType = "fun(expected: any, actual: any, message?: any): ...: any"
	namespaceParam = `namespace: "assertion"|"matcher"|"modifier"`
)

var assertions = []member{
	field("equal", comparisonType, "They are `==`."),
	field("same", comparisonType, "They have the same contents, at any depth."),
	field("near", "fun(expected: any, actual: any, tolerance: number, message?: any): ...: any",
		"Two numbers or vectors are no further apart than this."),
	field("matches", "fun(pattern: string, text: any, ...: any): ...: any",
		"The text matches a Lua pattern. Returns the captures."),
	field("unique", "fun(list: table, deep?: any, message?: any): ...: any", "No two items are equal, or with `deep` the same."),
	field("returned_arguments", "fun(count: integer, ...: any): ...: any", "So many values follow the count."),
	field("has_error", "fun(body: function, expected?: any, message?: any): ...: any",
		"The function raises an error. Returns it, without its place."),
	field("error_matches", "fun(body: function, pattern: string, ...: any): ...: any",
		"The function raises an error that matches a Lua pattern."),
	field("spy", "fun(spy: any, message?: any): SpyAssert", "Starts an assertion about a spy's calls."),
	field("stub", "fun(stub: any, message?: any): SpyAssert", "Starts an assertion about a stub's calls."),
	field("array", "fun(list: table): ArrayAssert", "Starts an assertion about a list's holes."),
	field("message", "fun(message: any): Assert", "Starts an assertion whose failure begins with this."),
	field("register",
		"fun(self: Assert, "+namespaceParam+", name: string, callback: function, positive?: string, negative?: string)",
		"Adds a word to this file's chains. The last two are the keys of its messages in `say`."),
	field("unregister", "fun(self: Assert, "+namespaceParam+", name: string)", "Removes a word."),
	field("snapshot", "fun(self: Assert): Snapshot", "Marks a point to which spies, formatters and parameters can be reverted."),
	field("add_formatter", "fun(self: Assert, formatter: function)", "Prints the values in failures for which it returns a text."),
	field("remove_formatter", "fun(self: Assert, formatter: function)", ""),
	field("set_parameter", "fun(self: Assert, name: string, value: any)",
		"`TableFormatLevel` is how deep tables print, or -1 for no limit."),
	field("get_parameter", "fun(self: Assert, name: string): any", ""),
	field("format", "fun(self: Assert, arguments: table): table", "Replaces each argument with its printed form."),
	field("level", "fun(self: Assert, level: integer): table", ""),
	field("get_level", "fun(self: Assert, level: any): integer?", ""),
}

// assertClasses describes the global assert, and the chains that start from it.
func assertClasses() []class {
	onValues := slices.Concat(
		assertions,
		fieldsOfType("fun(value: any, message?: any): ...: any", valueChecks...),
		fieldsOfType("Assert", "is", "are", "has", "is_not", "are_not", "has_no"),
		otherWords,
	)
	onSpies := slices.Concat(
		fieldsOfType("SpyAssert", "was", "was_not", "called"),
		fieldsOfType("fun(...: any)", "called_with", "returned_with"),
		fieldsOfType("fun(times: integer, message?: any)",
			"called_at_least", "called_at_most", "called_more_than", "called_less_than"),
		otherWords,
	)
	holes := field("holes", "fun(length?: integer): integer?", "The list has a nil among its items. Returns the index of the first.")
	onArrays := slices.Concat([]member{holes}, fieldsOfType("ArrayAssert", "has", "no", "has_no"), otherWords)
	revert := field("revert", "fun(self: Snapshot)", "Undoes what came after it.")

	return []class{
		{name: "Assert", members: onValues, call: "fun(value: any, message?: any, ...: any): any, ...: any"},
		{name: "SpyAssert", members: onSpies, call: "fun(times?: integer, message?: any)"},
		{name: "ArrayAssert", members: onArrays},
		{name: "Snapshot", members: []member{revert}, call: "fun()"},
	}
}

// spyClasses describes the globals spy, stub and mock, and what they make.
func spyClasses() []class {
	const (
		newSpy  = "fun(callback?: function): Spy|function"
		newStub = "fun(target?: table, key?: any, ...: any): Spy"
		newMock = "fun(object: table|function, stubbed?: boolean, answer?: any): any"
	)
	spy := []member{
		field("calls", "SpyCall[]", "The arguments of each call."),
		field("returnvals", "SpyCall[]", "The results of each call."),
		field("clear", "fun(self: Spy): Spy", "Forgets its calls."),
		field("revert", "fun(self: Spy): any", "Puts back what it replaced, and returns that."),
		field("on_call_with", "fun(...: any): StubAnswer", "Chooses a stub's answer to these values or matchers."),
		field("by_default", "StubAnswer", "Chooses a stub's answer to any other call."),
	}
	answers := []member{
		field("returns", "fun(...: any): Spy", "Makes a stub return these."),
		field("invokes", "fun(callback: any): Spy", "Makes a stub call this."),
	}

	return []class{
		{name: "Spy", members: slices.Concat(spy, otherWords, answers), call: "fun(...: any): ...: any"},
		{name: "SpyCall", members: []member{
			field("refs", "any[]", "The values themselves."),
			field("vals", "any[]", "Copies, as they were then."),
		}},
		{name: "StubAnswer", members: answers},
		{name: "Spies", call: newSpy, members: []member{
			field("new", newSpy, "A spy that calls the function, if there is one."),
			field("on", "fun(target: table, key: any): Spy", "Replaces `target[key]` with a spy on it until the test ends."),
			field("is_spy", "fun(value: any): boolean", ""),
		}},
		{name: "Stubs", call: newStub, members: []member{
			field("new", newStub, "Replaces `target[key]` until the test ends. The stub returns the remaining arguments."),
		}},
		{name: "Mocks", call: newMock, members: []member{
			field("new", newMock, "Spies on every function of a table until the test ends, or stubs each."),
			field("clear", "fun(object: table): any", "Forgets the calls of them all."),
			field("revert", "fun(object: table): any", "Puts them all back."),
		}},
	}
}

// matchClasses describes the global match, and what it makes.
func matchClasses() []class {
	matchers := slices.Concat(
		[]member{
			field("_", "Matcher", "Any value."),
			field("equal", "fun(expected: any): Matcher", "A value that is `==`."),
			field("same", "fun(expected: any): Matcher", "A value with the same contents."),
			field("ref", "fun(object: any): Matcher", "This very object."),
			field("near", "fun(expected: any, tolerance: number): Matcher", "A number or a vector no further away than this."),
			field("matches", "fun(pattern: string, start?: integer, plain?: boolean): Matcher",
				"A text that matches a Lua pattern."),
			field("unique", "fun(deep?: boolean): Matcher", "A table without duplicates."),
			field("is_matcher", "fun(value: any): boolean", ""),
		},
		fieldsOfType("fun(...: Matcher): Matcher", "any_of", "all_of", "none_of"),
		fieldsOfType("fun(): Matcher", valueChecks...),
		fieldsOfType("Match", "is", "is_not"),
		otherWords,
	)
	return []class{
		{name: "Match", members: matchers},
		{name: "Matcher", call: "fun(value: any): boolean"},
	}
}
