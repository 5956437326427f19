package debugger

import (
	"slices"
	"strings"
	"testing"
)

func TestALineIsFollowedThroughEdits(t *testing.T) {
	const before = "a\nb\nc\nd\n"
	for after, want := range map[string][]int{
		before:                           {1, 2, 3, 4},
		"x\ny\na\nb\nz\nc\nd":            {3, 4, 6, 7},
		"a\nc\nd\n":                      {1, 0, 2, 3},
		"a\nB\nC\nd\n":                   {1, 2, 3, 4},
		"a\nBC\nd\n":                     {1, 2, 2, 3},
		"x\r\n  a\r\n\tb\r\nc \r\nd\r\n": {2, 3, 4, 5},
		"":                               {0, 0, 0, 0},
	} {
		var got []int
		for line := 1; line <= 4; line++ {
			got = append(got, followLine(before, after, line))
		}
		if !slices.Equal(got, want) {
			t.Errorf("in %q the lines are %v, and should be %v", after, got, want)
		}
	}
}

func TestHitConditions(t *testing.T) {
	for text, want := range map[string][]int{
		"3": {3}, "==3": {3}, " = 3 ": {3}, ">3": {4, 5}, ">= 4": {4, 5}, "<2": {1}, "<=2": {1, 2}, "% 2": {2, 4}, ">0": {1, 2, 3, 4, 5},
		"0": nil, "%0": nil, "-1": nil, "2.5": nil, "=>2": nil, "99999999999999999999": nil,
	} {
		wants, err := parseHitCondition(text)
		var got []int
		for hits := 1; hits <= 5 && err == nil; hits++ {
			if wants(hits) {
				got = append(got, hits)
			}
		}
		if !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%q stops at %v with the error %v, and should at %v", text, got, err, want)
		}
	}
}

func FuzzLogMessages(f *testing.F) {
	for _, seed := range []string{"", "plain }", "{a}{b}", "x {{ k = '}' }} y", "{", "{}", "{a --}\n}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, message string) {
		parts, err := splitMessage(message)
		if err != nil {
			return
		}
		for i := 1; i < len(parts); i += 2 {
			if err := checkExpression(parts[i]); err != nil {
				t.Errorf("%q is no expression: %v", parts[i], err)
			}
			parts[i] = "{" + parts[i] + "}"
		}
		if whole := strings.Join(parts, ""); whole != message {
			t.Errorf("the parts of %q make %q", message, whole)
		}
	})
}
