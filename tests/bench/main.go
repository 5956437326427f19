// Command bench runs Lyrebird's benchmarks through its public API, with events on, and prints their table.
//
//	go run ./tests/bench [-cpuprofile FILE] [WORD…]
//
// Words choose the rows whose key holds one of them. Every figure is a ratio within the run, a size, or a time
// where the target is one.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
)

// row is one line of the table.
type row struct {
	key, workload string
	// peer is forge's figure, which was measured apart from this.
	peer, target string
	// measure returns the figure, and whether it meets the target.
	measure func() (figure string, met bool)
}

// none stands in the table for a peer or a target that a row does not have.
const none = "–"

func rows() []row {
	return slices.Concat(
		abilityRows(),
		crowdRows(),
		luaRows(),
		scalingRows(),
		botRows(),
		buildingRows(),
		navigationRows(),
		lootRows(),
		loadingRows(),
		townRows(),
		recordingRows(),
		snapshotRows(),
		seekRows(),
		screenRows(),
		debuggerRows(),
		onlineRows(),
	)
}

func main() {
	profile := flag.String("cpuprofile", "", "write a CPU profile to this `file`")
	flag.Parse()
	chosen := choose(flag.Args())
	if *profile != "" {
		check(pprof.StartCPUProfile(must(os.Create(*profile))))
		defer pprof.StopCPUProfile()
	}
	fmt.Printf("%s %s/%s, %d cores. ", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	fmt.Printf("The yardstick took %.1f ns.\n\n", fastest(yardstick())[0])
	fmt.Println("| Key | Workload | forge | Target | Lyrebird |\n|---|---|---|---|---|")
	for _, r := range chosen {
		figure, met := r.measure()
		if !met {
			figure += " **missed**"
		}
		fmt.Printf("| `%s` | %s | %s | %s | %s |\n", r.key, r.workload, r.peer, r.target, figure)
	}
}

// choose returns the rows whose key has one of some words, or all rows if there is no word.
func choose(words []string) []row {
	var keys []string
	for _, r := range rows() {
		keys = append(keys, r.key)
	}
	for _, word := range words {
		if !slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(key, word) }) {
			fmt.Fprintf(os.Stderr, "no row's key has %q; the keys are %s\n", word, strings.Join(keys, ", "))
			os.Exit(2)
		}
	}
	return slices.DeleteFunc(rows(), func(r row) bool {
		return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(r.key, word) })
	})
}

// check ends the program on an error: a workload that fails measures nothing.
func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// expect ends the program unless a workload did what its row says. Its arguments allocate, so a timed loop tests the
// condition itself, and calls this only to fail.
func expect(holds bool, format string, args ...any) {
	if !holds {
		log.Panicf(format, args...)
	}
}
