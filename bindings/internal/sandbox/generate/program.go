package generate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Program returns a program that exercises the language: assignment, scope,
// closures, loops, constructors, varargs, metamethods, pcall and coroutines.
func Program(seed uint64) string {
	p := &program{source: newSource(seed), variadic: true, locals: []string{"a", "b", "c"}}
	return "G, H = 1, nil\nlocal t, a, b, c = { 1, 2, x = 'x' }, 1, 'two', nil\n" + p.statements(6, 14) + "\nemit(a, b, c, t, G, H)\n"
}

// program is the state of one program that is being written.
type program struct {
	source
	locals   []string // that may be assigned; t never is
	names    int
	depth    int
	inLoop   bool
	variadic bool
}

// Each $ and letter in a template is a part that expand generates.
var (
	simpleStatements = []string{
		"$v = $e", "$v = $e", "$v = $e", "$v, $v = $l", "$v, $v, $v = $l", "$v, $v = $v, $v", "$v = ($c)",
		"emit($l)", "emit($l)", "emit($x, $x, $x)", "t[$k], $v = $l", "emit($T)", "emit(#$L)",
		"object($e)[$k] = $e", "emit(pcall(function() ('s').x = $x end) == false)",
	}
	compoundStatements = []string{
		"if $e then $B end", "if $e then $B else $B end", "if $e then $B elseif $e then $B else $B end", "do $B end",
		"for _ = $i, $i do $R end", "for _ = 3, $i, -1 do $R end", "for _ in ipairs({ 1, 2 }) do $R end",
		"for _ in next, { x = 1 } do $R end", "for _, _, _, _ in id(ipairs)({ 1, 2 }) do $R end",
		"do local u = { 1, 2, x = 3 } for k, v in pairs(u) do u[k] = v > 1 and $x or nil end emit(u) end",
		"for _ in ('ab'):gmatch('.') do $R end",
		"do local n = 0 while n < 2 and ($e or true) do n = n + 1; $R end end",
		"do local n = 0 local function more() n = n + 1 return n < 3 end while $K more() do $R end end",
		"do local n = 0 local function done() n = n + 1 return n > 1 end repeat $R until done() end",
		"emit(try(pcall($F, $l)))", "emit(try(pcall(function() $b error($x) end)))",
		"emit(xpcall(function() $b error({ $x }) end, type))", "emit(($F)($l))",
		"do local co = coroutine.wrap(function(...) emit(coroutine.yield(...)) $b return coroutine.yield($x) end) " +
			"emit(co($l)) emit(co($l)) emit(co($l)) end",
		"do local kept = {} for i = 1, 3 do do local v = $e; kept[i] = function() i = i + 1 return v, i end " +
			"if $e then break end end end local p, q, r, s, u, w = 1, 2, 3, 4, 5, 6 " +
			"for _, f in ipairs(kept) do emit(f()) emit(f()) end end",
		"do local kept, n = {}, 0 repeat local v = $e; n = n + 1 kept[n] = function() return v end " +
			"if $e then do break end end until n > 1 and v == v local p, q = 1, 2 for _, f in ipairs(kept) do emit(f()) end end",
	}
	expressions = []string{
		"$e and $e", "$e or $e", "$e and $e or $e", "($e or $e) and $e", "(not $x)", "not ($e)", "($e)", "($e) == ($e)",
		"($e) ~= $x",
		"$n < $n", "$n >= $n", "$s <= $s", "$n", "$s", "$c", "($c)", "$T", "($T)[$k]", "t[$k]", "type($T)",
		"(object($e) $o $n)", "($n $o object($e))", "($s .. object($e) .. $s)", "(-object($e))", "(object($e) <= object($e))",
		"(object($e) == object($e))", "object($e)[$k]",
	}
	calls = []string{
		"id($l)", "id($l)", "none()", "three()", "select(2, 0, $l)", "select('#', $l)", "object($e)($l)",
		"($s):byte(1, 2)", "(function(p, q) p = (id($x)) return q, p end)($l)",
	}
	numbers = []string{
		"$i", "$i", "0.1", "2.5", "1e3", "0x10", "num($e)", "($n + $n)", "($n - $n)", "($n * $n)", "($n / 4)",
		"($n % 3)", "($n % -0.7)", "(- $n)", "($i ^ 2)", "#$s", "('010' + $n)",
	}
	texts = []string{
		`"a"`, `""`, `[[b]]`, `'\65\n'`, "text($e)", "($s .. $s)", "($s .. 7 .. $s)", "(($s .. $s) .. 1 / 3)",
		"($s):upper()",
	}
)

func (p *program) from(templates []string) string {
	p.depth++
	defer func() { p.depth-- }()
	return fill(p.pick(templates...), p.expand)
}

func (p *program) deep() bool { return p.depth > 3+p.IntN(4) }

