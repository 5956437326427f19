//go:build !unix

package main

import "time"

var launched = time.Now()

// cpuTime returns the nanoseconds since the program began, for want of a fine clock of its own time.
func cpuTime() float64 { return float64(time.Since(launched)) }
