package kinds

import (
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Decoder is a type of the schema, together with the Go value that its nodes stand for.
type Decoder[V any] struct {
	Type *schema.Type
	// Decode takes a node that was read against Type. It cannot fail, since reading has left out what is faulty.
	Decode func(*schema.Node) V
}

func decoder[V any](t *schema.Type, decode func(*schema.Node) V) Decoder[V] {
	return Decoder[V]{Type: t, Decode: decode}
}

// The types of single values.
var (
	number      = scalar[float64](schema.Type{Shape: schema.Number})
	positive    = scalar[float64](schema.Type{Shape: schema.Number, Positive: true})
	notNegative = scalar[float64](schema.Type{Shape: schema.Number, NotNegative: true})

	whole       = integer(schema.Type{Shape: schema.Number, Whole: true})
	count       = integer(schema.Type{Shape: schema.Number, Whole: true, Positive: true})
	countOrZero = integer(schema.Type{Shape: schema.Number, Whole: true, NotNegative: true})

	text    = scalar[string](schema.Type{Shape: schema.String})
	boolean = scalar[bool](schema.Type{Shape: schema.Boolean})
	vector  = scalar[geom.Vec3](schema.Type{Shape: schema.Vector})
	// negated is a boolean for a Go field that says the opposite, as Uncancellable does of "cancellable".
	negated = convert(boolean, func(b bool) bool { return !b })

	tagName       = nameOf("tag")
	attributeName = nameOf("attribute")
	tags          = list(tagName)

	// dataTable is a table of plain data.
	dataTable = asTable(&schema.Type{Shape: schema.Data, TableOnly: true})
	// namedData is plain data for a client, in which "sword" is short for { name = "sword" }.
	namedData = dataUnder("name")
)

// scalar returns a type whose nodes hold a V as it is.
func scalar[V any](t schema.Type) Decoder[V] { return decoder(&t, schema.As[V]) }

func integer(t schema.Type) Decoder[int] {
	return convert(scalar[float64](t), func(x float64) int { return int(x) })
}

// nameOf returns the type of the names of a kind of definition, which decode to full IDs, or of one of [BareNames].
func nameOf(kind string) Decoder[string] {
	return scalar[string](schema.Type{Shape: schema.Name, Of: kind, Noun: Noun(kind), Bare: slices.Contains(BareNames, kind)})
}

// NameOf is the type that nameOf decodes.
func NameOf(kind string) *schema.Type { return nameOf(kind).Type }

// words returns the type of a string that is one of some words, and stays a string.
func words(allowed ...string) Decoder[string] {
	return scalar[string](schema.Type{Shape: schema.String, Words: allowed})
}

// enumWord is one word of an [enum], and what it stands for.
type enumWord[V any] struct {
	word  string
	value V
}

func word[V any](word string, value V) enumWord[V] { return enumWord[V]{word: word, value: value} }

// enum returns the type of a string that is one of some words, each of which stands for a Go value.
func enum[V any](choices ...enumWord[V]) Decoder[V] {
	var allowed []string
	values := map[string]V{}
	for _, choice := range choices {
		allowed = append(allowed, choice.word)
		values[choice.word] = choice.value
	}
	return convert(words(allowed...), func(word string) V { return values[word] })
}

// asTable decodes a type of table to plain data.
func asTable(t *schema.Type) Decoder[*plain.Table] {
	return decoder(t, func(n *schema.Node) *plain.Table {
		table, _ := n.Plain().(*plain.Table)
		schema.SealTable(table)
		return table
	})
}

// dataUnder returns the type of any plain data. A value that is no table is put into one, under a key.
func dataUnder(key string) Decoder[*plain.Table] {
	return decoder(&schema.Type{Shape: schema.Data}, func(n *schema.Node) *plain.Table {
		if n.Value != nil {
			return plain.Of(key, n.Value)
		}
		return dataTable.Decode(n)
	})
}

// convert returns the same type of the schema with another Go value.
func convert[A, B any](from Decoder[A], to func(A) B) Decoder[B] {
	return decoder(from.Type, func(n *schema.Node) B { return to(from.Decode(n)) })
}

// pointer is for a Go field that is nil when the field is left out.
func pointer[V any](to Decoder[V]) Decoder[*V] {
	return convert(to, func(v V) *V { return &v })
}

// list returns the type of a list, for which a single item will do too. An empty one decodes to nil.
func list[V any](item Decoder[V]) Decoder[[]V] {
	t := &schema.Type{Shape: schema.List, Item: item.Type}
	return decoder(t, func(n *schema.Node) []V { return decodeEach(n, item.Decode) })
}

func decodeEach[V any](n *schema.Node, decode func(*schema.Node) V) []V {
	items := slices.Grow([]V(nil), len(n.Items()))
	for _, child := range n.Items() {
		items = append(items, decode(child))
	}
	return items
}

// mapOf returns the type of a table with keys of the author's choice, which decodes to a Go map.
func mapOf[V any](key Decoder[string], item Decoder[V]) Decoder[map[string]V] {
	t := &schema.Type{Shape: schema.Map, Key: key.Type, Item: item.Type}
	return decoder(t, func(n *schema.Node) map[string]V {
		items := make(map[string]V, len(n.Items()))
		for _, child := range n.Items() {
			items[child.Label()] = item.Decode(child)
		}
		return items
	})
}

// keyedList is [mapOf] for a Go slice, in the order written. The function join makes an element of a key and its value.
func keyedList[V, E any](key Decoder[string], item Decoder[V], join func(key string, item V) E) Decoder[[]E] {
	element := func(n *schema.Node) E { return join(n.Label(), item.Decode(n)) }
	return decoder(mapOf(key, item).Type, func(n *schema.Node) []E { return decodeEach(n, element) })
}

// union returns the type of a value that is of any of some types. They are tried in turn.
func union[V any](choices ...Decoder[V]) Decoder[V] {
	t := &schema.Type{Shape: schema.Union}
	for _, choice := range choices {
		t.Choices = append(t.Choices, choice.Type)
	}
	return decoder(t, func(n *schema.Node) (v V) {
		if i := slices.Index(t.Choices, n.Type); i >= 0 {
			v = choices[i].Decode(n)
		}
		return v
	})
}

// either is [union] for single values that stay plain data.
func either(choices ...*schema.Type) Decoder[any] {
	return decoder(&schema.Type{Shape: schema.Union, Choices: choices}, (*schema.Node).Plain)
}

// with returns a copy whose type has been adjusted, for the properties that no other function here sets.
func (d Decoder[V]) with(adjust func(*schema.Type)) Decoder[V] {
	d.Type = new(*d.Type)
	adjust(d.Type)
	return d
}

// expecting says what a message about a wrong value asks for.
func (d Decoder[V]) expecting(wanted string) Decoder[V] {
	return d.with(func(t *schema.Type) { t.Expects = wanted })
}

// titled names the type in the reference and the editor's types.
func (d Decoder[V]) titled(title string) Decoder[V] {
	return d.with(func(t *schema.Type) { t.Title = title })
}

// then adds a last step to decoding, for a rule that no single field can state.
func (d Decoder[V]) then(finish func(v *V, n *schema.Node)) Decoder[V] {
	return decoder(d.Type, func(n *schema.Node) V {
		v := d.Decode(n)
		finish(&v, n)
		return v
	})
}
