package bindings_test

import (
	"fmt"
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
)

func TestBundleKeepsFaultsAndRaisesNoLimit(t *testing.T) {
	files := fstest.MapFS{
		"spin/feature.lua": {Data: []byte("while true do end")},
		"big/feature.lua":  {Data: []byte(strings.Repeat("-", 100))},
	}
	limits := bindings.Limits{LoadInstructions: 1000, SourceBytes: 50, CallTime: time.Minute, CallInstructions: -1}
	home, err := bindings.Open(bindings.Config{FS: []fs.FS{files}, Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	away, err := bindings.OpenBundle(home.Bundle(), bindings.Config{Limits: bindings.Limits{CallTime: time.Hour, CallInstructions: -1}})
	if err != nil {
		t.Fatal(err)
	}
	if want, got := home.Check(), away.Check(); len(want) != 2 || !reflect.DeepEqual(got, want) {
		t.Errorf("got the faults %v, want %v", got, want)
	}
	_, err = bindings.OpenBundle(home.Bundle(), bindings.Config{})
	if !strings.HasSuffix(fmt.Sprint(err), "allow --budget 0 --call-time 1m0s") {
		t.Errorf("under the default limits it gave %v", err)
	}
	for _, parts := range [][][]byte{nil, {home.Bundle()[0], []byte("junk")}} {
		if _, err := bindings.OpenBundle(parts, bindings.Config{Limits: bindings.Limits{CallTime: -1, CallInstructions: -1}}); err == nil {
			t.Errorf("%q opened", parts)
		}
	}
}
