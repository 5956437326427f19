package portable_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/portable"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

var texts = []string{"", "a", "1", "#", "#1", "#true", "#vec3", "#text", `#"a"`, "\xff", "é"}

func anyScalar(random *rand.Rand) any {
	switch random.IntN(4) {
	case 0:
		return random.IntN(2) == 0
	case 1:
		return float64(random.IntN(5))
	case 2:
		return random.NormFloat64() * 1e30
	}
	return texts[random.IntN(len(texts))]
}

func anyValue(random *rand.Rand, depth int) any {
	switch random.IntN(2 + depth) {
	case 0:
		return anyScalar(random)
	case 1:
		return geom.Vec3{X: random.Float64(), Z: -1}
	}
	table := &plain.Table{}
	isList := random.IntN(3) == 0
	for i := range random.IntN(4) {
		key := anyScalar(random)
		if isList {
			key = i + 1
		}
		table.Set(key, anyValue(random, depth-1))
	}
	return table
}

// readJSON returns plain data, or nil for what is not JSON.
func readJSON(text []byte) any {
	var decoded any
	if json.Unmarshal(text, &decoded) != nil {
		return nil
	}
	return plainOf(decoded)
}

func plainOf(decoded any) any {
	table := &plain.Table{}
	switch decoded := decoded.(type) {
	case []any:
		for i, value := range decoded {
			table.Set(i+1, plainOf(value))
		}
	case map[string]any:
		for key, value := range decoded {
			table.Set(key, plainOf(value))
		}
	default:
		return decoded
	}
	return table
}

func survivesJSON(t *testing.T, value any) {
	t.Helper()
	var c portable.Copier
	exported, err := c.Export(value, portable.Root("value"))
	if err != nil {
		t.Fatal(err)
	}
	text, err := json.Marshal(exported)
	if err != nil {
		t.Fatal(err)
	}
	imported, err := c.Import(readJSON(text), portable.Root("data"))
	if err != nil || !plain.Equal(imported, value) {
		t.Fatalf("%s comes back as other data, or with the error %v", text, err)
	}
}

func TestAnyDataSurvivesJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 5000 {
		survivesJSON(t, anyValue(random, 4))
	}
}

func TestTablesThatMultiplyOrHoldThemselvesAreErrors(t *testing.T) {
	multiplying := &plain.Table{}
	for range 50 {
		multiplying = plain.Of(1, multiplying, 2, multiplying)
	}
	circular := &plain.Table{}
	circular.Set("self", circular)
	for want, value := range map[string]any{"past the limit": multiplying, "nested too deeply": circular} {
		for _, copyOf := range []func(any, *portable.Path) (any, error){new(portable.Copier).Export, new(portable.Copier).Import} {
			if _, err := copyOf(value, portable.Root("data")); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add([]byte(`{"#1": {"#vec3": [1, 2, 3]}, "#true": {"#text": "\"\\xff\""}, "#\"#\"": []}`))
	f.Add([]byte(`{"#1": 1, "#1.0": 2, "#NaN": {"#vec3": 1}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		const shallow = 90 // An export is up to two levels deeper than its data.
		value, err := new(portable.Copier).Import(readJSON(text), portable.Root("data"))
		if err == nil && bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) < shallow {
			survivesJSON(t, value)
		}
	})
}
