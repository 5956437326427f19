package main

import (
	"bufio"
	"bytes"
	_ "embed"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

//go:embed testdata/detour.cpp
var detourSource []byte

// detourHeaders is where Debian's librecast-dev puts them.
const detourHeaders = "/usr/include/recastnavigation"

// hasDetour reports whether this machine can build the program that paths are compared with.
func hasDetour() bool {
	_, noCompiler := exec.LookPath("g++")
	_, noLibrary := os.Stat(detourHeaders)
	return noCompiler == nil && noLibrary == nil
}

// buildDetour compiles that program into a folder, and returns its path.
func buildDetour(dir string) string {
	program := filepath.Join(dir, "detour")
	compiler := exec.Command("g++", "-O2", "-Wall", "-Werror", "-I", detourHeaders, "-o", program, "-x", "c++", "-", "-lRecast", "-lDetour")
	compiler.Stdin = bytes.NewReader(detourSource)
	output, err := compiler.CombinedOutput()
	expect(err == nil, "g++: %v\n%s", err, output)
	return program
}

// detour is that program, running on one level.
type detour struct {
	process *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Reader
}

// startDetour bakes a yard in some tiles along each side, and gives the program some trips to find.
func startDetour(program string, y *yard, tiles int, trips []trip) *detour {
	const metre = 100
	d := &detour{process: exec.Command(program)}
	d.process.Stderr = os.Stderr
	d.input = must(d.process.StdinPipe())
	d.output = bufio.NewReader(must(d.process.StdoutPipe()))
	check(d.process.Start())

	var text bytes.Buffer
	addPoint := func(p geom.Vec3) { fmt.Fprintln(&text, p.X/metre, p.Y/metre) }
	fmt.Fprintln(&text, (yardReach+yardMargin)/metre, tiles, len(y.boxes))
	for _, b := range y.boxes {
		fmt.Fprintln(&text, b.Size.Z/metre)
		for _, side := range [][2]float64{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
			addPoint(b.Position.Add(geom.Vec3{X: side[0] * b.Size.X / 2, Y: side[1] * b.Size.Y / 2}.Rotate(b.Yaw, 0)))
		}
	}
	fmt.Fprintln(&text, len(trips))
	for _, trip := range trips {
		addPoint(trip.from)
		addPoint(trip.to)
	}
	must(text.WriteTo(d.input))
	return d
}

// find finds all the trips some times over. It returns how many have a path, and the length of those in centimetres.
func (d *detour) find(rounds int) (found int, length float64) {
	must(fmt.Fprintln(d.input, rounds))
	must(fmt.Fscanln(d.output, &found, &length))
	return found, length * 100
}

func (d *detour) stop() {
	check(d.input.Close())
	check(d.process.Wait())
}
