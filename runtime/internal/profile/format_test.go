package profile

import (
	"bytes"
	"os"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// sample is a profile of format 1. It is never to be made again.
const sample = "testdata/format-1.profile"

func sampleData() *plain.Table {
	return plain.Of(
		1, "first", 2, plain.Of(), 7, 0.1, -1.5, false, true, "not UTF-8: \xff",
		"home", geom.Vec3{X: 1, Y: -2.5, Z: 1e100}, "gear", plain.Of(1, plain.Of("item", "gear:ring", "count", 2)),
	)
}

func TestTheSampleStillReadsAndWritesTheSame(t *testing.T) {
	stored := must(os.ReadFile(sample))
	records := must(Decode(stored))
	data, defaults, err := records["purse"].Tables()
	if err != nil || records["purse"].Version != 3 || !plain.Equal(data, sampleData()) || !plain.Equal(defaults, plain.Of("gear", false)) {
		t.Fatalf("got %+v, %v", records, err)
	}
	if !bytes.Equal(must(EncodeTable(data)), records["purse"].Data) || !bytes.Equal(Encode(records), stored) {
		t.Error("the same data now gives other bytes")
	}
}

func TestWhatIsDeepEnoughToWriteCanBeRead(t *testing.T) {
	data := plain.Of(1, geom.Vec3{})
	for range deepest - 1 {
		data = plain.Of("in", data)
	}
	if !plain.Equal(must(DecodeTable(must(EncodeTable(data)))), data) {
		t.Error("it came back changed")
	}
	if _, err := EncodeTable(plain.Of("in", data)); err == nil {
		t.Error("one more level was written")
	}
}

// Whatever can be read can be written again, and then means the same.
func FuzzDecode(f *testing.F) {
	f.Add(must(os.ReadFile(sample)))
	f.Fuzz(func(t *testing.T, stored []byte) {
		records, _ := Decode(stored)
		for _, record := range records {
			data, _, err := record.Tables()
			if err == nil && !plain.Equal(must(DecodeTable(must(EncodeTable(data)))), data) {
				t.Error("a table came back changed")
			}
		}
	})
}
