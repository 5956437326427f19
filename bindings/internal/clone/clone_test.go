package clone

import (
	"fmt"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

func newRules() *Rules { return NewRules(reflect.TypeFor[Rules]().PkgPath()) }

func captured[T any](t interface{ Fatal(...any) }, r *Rules, root *T, h *History) *Image[T] {
	image, err := Capture(r, root, h, nil)
	if err != nil {
		t.Fatal(err)
	}
	return image
}

// node can refer to others in every way that Go has.
type node struct {
	value int
	name  string
	next  *node
	// cell may lead into a node's value, its pair or its numbers.
	cell    *int
	pair    [2]int
	numbers []int
	list    []*node
	keyed   map[*node]any
	boxed   any
	method  func() *node
}

func (n *node) self() *node { return n }

// box is too large for an interface to hold it directly, and wrapper is not.
type (
	box struct {
		n    *node
		text string
	}
	wrapper struct{ n *node }
)

// graph is a root with some nodes. Those that it has let go of may be reached through the others, or not at all.
type graph struct{ nodes []*node }

// change returns a random change, which does the same to any two graphs that are alike.
func change(t *rapid.T) func(*graph) {
	kind := rapid.IntRange(0, 15).Draw(t, "kind")
	number := rapid.IntRange(0, 99)
	i, j := number.Draw(t, "i"), number.Draw(t, "j")
	k := number.Draw(t, "k")
	return func(g *graph) {
		a, b := g.nodes[i%len(g.nodes)], g.nodes[j%len(g.nodes)]
		switch kind {
		case 0:
			g.nodes = append(g.nodes, &node{value: k, name: fmt.Sprint("n", k), numbers: []int{i, j, k, 1}})
		case 1:
			g.nodes[i%len(g.nodes)] = &node{next: b, numbers: []int{k, 2, 3, 4}}
		case 2:
			a.next = b
		case 3:
			a.cell = []*int{&b.value, &b.pair[1], &b.numbers[k%len(b.numbers)], new(k)}[k%4]
		case 4:
			if a.cell != nil {
				*a.cell += k
			}
		case 5:
			from := i % len(b.numbers)
			a.numbers = b.numbers[from : from+1+k%(len(b.numbers)-from)]
		case 6:
			a.numbers[k%len(a.numbers)]++
		case 7:
			a.numbers = b.pair[:]
		case 8:
			a.list = append(a.list, b)
		case 9:
			a.list = a.list[:len(a.list)/2]
		case 10:
			a.keyed = map[*node]any{b: box{n: a}}
		case 11:
			a.keyed = b.keyed
		case 12:
			if a.keyed != nil {
				a.keyed[b] = k
			}
		case 13:
			a.boxed = []any{b, box{n: b, text: fmt.Sprint(k)}, wrapper{b}, float64(k), nil, (*node)(nil)}[k%6]
		case 14:
			a.method = b.self
		case 15:
			if k%4 == 0 {
				runtime.GC() // so that addresses are used again
			}
		}
	}
}

// describe writes all that a graph leads to, with a number for each node in place of its address.
func describe(g *graph) string {
	var text strings.Builder
	var order []*node
	name := func(n *node) int {
		if n != nil && !slices.Contains(order, n) {
			order = append(order, n)
		}
		return slices.Index(order, n)
	}
	boxed := func(value any) any {
		switch v := value.(type) {
		case *node:
			return fmt.Sprint("node ", name(v))
		case box:
			return fmt.Sprint("box ", name(v.n), v.text)
		case wrapper:
			return fmt.Sprint("wrapper ", name(v.n))
		}
		return value
	}

	for _, n := range g.nodes {
		fmt.Fprint(&text, name(n), " ")
	}
	for i := 0; i < len(order); i++ {
		n := order[i]
		fmt.Fprintln(&text, n.value, n.name, name(n.next), n.pair, n.numbers, n.list == nil, len(n.keyed), boxed(n.boxed))
		for _, item := range n.list {
			fmt.Fprint(&text, " item ", name(item))
		}
		for _, key := range g.nodes {
			fmt.Fprint(&text, " keyed ", boxed(n.keyed[key]))
		}
		if n.cell != nil {
			fmt.Fprint(&text, " cell ", *n.cell)
		}
		if n.method != nil {
			fmt.Fprint(&text, " method ", name(n.method()))
		}
	}
	return text.String()
}

// Whether two references lead to the same memory shows once something is written through one of them.
func TestACopyTakesChangesAsTheOriginalDid(t *testing.T) {
	r := newRules()
	testenv.Property(t, func(t *rapid.T) {
		original := &graph{nodes: []*node{{numbers: []int{1, 2, 3}}, {numbers: []int{4}}}}
		var history History
		var images []*Image[graph]
		var changes []func(*graph)
		var story []string
		for range 40 {
			images = append(images, captured(t, r, original, &history))
			story = append(story, describe(original))
			changes = append(changes, change(t))
			changes[len(changes)-1](original)
		}

		for first := 0; first < len(images); first += 7 {
			copied := images[first].Restore(nil)
			for i := first; i < len(story); i++ {
				if got := describe(copied); got != story[i] {
					t.Fatalf("the copy from step %d is at step %d\n%s\nand not\n%s", first, i, got, story[i])
				}
				if first == 21 && i == first {
					runtime.GC() // which would free what only the copy's bytes point to
				}
				changes[i](copied)
			}
		}
	})
}

func TestTagsAndRules(t *testing.T) {
	type frozen struct{ n int }
	type tagged struct {
		dropped *int  `snapshot:"-"`
		renewed *int  `snapshot:"new"`
		shared  []int `snapshot:"share"`
		frozen  *frozen
		known   *node
		other   *node
		empty   []int
	}
	r := newRules()
	Share[frozen](r)
	constant := &node{next: &node{}}
	r.Constant(constant)

	original := &tagged{
		dropped: new(1),
		renewed: new(2),
		shared:  make([]int, 1, 5),
		frozen:  &frozen{n: 3},
		known:   constant.next,
		other:   &node{},
		empty:   make([]int, 0, 5),
	}
	c := captured(t, r, original, &History{}).Restore(nil)
	for what, holds := range map[string]bool{
		"- gives the zero value":      c.dropped == nil,
		"new gives a new zero value":  c.renewed != original.renewed && *c.renewed == 0,
		"share keeps no spare room":   &c.shared[0] == &original.shared[0] && cap(c.shared) == 1,
		"a shared type is shared":     c.frozen == original.frozen,
		"a constant is shared":        c.known == constant.next,
		"others of its type are not":  c.other != original.other,
		"an empty slice has no room":  c.empty != nil && cap(c.empty) == 0,
		"the original keeps its room": cap(original.empty) == 5,
	} {
		if !holds {
			t.Errorf("it is not so that %s", what)
		}
	}
}

func TestWhatIsFixedIsLookedAtOnlyInANewEpoch(t *testing.T) {
	type rule struct {
		_ struct{} `snapshot:"fixed"`

		costs []int
		user  *node
	}
	type game struct {
		epoch int `snapshot:"epoch"`
		rule  *rule
	}
	r := newRules()
	g := &game{rule: &rule{costs: []int{1}, user: &node{}}}
	var history History
	defer runtime.KeepAlive(captured(t, r, g, &history))

	g.rule.user.value = 2
	g.rule.costs[0] = 2
	if c := captured(t, r, g, &history).Restore(nil); c.rule.user.value != 2 || c.rule.costs[0] != 1 {
		t.Errorf("the copy has %v and %v", c.rule.user.value, c.rule.costs)
	}
	if got := history.BrokenPromises(); !slices.Equal(got, []string{"int"}) {
		t.Errorf("the broken promises are %v", got)
	}

	g.epoch++
	if c := captured(t, r, g, &history).Restore(nil); c.rule.costs[0] != 2 {
		t.Errorf("in a new epoch the copy has %v", c.rule.costs)
	}
}

func TestImagesShareWhatHasNotChanged(t *testing.T) {
	r := newRules()
	g := &graph{}
	for range 1000 {
		g.nodes = append(g.nodes, &node{numbers: make([]int, 100)})
	}
	var history History
	images := []*Image[graph]{captured(t, r, g, &history)}
	for i := range 20 {
		g.nodes[i].value++
		images = append(images, captured(t, r, g, &history))
	}
	if one, all := Bytes(images[0]), Bytes(images...); one < 800_000 || all > one+one/10 {
		t.Errorf("one takes %d bytes, and all %d", one, all)
	}
}

func declared() *node { return nil }

func (n node) byValue() *node { return n.next }

func TestWhatCannotBeCopiedIsNamed(t *testing.T) {
	r := newRules()
	other := &node{}
	made := reflect.MakeFunc(reflect.TypeOf(declared), nil).Interface().(func() *node)
	for want, n := range map[string]*node{
		"clone.node.method holds the closure at ":                     {method: func() *node { return other }},
		"clone.node.method holds the method value clone.node.byValue": {method: other.byValue},
		"clone.node.method holds the closure":                         {method: made},
		"clone.node.boxed holds the method value os.(*File).Name":     {boxed: os.Stdin.Name},
		"clone.node.boxed holds a chan int, which cannot be copied":   {boxed: make(chan int)},
		"clone.node.boxed holds a unsafe.Pointer":                     {boxed: unsafe.Pointer(other)},
		"clone.node.boxed holds a os.File, which cannot be copied":    {boxed: os.Stdin},
		"clone.node.keyed holds a chan int":                           {keyed: map[*node]any{nil: []chan int{make(chan int)}}},
	} {
		if _, err := Capture(r, n, &History{}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, not %s", err, want)
		}
	}
	if c := captured(t, r, &node{method: declared}, &History{}).Restore(nil); c.method() != nil {
		t.Error("the declared function is another")
	}
}

func TestExternalsAreReplaced(t *testing.T) {
	first, second := &node{}, &node{}
	original := &node{method: func() *node { return first }}
	image, err := Capture(newRules(), original, &History{}, []External{ExternalOf(original.method)})
	if err != nil {
		t.Fatal(err)
	}
	if c := image.Restore([]External{ExternalOf(func() *node { return second })}); c.method() != second {
		t.Error("the copy has the original's closure")
	}
}
