package schema

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// ActionPrefix begins the Title of an action's type. The name of its function follows.
const ActionPrefix = "action."

// ActionFunction describes one of the functions of the global action.
type ActionFunction struct {
	Name string
	// Type is that of the node that it makes.
	Type *Type
	// Leading are the fields that come as arguments of their own, before the table of the rest.
	Leading []string
	Doc     string
}

// ActionValue is the Value of the userdata that an action function returns.
type ActionValue struct {
	// Node is nil if the call was faulty.
	Node *Node
	// Used is set once the action has been read as a part of something else.
	Used bool
}

func (*ActionValue) String() string { return "an action" }

// Signature returns the function's signature, for the editor's types.
func (f *ActionFunction) Signature() string {
	var params []string
	for _, name := range f.Leading {
		params = append(params, name+": "+f.Type.Field(name).Type.LuaType())
	}
	if len(params) == 0 {
		params = append(params, "action: "+f.Type.LuaType())
	} else if len(params) < len(f.Type.Fields) {
		params = append(params, "options?: "+f.Type.LuaType())
	}
	return f.Name + "(" + strings.Join(params, ", ") + "): Action"
}

// ActionCall reads the arguments of an action function, which arg counts from 1. It returns nil after a fault in one
// that the action needs.
func (r *Reader) ActionCall(f *ActionFunction, arg func(int) lua.LValue, at sandbox.Position) *Node {
	if len(f.Leading) == 0 {
		return r.Read(f.Type, arg(1), at)
	}

	n := &Node{Type: f.Type, At: at}
	for i, name := range f.Leading {
		r.readChild(n, name, f.Type.Field(name).Type, arg(i+1), at)
	}
	complete := len(n.Children) == len(f.Leading)

	if options := arg(len(f.Leading) + 1); options != lua.LNil {
		rest := &Type{Shape: Record, Fields: f.Type.Fields[len(f.Leading):]}
		n.Children = append(n.Children, r.Read(rest, options, at).Items()...)
	}
	if !complete {
		return nil
	}
	return n
}

// readAction reads what an action function returned.
func (r *Reader) readAction(t *Type, v lua.LValue, at sandbox.Position) *Node {
	var action *ActionValue
	if userdata, ok := v.(*lua.LUserData); ok {
		action, _ = userdata.Value.(*ActionValue)
	}
	if action == nil {
		return r.mismatch(t, v, at)
	}

	action.Used = true
	if action.Node == nil {
		return nil // its faults are reported already
	}
	return action.Node.Clone()
}
