package api_test

import (
	"testing"
	"unicode/utf8"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

func TestAPreviewFitsItsWidthAndLeavesNoTrace(t *testing.T) {
	if err := sandbox.Verify(); err != nil {
		t.Fatal(err)
	}
	script := api.NewScript("yard", "yard", api.NewHost(nil), sandbox.Limits{})
	run := func(code string) {
		t.Helper()
		chunk, err := sandbox.Compile("test", []byte(code), sandbox.Limits{})
		if err == nil {
			_, err = script.State.Call(sandbox.CallBudget, script.State.Load(chunk))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	run(`v = setmetatable({ "é\n", b = vec3(1), a = {} }, { __tostring = function() ran = true return "own" end })`)
	v := script.State.Globals().RawGetString("v")

	const whole = `{ "é\n", a = {}, b = vec3(1, 0, 0) }`
	for width := range 50 {
		got := script.Preview(v, width)
		fits := width >= utf8.RuneCountInString(whole)
		if utf8.RuneCountInString(got) > width || (got == whole) != fits {
			t.Errorf("in %d characters it is %s", width, got)
		}
	}
	run(`assert(not ran and tostring({}) == "table: #1")`)
}
