package jsonfile_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/lyrebird/lyrebird/bindings/internal/jsonfile"
)

const clean = "{\n\"z\": [1, null, -0.5],\n\"é\": {\"on\": true},\n\"a\": \"\\u00e9\"\n}\n"

func TestFilesAsEditorsSaveThemReadAsCleanOnes(t *testing.T) {
	want := jsonfile.Object{
		{Key: "z", Value: []any{1.0, nil, -0.5}},
		{Key: "é", Value: jsonfile.Object{{Key: "on", Value: true}}},
		{Key: "a", Value: "é"},
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{clean, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), wide} {
		document, problem := jsonfile.Read([]byte(text))
		if problem != nil || !reflect.DeepEqual(document.Root, want) || document.Values != 8 || document.Warnings != nil {
			t.Errorf("%q gives %v, %v", text, document, problem)
		}
	}
}

var faulty = []struct {
	text string
	line int
	says string
}{
	{" \n", 1, "empty"},
	{"{\n\"a\": [1,\n\n", 2, "ends too soon"},
	{"[tru", 1, "ends too soon"},
	{"{\r\n\"a\": 1,\r\n}", 2, "',' in column 7; remove the comma"},
	{"{\n\"a\": 1\n\"b\": 2}", 3, "put a comma"},
	{"{\n// note\n}", 2, "comment"},
	{"{'a': 1}", 1, "double quotes"},
	{"{\"é\": “a”}", 1, "'“' in column 7; use plain"},
	{"{a: 1}", 1, "key in double quotes"},
	{"{\"a\" = 1}", 1, "colon"},
	{"[\"a\nb\"]", 1, "close the string"},
	{`["C:\maps"]`, 1, "backslash"},
	{"[\u00a01]", 1, "invisible"},
	{"[NaN]", 1, "a value is"},
	{"{}\n{}", 2, "one value"},
	{"<?xml?>", 1, "XML"},
	{"[\n\"caf\xe9\"]", 2, "UTF-8"},
	{"[\n1e999]", 2, "too large"},
	{strings.Repeat("[", 101) + strings.Repeat("]", 101), 1, "100 deep"},
	{strings.Repeat("[", 20_000), 1, "100 deep"},
}

func TestAProblemHasItsLineAndItsCure(t *testing.T) {
	for _, c := range faulty {
		_, problem := jsonfile.Read([]byte(c.text))
		if problem == nil || problem.Line != c.line || !strings.Contains(problem.Message+"; "+problem.Hint, c.says) {
			t.Errorf("%.40q gives %v, want line %d and %q", c.text, problem, c.line, c.says)
		}
	}
}

func TestEachSortOfDoubtIsOneWarning(t *testing.T) {
	document, _ := jsonfile.Read([]byte(`{"a": 1, "b": [9007199254740992, 1e300],
		"a": 2, "a": 3,
		"id": [9007199254740993, 9007199254740995]}`))
	var got []string
	for _, w := range document.Warnings {
		got = append(got, fmt.Sprint(w.Line, ": ", w.Message))
	}
	want := []string{
		`2: "a" is given twice, and the last counts`,
		"3: 9007199254740993 has more digits than a number can hold, and reads as 9007199254740992",
	}
	if first := document.Root.(jsonfile.Object)[0]; !reflect.DeepEqual(got, want) || first.Value != 3.0 {
		t.Errorf("got %q and %v", got, first)
	}
}

// unordered returns a value as the standard library gives it.
func unordered(v any) any {
	switch v := v.(type) {
	case []any:
		for i, item := range v {
			v[i] = unordered(item)
		}
	case jsonfile.Object:
		m := map[string]any{}
		for _, member := range v {
			m[member.Key] = unordered(member.Value)
		}
		return m
	}
	return v
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(clean))
	for _, c := range faulty[:len(faulty)-1] {
		f.Add([]byte(c.text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		document, problem := jsonfile.Read(data)
		var want any
		err := json.Unmarshal(data, &want)
		if problem != nil {
			isOurs := strings.Contains(problem.Message, "UTF-8") || strings.Contains(problem.Message, "deep")
			if err == nil && !isOurs || problem.Line < 1 || problem.Line > 1+bytes.Count(data, []byte("\n")) || problem.Hint == "" {
				t.Errorf("the problem is %v, and the library's %v", problem, err)
			}
			return
		}
		hasMark := data[0] >= 0xef
		if !hasMark && (err != nil || !reflect.DeepEqual(unordered(document.Root), want)) {
			t.Errorf("got %v, and the library %v, %v", document.Root, want, err)
		}
	})
}
