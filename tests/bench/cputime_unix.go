//go:build unix

package main

import "syscall"

// cpuTime returns the nanoseconds for which the program has had a core, so that other programs' turns do not count.
func cpuTime() float64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano() + usage.Stime.Nano())
}
