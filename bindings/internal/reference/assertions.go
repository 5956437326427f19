package reference

// otherWords stands for the words of a chain, which combine in more ways than can be listed.
var otherWords = [3]string{"[string]", "any"}

// kindChecks are the assertions and matchers that take nothing but the value.
var kindChecks = []string{
	"truthy", "falsy", "is_true", "is_false", "is_nil", "is_not_nil", "is_number", "is_string", "is_table", "is_function", "is_boolean",
	"is_userdata", "is_thread",
}

// withType adds a field of one type for each name.
func withType(fields [][3]string, luaType string, names ...string) [][3]string {
	for _, name := range names {
		fields = append(fields, [3]string{name, luaType})
	}
	return fields
}

func assertClasses() []specClass {
	const (
		compare   = "fun(expected: any, actual: any, message?: any): ...: any"
		namespace = `namespace: "assertion"|"matcher"|"modifier"`
	)
	assertions := [][3]string{
		{"equal", compare, "They are `==`."},
		{"same", compare, "They have the same contents, at any depth."},
		{"near", "fun(expected: any, actual: any, tolerance: number, message?: any): ...: any", "Two numbers or vectors are no further apart than this."},
		{"matches", "fun(pattern: string, text: any, ...: any): ...: any", "The text matches a Lua pattern. Returns the captures."},
		{"unique", "fun(list: table, deep?: any, message?: any): ...: any", "No two items are equal, or with `deep` the same."},
		{"returned_arguments", "fun(count: integer, ...: any): ...: any", "So many values follow the count."},
		{"has_error", "fun(body: function, expected?: any, message?: any): ...: any", "The function raises an error. Returns it, without its place."},
		{"error_matches", "fun(body: function, pattern: string, ...: any): ...: any", "The function raises an error that matches a Lua pattern."},
		{"spy", "fun(spy: any, message?: any): SpyAssert", "Starts an assertion about a spy's calls."},
		{"stub", "fun(stub: any, message?: any): SpyAssert", "Starts an assertion about a stub's calls."},
		{"array", "fun(list: table): ArrayAssert", "Starts an assertion about a list's holes."},
		{"message", "fun(message: any): Assert", "Starts an assertion whose failure begins with this."},
		{
			"register", "fun(self: Assert, " + namespace + ", name: string, callback: function, positive?: string, negative?: string)",
			"Adds a word to this file's chains. The last two are the keys of its messages in `say`.",
		},
		{"unregister", "fun(self: Assert, " + namespace + ", name: string)", "Removes a word."},
		{"snapshot", "fun(self: Assert): Snapshot", "Marks a point to which spies, formatters and parameters can be reverted."},
		{"add_formatter", "fun(self: Assert, formatter: function)", "Prints the values in failures for which it returns a text."},
		{"remove_formatter", "fun(self: Assert, formatter: function)"},
		{"set_parameter", "fun(self: Assert, name: string, value: any)", "`TableFormatLevel` is how deep tables print, or -1 for no limit."},
		{"get_parameter", "fun(self: Assert, name: string): any"},
		{"format", "fun(self: Assert, arguments: table): table", "Replaces each argument with its printed form."},
		{"level", "fun(self: Assert, level: integer): table"},
		{"get_level", "fun(self: Assert, level: any): integer?"},
	}
	assertions = withType(assertions, "fun(value: any, message?: any): ...: any", kindChecks...)
	assertions = withType(assertions, "Assert", "is", "are", "has", "is_not", "are_not", "has_no")

	spies := [][3]string{{"was", "SpyAssert"}, {"was_not", "SpyAssert"}, {"called", "SpyAssert"}}
	spies = withType(spies, "fun(...: any)", "called_with", "returned_with")
	spies = withType(spies, "fun(times: integer, message?: any)", "called_at_least", "called_at_most", "called_more_than", "called_less_than")

	arrays := [][3]string{{"holes", "fun(length?: integer): integer?", "The list has a nil among its items. Returns the index of the first."}}
	arrays = withType(arrays, "ArrayAssert", "has", "no", "has_no")

	return []specClass{
		{result{"Assert", "", append(assertions, otherWords)}, "fun(value: any, message?: any, ...: any): any, ...: any"},
		{result{"SpyAssert", "", append(spies, otherWords)}, "fun(times?: integer, message?: any)"},
		{result{"ArrayAssert", "", append(arrays, otherWords)}, ""},
		{result{"Snapshot", "", [][3]string{{"revert", "fun(self: Snapshot)", "Undoes what came after it."}}}, "fun()"},
	}
}

