package generate

import (
	"strconv"
	"strings"
)

// LibraryCalls returns a program of library calls with awkward arguments. It
// prints each call's results or error message, and what it did to its table.
func LibraryCalls(seed uint64) string {
	l := library{newSource(seed)}
	return l.list(25, 25, "\n", func() string {
		table := l.table()
		call := fill(l.pick(libraryCalls...), l.argument)
		return "do local t = " + table + " emit(pcall(function() return id(" + call + ") end)) emit(t) end"
	})
}

type library struct{ source }

// libraryCalls are templates. Each $ and letter is a part that argument generates.
var libraryCalls = []string{
	"string.byte($s)", "string.byte($s, $i)", "string.byte($s, $i, $i)", "string.char($i, $i)",
	"string.char(65, 255, 256 - $i)",
	"string.len($s)", "string.lower($s)", "string.upper($s)", "string.reverse($s)", "string.rep($s, $i)",
	"string.sub($s, $i)", "string.sub($s, $i, $i)", "('abc'):sub($i, $i)", "string.sub($s)",
	"string.find($s, $p)", "string.find($s, $p, $i)", "string.find($s, $s, $i, true)", "string.match($s, $p)",
	"string.match($s, $p, $i)",
	"all(string.gmatch($s, $p))", "string.gsub($s, $p, $r)", "string.gsub($s, $p, $r)", "string.gsub($s, $p, $r, $i)",
	"string.format('$D', $w)", "string.format('$D|$F', $w, $n)", "string.format('$F', $n)", "string.format('$F', $n)",
	"string.format('%$Ws|%q', $S, $s)", "string.format('%$Wc%%', 65 + $w % 100)", "string.format('%y', 1)",
	"string.format('%d %s', $i)",
	"tostring($n)", "$n .. ''", "tonumber($N)", "tonumber($N)", "tonumber($B, $b)", "tonumber($a)", "$N + 0", "-$N", "$n % $n",
	"type($a)", "type()", "select($i, 'a', 'b', 'c')", "select('#', $a, $a)", "assert($a)", "assert($a, $s, $a)",
	"error($a)", "error($s, 0)", "error($s, 2)",
	"unpack(t)", "unpack(t, $i)", "unpack(t, $i, $i)", "unpack($a)", "rawget(t, $a)", "rawset(t, $a, 1)", "rawequal($a, $a)",
	"next({}, nil)", "next({ 5 }, 1)", "ipairs($a) and 1", "pairs($a) and 1", "getmetatable($a) and 1",
	"setmetatable({}, $a)", "setmetatable($a, nil)",
	"table.concat(t)", "table.concat(t, $s)", "table.concat(t, $s, $i)", "table.concat(t, $s, $i, $i)", "table.insert(t, $a)",
	"table.insert(t, $i, 'new')", "table.insert(t)", "table.remove(t)", "table.remove(t, $i)", "table.getn(t)",
	"table.maxn(t)", "table.maxn({ [$i or 1] = 1 })",
	"table.sort(t, function(a, b) return tostring(a) > tostring(b) end)", "table.sort({ $w, $w, $w }, nil)",
	"table.sort(t, 1)", "table.foreachi(t, emit)",
	"math.abs($n)", "math.ceil($n)", "math.floor($n)", "math.floor($a)", "math.sqrt($n)", "math.fmod($n, $n)",
	"math.modf($n)", "math.frexp($n)",
	"math.ldexp($n, $i)", "math.max($n, $n, $n)", "math.min($n, $n)", "math.max()", "math.deg($n)", "math.rad($n)",
	"math.random(0)", "math.random(2, 1)",
	"('%.10g'):format(math.$m(0.1 + $w % 7 / 8))", "('%.10g'):format(math.atan2($w, 1 + $w % 9))",
	"('%.10g'):format(1.5 ^ ($w % 50))",
	"loadstring('return ' .. $s) and 1", "loadstring('error(...)', $s)('x')", "coroutine.status($a)",
	"coroutine.resume(coroutine.create(id), $a, $a)",
	"coroutine.wrap(function(...) error(...) end)($a)", "getfenv($i) and 1", "setfenv(function() return x end, { x = $a })()",
	"t.none.x", "t.none()", "t:none()", "missing.x", "missing()", "-t", "#missing", "t .. $s", "1 + t[1]", "t < t", "t[1] < $a",
}