// expand returns Lua source for one letter of a template.
func (p *program) expand(letter byte) string {
	switch letter {
	case 'e':
		return p.expression()
	case 'l':
		return p.list(1, 3, ", ", p.expression)
	case 'x':
		return p.atom()
	case 'v':
		return p.variable()
	case 'c':
		return p.from(calls)
	case 'n':
		if !p.deep() {
			return p.from(numbers)
		}
		fallthrough
	case 'i':
		return strconv.Itoa(p.IntN(4))
	case 's':
		if p.deep() {
			return `"z"`
		}
		return p.from(texts)
	case 'k':
		return p.pick("1", "2", "3", "20", `"x"`, `"y"`, "true", "0.5", "#'ab'", "id('y')")
	case 'o':
		return p.pick("+", "-", "*", "/", "%", "^")
	case 'K':
		return p.pick("", "true and", "false or", "nil or", "1 and", "false and a or", "not nil and")
	case 'T':
		return p.table()
	case 'L':
		padding := strings.Repeat("0, ", p.longList())
		return "{ " + padding + p.pick("id(1, 2)", "none()", "(id(1, 2))", "x = id(1, 2)", "x = 1, 5, id(1, 2)") + " }"
	case 'B':
		return p.block(p.inLoop)
	case 'R':
		return p.block(true)
	case 'b':
		// The template's function is not variadic, or hides that it is.
		return "do " + p.within(false, func() string { return p.block(false) }) + " end"
	default:
		return p.function()
	}
}

func (p *program) longList() int { return []int{1, 49, 50, 51, 100}[p.IntN(5)] }

func (p *program) variable() string {
	if p.oneIn(4) {
		return p.pick("G", "H", "t.x", "t.y", "t[1]", "t[20]")
	}
	return p.pick(p.locals...)
}

func (p *program) atom() string {
	if p.oneIn(2) {
		return p.variable()
	}
	return p.pick("nil", "true", "false", "0", "7", `"k"`)
}

func (p *program) expression() string {
	switch {
	case p.variadic && p.oneIn(12):
		return p.pick("...", "(...)")
	case p.deep() || p.oneIn(3):
		return p.atom()
	}
	return p.from(expressions)
}

func (p *program) table() string {
	field := func() string { return p.from([]string{"$e", "$e", "x = $e", "y = $c", "[0.5] = $e", "[id('z')] = $e"}) }
	if p.oneIn(4) {
		return p.from([]string{"{ x = $e, y = $e }", "{ z = $e, x = $c, y = $c }"})
	}
	padding := ""
	if p.oneIn(8) {
		padding = strings.Repeat("0, ", p.longList()-1)
	}
	return "{ " + padding + p.list(0, 4, ", ", field) + " }"
}

func (p *program) within(variadic bool, generate func() string) string {
	outer := p.variadic
	p.variadic = variadic
	defer func() { p.variadic = outer }()
	return generate()
}

// name returns a new name, or one that shadows a visible local.
func (p *program) name() string {
	if p.oneIn(4) {
		return p.pick(p.locals...)
	}
	p.names++
	return fmt.Sprint("v", p.names)
}

func (p *program) function() string {
	outer := p.locals
	variadic := p.oneIn(2)
	defer func() { p.locals = outer }()
	parameters := []string{p.name(), p.name()}[:p.IntN(3)]
	p.locals = slices.Concat(outer, parameters)
	if variadic {
		parameters = append(parameters, "...")
	}
	return "function(" + strings.Join(parameters, ", ") + ") " + p.within(variadic, func() string {
		return p.block(false) + p.from([]string{"", " return $l", " return $c", " return ($c)", " return $x"})
	}) + " end"
}

func (p *program) block(inLoop bool) string {
	locals, outer := p.locals, p.inLoop
	p.inLoop = inLoop
	defer func() { p.locals, p.inLoop = locals, outer }()
	body := p.statements(0, 3)
	if inLoop && p.oneIn(5) {
		body += " break"
	}
	return body
}

func (p *program) statements(least, most int) string {
	return p.list(least, most, "\n", func() string { return p.statement() + ";" })
}

func (p *program) statement() string {
	switch {
	case p.oneIn(5):
		return p.declaration()
	case p.depth < 3 && p.oneIn(2):
		return p.from(compoundStatements)
	}
	return p.from(simpleStatements)
}

func (p *program) declaration() string {
	names := []string{p.name(), p.name(), p.name()}[:1+p.IntN(3)]
	values := p.from([]string{"", " = $l", " = $l", " = $e"})
	if p.oneIn(6) {
		names = names[:1]
		values = fmt.Sprintf(" = function() return type(%s) end; %[1]s = %[1]s()", names[0])
	}
	p.locals = slices.Concat(p.locals, names)
	return "local " + strings.Join(names, ", ") + values
}