func spyClasses() []specClass {
	const (
		stub = "fun(target?: table, key?: any, ...: any): Spy"
		mock = "fun(object: table|function, stubbed?: boolean, answer?: any): any"
	)
	answers := [][3]string{
		{"returns", "fun(...: any): Spy", "Makes a stub return these."},
		{"invokes", "fun(callback: any): Spy", "Makes a stub call this."},
	}
	spy := [][3]string{
		{"calls", "SpyCall[]", "The arguments of each call."},
		{"returnvals", "SpyCall[]", "The results of each call."},
		{"clear", "fun(self: Spy): Spy", "Forgets its calls."},
		{"revert", "fun(self: Spy): any", "Puts back what it replaced, and returns that."},
		{"on_call_with", "fun(...: any): StubAnswer", "Chooses a stub's answer to these values or matchers."},
		{"by_default", "StubAnswer", "Chooses a stub's answer to any other call."},
		otherWords,
	}
	return []specClass{
		{result{"Spy", "", append(spy, answers...)}, "fun(...: any): ...: any"},
		{result{"SpyCall", "", [][3]string{{"refs", "any[]", "The values themselves."}, {"vals", "any[]", "Copies, as they were then."}}}, ""},
		{result{"StubAnswer", "", answers}, ""},
		{result{"Spies", "", [][3]string{
			{"new", "fun(callback?: function): Spy|function", "A spy that calls the function, if there is one."},
			{"on", "fun(target: table, key: any): Spy", "Replaces `target[key]` with a spy on it until the test ends."},
			{"is_spy", "fun(value: any): boolean"},
		}}, "fun(callback?: function): Spy|function"},
		{result{"Stubs", "", [][3]string{
			{"new", stub, "Replaces `target[key]` until the test ends. The stub returns the remaining arguments."},
		}}, stub},
		{result{"Mocks", "", [][3]string{
			{"new", mock, "Spies on every function of a table until the test ends, or stubs each."},
			{"clear", "fun(object: table): any", "Forgets the calls of them all."},
			{"revert", "fun(object: table): any", "Puts them all back."},
		}}, mock},
	}
}

func matchClasses() []specClass {
	matchers := [][3]string{
		{"_", "Matcher", "Any value."},
		{"equal", "fun(expected: any): Matcher", "A value that is `==`."},
		{"same", "fun(expected: any): Matcher", "A value with the same contents."},
		{"ref", "fun(object: any): Matcher", "This very object."},
		{"near", "fun(expected: any, tolerance: number): Matcher", "A number or a vector no further away than this."},
		{"matches", "fun(pattern: string, start?: integer, plain?: boolean): Matcher", "A text that matches a Lua pattern."},
		{"unique", "fun(deep?: boolean): Matcher", "A table without duplicates."},
		{"is_matcher", "fun(value: any): boolean"},
	}
	matchers = withType(matchers, "fun(...: Matcher): Matcher", "any_of", "all_of", "none_of")
	matchers = withType(matchers, "fun(): Matcher", kindChecks...)
	matchers = withType(matchers, "Match", "is", "is_not")
	return []specClass{
		{result{"Match", "", append(matchers, otherWords)}, ""},
		{result{"Matcher", "", nil}, "fun(value: any): boolean"},
	}
}
