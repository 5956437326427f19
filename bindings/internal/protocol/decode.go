package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// Request is a client's message, decoded.
type Request struct {
	*RequestType
	ID RequestID
	// Seq is nil unless a player's input has one.
	Seq *uint64
	// Body points to a struct of the row's Body type.
	Body any
}

// Decode reads a client's message. The designers' types are unknown unless withDesigners is set. Fields that it does
// not know are passed over, since a later client may send more. After a failure the request still has its ID, if any.
func Decode(text []byte, withDesigners bool) (Request, *Failure) {
	var given map[string]json.RawMessage
	if err := json.Unmarshal(text, &given); err != nil || given == nil {
		return Request{}, Fail(CodeMalformed, `a message must be one JSON object, such as {"type":"ping"}`)
	}
	request := Request{ID: decodeID(given["id"])}
	var name string
	if failure := decodeField(given, "message", Field{Name: "type"}, &name); failure != nil {
		return request, failure
	}
	request.RequestType = findRequest(name, withDesigners)
	if request.RequestType == nil {
		return request, unknownType(name, withDesigners)
	}
	body := reflect.New(request.RequestType.Body)
	for _, field := range requestFields[request.RequestType.Body] {
		target := body.Elem().FieldByIndex(field.Index).Addr().Interface()
		if failure := decodeField(given, name+" message", field, target); failure != nil {
			return request, failure
		}
	}
	request.Body = body.Interface()
	if checked, ok := request.Body.(interface{ check() *Failure }); ok {
		return request, checked.check()
	}
	if request.Needs == NeedsSeat {
		failure := decodeField(given, "input", Field{Name: "seq", Optional: true}, &request.Seq)
		return request, failure
	}
	return request, nil
}

var requestFields = func() map[reflect.Type][]Field {
	fields := map[reflect.Type][]Field{}
	for _, t := range Requests {
		fields[t.Body] = FieldsOf(t.Body)
	}
	return fields
}()

// decodeID returns nil for anything but a number or a string.
func decodeID(text json.RawMessage) RequestID {
	var id any
	if text == nil || json.Unmarshal(text, &id) != nil {
		return nil
	}
	switch id.(type) {
	case float64, string:
		return RequestID(text)
	}
	return nil
}

func findRequest(name string, withDesigners bool) *RequestType {
	for i := range Requests {
		t := &Requests[i]
		if t.Name == name && (withDesigners || !t.Designer) {
			return t
		}
	}
	return nil
}

func unknownType(name string, withDesigners bool) *Failure {
	var names []string
	for _, t := range Requests {
		if withDesigners || !t.Designer {
			names = append(names, t.Name)
		}
	}
	slices.Sort(names)
	hint := "the types are " + strings.Join(names, ", ")
	if match := def.Suggest(name, names); match != "" {
		hint = fmt.Sprintf("did you mean %q?", match)
	}
	return Fail(CodeMalformed, "unknown type %.40q; %s", name, hint)
}

// decodeField reads one field into what target points to. Null counts as absent. Owner is what a failure calls the message.
func decodeField(given map[string]json.RawMessage, owner string, field Field, target any) *Failure {
	text := given[field.Name]
	if text == nil || string(text) == null {
		if field.Optional {
			return nil
		}
		return Fail(CodeMalformed, "%s needs the field %q", owner, field.Name)
	}
	text = bytes.TrimSuffix(text, []byte(".0")) // some engines keep every number as a float, and write it so
	err := json.Unmarshal(text, target)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return Fail(CodeMalformed, "the field %q needs %s, not %.40s", field.Name, typeWords[wrong.Type.Kind()], text)
	}
	return nil
}

// typeWords has each kind of Go type that a request may hold, as a failure words it.
var typeWords = map[reflect.Kind]string{
	reflect.String:  "text",
	reflect.Bool:    "true or false",
	reflect.Float64: "a finite number",
	reflect.Int:     "a whole number",
	reflect.Int64:   "a whole number",
	reflect.Uint64:  "a whole number of zero or more",
	reflect.Map:     "an object",
	reflect.Slice:   "an array",
	reflect.Struct:  "an object",
}

// CheckRange returns the failure for a number that is out of its range, or nil.
func CheckRange(field string, value, least, most float64) error {
	if value < least || value > most {
		return Fail(CodeMalformed, "the field %q must be from %v to %v, not %v", field, least, most, value)
	}
	return nil
}