// argument returns Lua source for one letter of a template. Now and then it is of the wrong type.
func (l library) argument(letter byte) string {
	if strings.IndexByte("sipr", letter) >= 0 && l.oneIn(30) {
		letter = 'a'
	}
	switch letter {
	case 's':
		return quote(l.list(0, 8, "", func() string {
			return l.pick("a", "a", "b", "ab", "B", "1", " ", "(", ")", ".", "%", "-", "]", "\n", "\xe9", "\"")
		}))
	case 'S':
		return l.pick(`""`, `"abc"`, `"\195\169"`, "12.5")
	case 'i':
		return l.pick("0", "1", "1", "2", "3", "4", "7", "(-1)", "(-2)", "(-9)", "'2'", "1.9")
	case 'w':
		return l.pick("0", "1", "(-1)", "42", "255", "(-300)", "65536", "3.7", "(-3.7)", "1e15", "2^53")
	case 'n':
		return l.number()
	case 'N':
		return quote(l.list(1, 4, "", func() string {
			return l.pick("0", "1", "9", "010", ".", "e", "E", "-", "+", " ", "0x", "f", "_", "\t", "5")
		}))
	case 'B':
		return quote(l.list(1, 3, "", func() string { return l.pick("0", "1", "7", "f", "Z", " ", ".") }))
	case 'b':
		return l.pick("2", "8", "10", "16", "36", "1", "37")
	case 'p':
		return quote(l.pick("", "", "", "^") + l.list(0, 4, "", l.patternItem) + l.pick("", "", "", "$"))
	case 'r':
		return l.pick(`"x"`, `""`, `"%0%0"`, `"<%1>"`, `"%2"`, `"%%"`, `"%-"`, "5",
			"{ a = 'A', b = false, ['1'] = 2 }", "id", "none", "string.upper", "function() return {} end")
	case 'D':
		return "%" + l.flags() + l.pick("d", "i", "x", "X", "o", "u")
	case 'F':
		return "%" + l.flags() + l.pick("e", "E", "f", "g", "g", "G")
	case 'W':
		return l.pick("", "5", "-5", "05", "1")
	case 'm':
		return l.pick("sin", "cos", "tan", "asin", "acos", "atan", "exp", "log", "log10", "sinh", "cosh", "tanh")
	default:
		return l.pick("nil", "true", "false", "1", "2.5", `"a"`, `"3"`, "{}", "id")
	}
}

func (l library) flags() string {
	flags := l.list(0, 2, "", func() string { return l.pick("-", "+", " ", "#", "0") })
	width := l.pick("", "", "1", "8", "20")
	precision := l.pick("", "", ".", ".0", ".3", ".14")
	return flags + width + precision
}

func (l library) number() string {
	if l.oneIn(2) {
		return "(" + strconv.FormatFloat(l.NormFloat64(), 'f', l.IntN(17), 64) + "1e" + strconv.Itoa(l.IntN(44)-22) + ")"
	}
	return l.pick("1", "(-1)", "0.5", "2.5", "(-1.5)", "100", "1e5", "1e14", "1e15", "123456789012345",
		"0.0001", "1e-5", "1e100", "(1/3)", "math.huge", "(-math.huge)")
}

func (l library) patternItem() string {
	switch l.IntN(10) {
	case 0, 1:
		return "(" + l.list(0, 2, "", l.patternItem) + ")"
	case 2:
		return l.pick("%b()", "%baa", "%f[%w]", "%f[^a]", "%1", "%2", "(", ")", "[", "%", "%b", "%f", "^", "$", "*")
	}
	return l.pick("a", "a", "b", ".", ".", "%a", "%A", "%d", "%s", "%S", "%w", "%p", "%u", "%l", "%c", "%x", "%.", "%%", "%]",
		"[ab]", "[^a]", "[a-c]", "[%d%s]", "[]]", "[^]a]", "[a-]", "[%a-z]", "[+-%]]") + l.pick("", "", "*", "+", "-", "?")
}

func (l library) table() string {
	return l.pick("{}", "{ 1 }", "{ 3, 1, 2 }", "{ 'b', 'a', 2.5, 'c' }", "{ 1, true, 3, n = 2 }")
}
