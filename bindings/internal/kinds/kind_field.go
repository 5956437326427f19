package kinds

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// A field of a feature's own kind may be { kind = "talent", list = true, optional = true }. Any other table there is the
// field's default, and features that were written without this form have defaults such as { kind = "fire" }. So a table
// whose kind is unknown stays a default, unless something shows that it was meant as a type.

// Scope is what the feature that declares a kind can name.
type Scope struct {
	// FindKind returns the full name of a kind, or a fault that has no place yet.
	FindKind func(name string) (string, *def.Fault)
	// GivesRuntime is set if the manifest names the versions of Lyrebird that it is for, all of which have the form.
	GivesRuntime bool

	isForMessage bool
}

// kindKeys are the keys that the form may have.
var kindKeys = []string{"kind", "list", "optional", "default"}

func (s Scope) has(kind string) bool {
	_, fault := s.FindKind(kind)
	return fault == nil
}

// field reads one field of a feature's own kind, in any form.
func (s Scope) field(n *schema.Node, types map[string]*schema.Type) (schema.Field, *def.Fault) {
	isOther := func(child *schema.Node) bool { return !slices.Contains(kindKeys, child.Label()) }
	if n.Text("kind") == "" || slices.ContainsFunc(n.Items(), isOther) {
		return s.ownField(n, types)
	}
	kind, fault := s.FindKind(n.Text("kind"))
	if fault == nil {
		return s.kindField(n, kind)
	}

	isOwnMisspelled := strings.Contains(fault.Suggestion, ":")
	isMisspelled := isOwnMisspelled || fault.Suggestion != "" && n.Get("optional") != nil
	if s.GivesRuntime || n.Is("list") || isMisspelled || fault.Code != def.UnknownName {
		return schema.Field{Name: n.Label(), Type: anyData}, fault
	}
	fault.Message += ", so this table is the field's default"
	fault.Hint += `. For a default, write { type = "table", default = … }`
	fault.Warning = true
	fault.Quiet = true
	return schema.Field{Name: n.Label(), Type: dataTable.Type, Default: n.Plain()}, fault
}

// kindField reads a field that names definitions of a kind.
func (s Scope) kindField(n *schema.Node, kind string) (schema.Field, *def.Fault) {
	f := schema.Field{Name: n.Label(), Type: anyData}
	for _, name := range []string{"list", "optional"} {
		if given := n.Get(name); given != nil && plain.TypeName(given.Value) != "boolean" {
			return f, &def.Fault{Code: def.WrongValue, Message: fmt.Sprintf("%s must be true or false, but it is %v", name, given)}
		}
	}
	if n.Get("default") != nil {
		hint := "give optional = true, and choose the default where the field is read"
		return f, &def.Fault{Message: "a field that names a kind has no default", Hint: hint, Word: "default"}
	}

	f.Type = nameOf(kind).Type
	if n.Is("list") {
		f.Type = &schema.Type{Shape: schema.List, Item: f.Type}
	}
	f.Required = !n.Is("optional")
	return f, nil
}

// typeWord matches what could be the name of a type.
var typeWord = regexp.MustCompile(`^[\pL_][\pL\d_:-]*$`)

// doubtDefault returns a quiet warning for a default that looks like a type, or nil. A string is given without the marks
// of a list and of an optional field.
func (s Scope) doubtDefault(n *schema.Node, name string, isList, optional bool) *def.Fault {
	if n.Value == nil {
		return s.doubtTable(n)
	}
	if !typeWord.MatchString(name) {
		return nil
	}
	// Without a mark, the name of a built-in kind such as "experience" is as likely a plain word.
	kind, fault := s.FindKind(name)
	isKind := fault == nil && (optional || Named(kind) == nil)
	if !isKind && !isList {
		return nil
	}
	return &def.Fault{
		Message: fmt.Sprintf("%v is no type, so it is the field's default", n),
		Hint: fmt.Sprintf(`for names of definitions, write %s; for a default, { type = "string", default = %v }`,
			kindForm(name, isList, optional), n),
		Word:    name,
		Warning: true,
		Quiet:   true,
	}
}

// doubtTable returns a quiet warning for a default that would name a kind but for a misspelled key, or nil.
func (s Scope) doubtTable(n *schema.Node) *def.Fault {
	if n.Text("kind") == "" || !s.has(n.Text("kind")) {
		return nil
	}
	for _, child := range n.Children {
		key := child.Label()
		meant := def.Suggest(key, kindKeys)
		if key == "required" {
			meant = "optional"
		}
		if meant != "" && !slices.Contains(kindKeys, key) {
			return &def.Fault{
				Message: fmt.Sprintf("with %q in it, this table is the field's default", key),
				Hint:    fmt.Sprintf("did you mean %q?", meant),
				Word:    key,
				Warning: true,
				Quiet:   true,
			}
		}
	}
	return nil
}

// kindForm returns the text of a field that names definitions.
func kindForm(kind string, isList, optional bool) string {
	text := fmt.Sprintf("{ kind = %q", kind)
	if isList {
		text += ", list = true"
	}
	if optional {
		text += ", optional = true"
	}
	return text + " }"
}
