package sandbox

import (
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/number"
)

// directive is one conversion of string.format.
type directive struct {
	flags     string
	width     int
	precision int // -1 if none is given
	verb      byte
}

func (d directive) has(flag byte) bool { return strings.IndexByte(d.flags, flag) >= 0 }

const directiveCost = 10

// stringFormat follows C's printf, as Lua does. Go's fmt differs in its flags and in %g.
func stringFormat(L *lua.LState) int {
	t := threadOf(L)
	format := t.stringArg(1)
	out := builder{thread: t}
	n := 1 // the last argument used
	for {
		plain, rest, found := strings.Cut(format, "%")
		out.write(plain)
		if !found {
			return t.pushResults(out.result())
		}
		t.charge(directiveCost)
		if strings.HasPrefix(rest, "%") {
			out.write("%")
			format = rest[1:]
			continue
		}
		n++
		if n > L.GetTop() {
			t.badArgument(n, "no value")
		}
		var d directive
		d, format = t.parseDirective(rest)
		out.write(t.convert(d, n))
	}
}

// parseDirective reads the flags, width, precision and verb that follow a %.
func (t *thread) parseDirective(text string) (d directive, rest string) {
	rest = strings.TrimLeft(text, "-+ #0")
	d.flags = text[:len(text)-len(rest)]
	if len(d.flags) > 5 {
		t.raise("invalid format (repeated flags)")
	}
	digits := func() int {
		length := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
		if length > 2 {
			t.raiseLimit(LimitComplexity, "invalid format (width or precision too long): the limit is 99")
		}
		n, _ := strconv.Atoi(rest[:length])
		rest = rest[length:]
		return n
	}
	d.width = digits()
	d.precision = -1
	if strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		d.precision = digits()
	}
	if rest == "" {
		t.raise("invalid option '%%' to 'format'")
	}
	d.verb = rest[0]
	return d, rest[1:]
}

var quoter = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

// convert formats the nth argument.
func (t *thread) convert(d directive, n int) string {
	switch d.verb {
	case 'c':
		return d.pad("", string([]byte{byte(t.intArg(n))}), false)
	case 'd', 'i', 'u', 'o', 'x', 'X':
		return d.integer(t.numberArg(n))
	case 'e', 'E', 'f', 'g', 'G':
		return d.float(t.numberArg(n))
	case 'q':
		s := t.stringArg(n)
		t.charge(int64(len(s)) / bytesScannedPerInstruction)
		return `"` + quoter.Replace(s) + `"`
	case 's':
		s := t.stringArg(n)
		if d.precision >= 0 {
			s = s[:min(len(s), d.precision)]
		}
		return d.pad("", s, false)
	}
	t.raise("invalid option '%%%s' to 'format'", []byte{d.verb})
	return ""
}

// pad fills the width. Zeros, where they are allowed, go after the prefix.
func (d directive) pad(prefix, body string, zeros bool) string {
	switch gap := d.width - len(prefix) - len(body); {
	case gap <= 0:
		return prefix + body
	case d.has('-'):
		return prefix + body + strings.Repeat(" ", gap)
	case zeros && d.has('0'):
		return prefix + strings.Repeat("0", gap) + body
	default:
		return strings.Repeat(" ", gap) + prefix + body
	}
}

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has('+'):
		return "+"
	case d.has(' '):
		return " "
	}
	return ""
}

// integer formats x for %d and %i, which are signed, and for %u, %o, %x and %X, which are not.
func (d directive) integer(x float64) string {
	signed := number.Int(x)
	magnitude := uint64(signed)
	prefix := ""
	base := 10
	switch d.verb {
	case 'd', 'i':
		prefix = d.sign(signed < 0)
		if signed < 0 {
			magnitude = -magnitude
		}
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
		if d.has('#') && signed != 0 {
			prefix = "0" + string(d.verb)
		}
	}
	if d.verb != 'd' && d.verb != 'i' && x >= 1<<63 && x < 1<<64 {
		magnitude = uint64(x)
	}

	digits := strconv.FormatUint(magnitude, base)
	if d.precision == 0 && magnitude == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(d.precision-len(digits), 0)) + digits
	if d.verb == 'o' && d.has('#') && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	if d.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	return d.pad(prefix, digits, d.precision < 0)
}

func (d directive) float(x float64) string {
	finite := !math.IsNaN(x) && !math.IsInf(x, 0)
	body := number.Format(math.Abs(x))
	if finite {
		body = d.digits(math.Abs(x))
	}
	if d.verb == 'E' || d.verb == 'G' {
		body = strings.ToUpper(body)
	}
	return d.pad(d.sign(math.Signbit(x) && !math.IsNaN(x)), body, finite)
}

// digits writes a finite x that is not negative.
func (d directive) digits(x float64) string {
	style := d.verb | 0x20 // in lower case
	precision := d.precision
	if precision < 0 {
		precision = 6
	}
	general := style == 'g'
	if general {
		// %g is %e, or %f if the exponent is moderate. Its precision counts all significant digits.
		style = 'e'
		precision = max(precision, 1) - 1
		_, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', precision, 64), "e")
		if exponent, _ := strconv.Atoi(power); exponent >= -4 && exponent <= precision {
			style = 'f'
			precision -= exponent
		}
	}
	mantissa, power, scientific := strings.Cut(strconv.FormatFloat(x, style, precision, 64), "e")
	switch point := strings.Contains(mantissa, "."); {
	case d.has('#') && !point:
		mantissa += "."
	case general && point && !d.has('#'):
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if scientific {
		return mantissa + "e" + power
	}
	return mantissa
}
