package sweep

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

func TestAxisValues(t *testing.T) {
	for text, want := range map[string]string{
		"1,1.5, 2": "1|1.5|2", "0.1..0.3:0.1": "0.1|0.2|0.3", "1..2:0.4": "1|1.4|1.8", "2..-1": "2|1|0|-1", "3..3": "3",
		"0,2..3,true": "0|2|3|true", `"a,b","",hero:dash`: "a,b||hero:dash",
	} {
		var a Axis
		if err := a.UnmarshalText([]byte("p=" + text)); err != nil || strings.Join(a.Values, "|") != want {
			t.Errorf("%s: %q, %v", text, a.Values, err)
		}
	}
	malformed := []string{"p", "=1", "p=", "p=1,", "p=1..", "p=1..2:0", "p=1..2:-1", "p=0..0.5", "p=0..99999999999", `p="a`, `p="a"b`}
	for _, text := range malformed {
		if err := new(Axis).UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%s is accepted", text)
		}
	}
}

func TestAnyValueHasALiteral(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		value := rapid.StringOf(rapid.RuneFrom([]rune("1.,:\"\\ \na="))).Draw(t, "value")
		var a Axis
		if err := a.UnmarshalText([]byte("p=" + literal(value))); err != nil || !slices.Equal(a.Values, []string{value}) {
			t.Fatalf("%q, %v", a.Values, err)
		}
	})
}
