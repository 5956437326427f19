package sandbox

import (
	"math"
	"math/bits"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/number"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// transcendentalCost is the price of a sine or a power, in instructions.
const transcendentalCost = 4

const radiansPerDegree float64 = math.Pi / 180

var mathLibrary = library{
	{"abs", unary(math.Abs, 0)},
	{"acos", unary(geom.Acos, transcendentalCost)},
	{"asin", unary(geom.Asin, transcendentalCost)},
	{"atan", unary(geom.Atan, transcendentalCost)},
	{"atan2", binary(geom.Atan2)},
	{"ceil", unary(math.Ceil, 0)},
	{"cos", unary(geom.Cos, transcendentalCost)},
	{"cosh", unary(geom.Cosh, transcendentalCost)},
	{"deg", unary(func(x float64) float64 { return x / radiansPerDegree }, 0)},
	{"exp", unary(geom.Exp, transcendentalCost)},
	{"floor", unary(math.Floor, 0)},
	{"fmod", binary(math.Mod)},
	{"frexp", Func(mathFrexp)},
	{"huge", lua.LNumber(math.Inf(1))},
	{"ldexp", Func(mathLdexp)},
	{"log", unary(geom.Log, transcendentalCost)},
	{"log10", unary(geom.Log10, transcendentalCost)},
	{"max", extreme(func(x, best float64) bool { return x > best })},
	{"min", extreme(func(x, best float64) bool { return x < best })},
	{"mod", binary(math.Mod)},
	{"modf", Func(mathModf)},
	{"pi", lua.LNumber(math.Pi)},
	{"pow", binary(geom.Pow)},
	{"rad", unary(func(x float64) float64 { return x * radiansPerDegree }, 0)},
	{"random", Func(mathRandom)},
	{"randomseed", Func(mathRandomSeed)},
	{"sin", unary(geom.Sin, transcendentalCost)},
	{"sinh", unary(geom.Sinh, transcendentalCost)},
	{"sqrt", unary(math.Sqrt, 0)},
	{"tan", unary(geom.Tan, transcendentalCost)},
	{"tanh", unary(geom.Tanh, transcendentalCost)},
}

// unary makes a Lua function of one number, which costs some instructions beside its call.
func unary(f func(float64) float64, cost int64) *lua.LFunction {
	return Func(func(L *lua.LState) int {
		t := threadOf(L)
		t.charge(cost)
		return t.pushResults(t.state.box(f(t.numberArg(1))))
	})
}

func binary(f func(x, y float64) float64) *lua.LFunction {
	return Func(func(L *lua.LState) int {
		t := threadOf(L)
		t.charge(transcendentalCost)
		return t.pushResults(t.state.box(f(t.numberArg(1), t.numberArg(2))))
	})
}

// extreme makes math.min or math.max.
func extreme(beats func(x, best float64) bool) *lua.LFunction {
	return Func(func(L *lua.LState) int {
		t := threadOf(L)
		best := t.numberArg(1)
		for n := 2; n <= L.GetTop(); n++ {
			if x := t.numberArg(n); beats(x, best) {
				best = x
			}
		}
		return t.pushResults(t.state.box(best))
	})
}

func mathFrexp(L *lua.LState) int {
	t := threadOf(L)
	fraction, exponent := math.Frexp(t.numberArg(1))
	return t.pushResults(t.state.box(fraction), boxInt(exponent))
}

func mathLdexp(L *lua.LState) int {
	t := threadOf(L)
	return t.pushResults(t.state.box(math.Ldexp(t.numberArg(1), t.intArg(2))))
}

func mathModf(L *lua.LState) int {
	t := threadOf(L)
	x := t.numberArg(1)
	integer, fraction := math.Modf(x)
	if math.IsInf(x, 0) {
		fraction = 0
	}
	return t.pushResults(t.state.box(integer), t.state.box(fraction))
}

// mathRandom takes exactly one number from the stream for each result.
func mathRandom(L *lua.LState) int {
	t := threadOf(L)
	low, high := 1, 0
	switch L.GetTop() {
	case 0:
		return t.pushResults(lua.LNumber(float64(t.random().Uint64()>>11) / (1 << 53)))
	case 1:
		high = t.intArg(1)
	case 2:
		low, high = t.intArg(1), t.intArg(2)
	default:
		t.raise("wrong number of arguments")
	}
	if low > high {
		t.badArgument(L.GetTop(), "interval is empty")
	}
	offset, _ := bits.Mul64(t.random().Uint64(), uint64(high-low+1))
	return t.pushResults(boxInt(low + int(offset)))
}

func mathRandomSeed(L *lua.LState) int {
	t := threadOf(L)
	t.random().Seed(uint64(number.Int(t.numberArg(1))))
	return 0
}
