package clone

import (
	"fmt"
	"path"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"unsafe"
)

// scanFunc looks at the func value at an address.
func (c *capturer) scanFunc(p unsafe.Pointer) {
	function := *(*unsafe.Pointer)(p)
	if place, isExternal := c.externals[function]; isExternal {
		c.edges = append(c.edges, edge{offset: uint32(uintptr(p) - uintptr(c.start)), target: place, kind: externalEdge})
		return
	}

	code := codeOf(function)
	if c.funcs[code] == nil {
		c.funcs[code] = c.shapeOfFunc(p, code)
	}
	c.scanPointer(p, pointerEdge, c.funcs[code], 1)
}

// Only the name of a function's code tells what it has captured.
var (
	// methodName matches that of a method value, and captures the name of its receiver.
	methodName = regexp.MustCompile(`^(.+\.\(\*\w+\))\.\w+-fm$`)
	// declaredName matches, after its last slash, that of a function that is no literal, method or generic one.
	declaredName = regexp.MustCompile(`^[^.]+\.\w+$`)
)

// declaredFunc is the shape of a declared function, which captures nothing.
var declaredFunc = &shape{typeRule: typeRule{isShared: true}}

// shapeOfFunc returns the shape of what the func values with some code point to. One of them is at p.
func (c *capturer) shapeOfFunc(p unsafe.Pointer, code uintptr) *shape {
	function := runtime.FuncForPC(code)
	name := function.Name()
	// The closures that package reflect makes have the name of a declared function.
	if declaredName.MatchString(path.Base(name)) && !strings.HasPrefix(name, "reflect.") {
		return declaredFunc
	}
	if s := c.rules.methodShape(code, name); s != nil {
		return s
	}

	if method, isMethod := strings.CutSuffix(name, "-fm"); isMethod {
		c.refuse(p, "the method value "+path.Base(method))
	}
	file, line := function.FileLine(code)
	c.refuse(p, fmt.Sprintf("the closure at %s:%d", file, line))
	return nil
}

// methodShape returns nil unless some code is that of a method value, whose receiver is a pointer to a known type.
func (r *Rules) methodShape(code uintptr, name string) *shape {
	match := methodName.FindStringSubmatch(name)
	if match == nil {
		return nil
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	receiver := r.named[match[1]]
	if receiver == nil || !r.knows(receiver.typ) {
		return nil
	}

	if r.methods[code] == nil {
		s := newShape(reflect.TypeFor[methodValue]())
		s.isFixed = true
		s.slots = []slot{{kind: pointerSlot, offset: unsafe.Offsetof(methodValue{}.receiver), target: receiver}}
		r.methods[code] = s
	}
	return r.methods[code]
}
