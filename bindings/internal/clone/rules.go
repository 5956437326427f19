package clone

import (
	"reflect"
	"strings"
	"sync"
	"unsafe"
)

// Rules say how to treat the types that need more than a plain copy. Add them all before the first [Capture] or
// [Rules.Constant]. From then on any goroutine may use them.
type Rules struct {
	// packages are the import paths whose types may be copied, with those below them.
	packages []string
	types    map[reflect.Type]*typeRule
	tags     map[fieldOf]string

	// mutex guards the shapes, which are made as their types are met.
	mutex   sync.Mutex
	shapes  map[reflect.Type]*shape
	maps    map[reflect.Type]*listing
	methods map[uintptr]*shape // by their code
	// named holds the same shapes by the name that they have as the receiver of a method.
	named map[string]*shape

	capturers, restorers sync.Pool
}

// typeRule is all that the rules say of one type.
type typeRule struct {
	isShared  bool
	isFixed   bool
	sharedIf  func(unsafe.Pointer) bool
	tidy      func(unsafe.Pointer)
	after     func(unsafe.Pointer)
	list      *listing
	poolBytes uintptr
}

type fieldOf struct {
	owner reflect.Type
	name  string
}

// NewRules returns rules that copy the types of some packages, and of those below them. Of any other type they copy
// only a value that holds no pointer, since they cannot know what else refers to the same memory.
func NewRules(packages ...string) *Rules {
	return &Rules{
		packages: packages,
		types:    map[reflect.Type]*typeRule{},
		tags:     map[fieldOf]string{},
		shapes:   map[reflect.Type]*shape{},
		maps:     map[reflect.Type]*listing{},
		methods:  map[uintptr]*shape{},
		named:    map[string]*shape{},
	}
}

func (r *Rules) ruleFor(t reflect.Type) *typeRule {
	if r.types[t] == nil {
		r.types[t] = &typeRule{}
	}
	return r.types[t]
}

// Share makes a copy have the same pointers to T, and slices of T, as the original. No T may change, or lead to anything
// that is copied.
func Share[T any](r *Rules) { r.ruleFor(reflect.TypeFor[T]()).isShared = true }

// ShareIf is [Share] for each T that passes a test, and so always will. No slice may hold a T.
func ShareIf[T any](r *Rules, test func(*T) bool) {
	r.ruleFor(reflect.TypeFor[T]()).sharedIf = func(p unsafe.Pointer) bool { return test((*T)(p)) }
}

// Fixed promises that no struct of some type changes once it has been captured, nor do the slices and maps that it holds,
// unless the [History] is dropped or an epoch changes. Unlike one that is shared it may lead to what does change, and each
// copy has its own. A capture then does not look at it again.
func (r *Rules) Fixed(t reflect.Type) { r.ruleFor(t).isFixed = true }

// AsList keeps some fields of the struct T as a list, which is copied like any slice. They are references that cannot be copied
// as they are. Unless all of them are nil, save appends to an empty list, and restore makes them again from the copy of that.
// By then all that is not kept as a list is in place. Neither function may hold on to the list.
func AsList[T, Item any](r *Rules, fields []string, save func(*T, []Item) ([]Item, error), restore func(*T, []Item)) {
	t := reflect.TypeFor[T]()
	l := newListing(save, restore)
	for _, name := range fields {
		r.Tag(t, name, "-")
		f, _ := t.FieldByName(name)
		l.sources = append(l.sources, f.Offset)
	}
	r.ruleFor(t).list = l
}

// After has a function finish the copy of each struct T, once all else is in place.
func After[T any](r *Rules, finish func(*T)) {
	r.ruleFor(reflect.TypeFor[T]()).after = func(p unsafe.Pointer) { finish((*T)(p)) }
}

// Tidy has a function clear, in each original that something points to, the references that are left over and must not be
// followed.
func (r *Rules) Tidy(t reflect.Type, tidy func(unsafe.Pointer)) { r.ruleFor(t).tidy = tidy }

// Tag gives a field of a struct a tag, such as "-". It is for a struct whose source should not, or cannot, have one.
func (r *Rules) Tag(owner reflect.Type, field, tag string) {
	if _, ok := owner.FieldByName(field); !ok {
		panic("clone: " + owner.String() + " has no field " + field)
	}
	r.tags[fieldOf{owner, field}] = tag
}

// Receiver makes the method values of *T known. It is needed only if no field is a T or a *T.
func Receiver[T any](r *Rules) { r.ruleFor(reflect.TypeFor[T]()) }

// Pooled tells that the values of T in interfaces are cut from blocks of a size, so that each keeps a whole block alive.
func Pooled[T any](r *Rules, blockBytes uintptr) {
	r.ruleFor(reflect.TypeFor[T]()).poolBytes = blockBytes
}

// Constant shares what a pointer leads to, and all that this leads to. It is for a package's variables that never
// change, and may be compared by their address. Call it before any other goroutine uses the rules.
func (r *Rules) Constant(pointer any) {
	v := reflect.ValueOf(pointer)
	found, err := r.capture(v.UnsafePointer(), r.shapeOf(v.Type().Elem()), &History{}, noLayer, nil)
	if err != nil {
		panic("clone: " + err.Error())
	}
	for _, record := range found.added {
		if record.shape.constants == nil {
			record.shape.constants = map[uintptr]bool{}
		}
		record.shape.constants[record.address] = true
	}
}

// knows reports whether a type is unnamed, or of one of the packages.
func (r *Rules) knows(t reflect.Type) bool {
	for _, prefix := range r.packages {
		if t.PkgPath() == prefix || strings.HasPrefix(t.PkgPath(), prefix+"/") {
			return true
		}
	}
	return t.PkgPath() == ""
}
