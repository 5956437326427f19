package looks

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/asset"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// isTable also holds for a table with a metatable, which is read as one value. Its fields have no lines, and go unchecked.
func (p place) isTable() bool { return p.node.Value == nil || is[*plain.Table](p.node) }

func (p place) isList() bool {
	return p.isTable() && !slices.ContainsFunc(p.node.Children, func(n *schema.Node) bool {
		_, isPlace := n.Key.(float64)
		return !isPlace
	})
}

// is reports whether a node, which may be nil, holds a value of a type.
func is[T any](n *schema.Node) bool {
	if n == nil {
		return false
	}
	_, ok := n.Value.(T)
	return ok
}

func text(p place) {
	if !is[string](p.node) {
		p.expected("text", "put it in quotes")
	}
}

func boolean(p place) {
	if !is[bool](p.node) {
		p.expected("true or false", "write one of them, without quotes")
	}
}

// between returns the rule for a number in a range, whose ends may be infinite.
func between(low, high float64) rule {
	return func(p place) {
		x, isNumber := p.node.Value.(float64)
		if !isNumber || !geom.IsFinite(x) {
			p.expected("a number", "write a finite one, without quotes")
			return
		}
		held := min(max(x, low), high)
		if held == x {
			return
		}
		hint := fmt.Sprintf("give a number from %g to %g", low, high)
		if math.IsInf(high, 1) {
			hint = fmt.Sprintf("give %g or more", low)
		}
		p.warn(fmt.Sprintf("the playground takes %s as %g", p.node, held), hint)
	}
}

func glow(p place) {
	if !is[bool](p.node) {
		between(0, 1)(p)
	}
}

// isVector also holds for a table of x, y and z, and for a list of three numbers.
func (p place) isVector() bool {
	hasNumbers := func(keys ...any) bool {
		return !slices.ContainsFunc(keys, func(key any) bool { return !is[float64](p.node.Child(key)) })
	}
	return is[geom.Vec3](p.node) || is[*plain.Table](p.node) || hasNumbers("x", "y", "z") || hasNumbers(1.0, 2.0, 3.0)
}

func vector(p place) {
	if !p.isVector() {
		p.expected("a vector", "write vec3(x, y, z)")
	}
}

func size(p place) {
	if is[float64](p.node) {
		notNegative(p)
	} else if !p.isVector() {
		p.expected("a vector or a number", "write vec3(x, y, z), or one number for all three")
	}
}

// oneOf returns the rule for one of some words, which a noun names.
func oneOf(noun string, words []string) rule {
	return func(p place) {
		word := schema.As[string](p.node)
		if !slices.Contains(words, word) {
			hint := suggest(word, words, "use one of "+strings.Join(words, ", "))
			p.warn(fmt.Sprintf("the playground knows no %s %s", noun, p.node), hint)
		}
	}
}

// assetOf returns the rule for the name of an asset of some sort.
func assetOf(sort asset.Sort) rule {
	return func(p place) {
		name := schema.As[string](p.node)
		format := asset.FormatOf(name)
		_, _, isAsset := asset.Split(name)
		switch {
		case slices.Contains(p.Assets, name) && format.Sort != sort:
			p.warn(fmt.Sprintf("%q is %s, and this field takes %s", name, format.Sort, sort), "name another file")
		case slices.Contains(p.Assets, name):
		case isAsset:
			message := fmt.Sprintf("no feature has named %q, so clients cannot fetch it", name)
			p.warn(message, suggest(name, p.Assets, "get the name from data.asset"))
		case format != nil && !strings.Contains(name, ":"):
			p.expected("what data.asset returns", fmt.Sprintf("write data.asset(%q)", name))
		default:
			p.expected("what data.asset returns", fmt.Sprintf("put %s in the feature's folder, and name it with data.asset", sort))
		}
	}
}
