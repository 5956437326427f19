package spec

import (
	"hash/fnv"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// File is a spec file, and the features that are installed for it.
type File struct {
	Path    string
	Catalog *loader.Catalog
}

// Runner runs spec files.
type Runner struct {
	// Wanted chooses tests by their full names.
	Wanted func(name string) bool
	// Seed is that of the worlds whose specs name none.
	Seed uint64
	// Shuffle, unless nil, seeds the order of the files, and of what each block holds.
	Shuffle *uint64
	// Jobs is how many files run at once. Below 1, it is the number of cores.
	Jobs int
	// Draft, unless nil, is run in place of each file's own text.
	Draft []byte
	// List reports tests without running them, Update writes their traces, and Stress reruns them with reloads.
	List, Update, Stress bool
	// Cover counts the lines that run.
	Cover bool
	// Debugger, unless nil, follows the specs and their worlds, and takes the place of Jobs with 1.
	Debugger api.Debugger
	// AllLogs keeps the features' logs of a test that passes, and reports each setup or teardown that has logs.
	AllLogs bool

	folders sync.Map // from a folder of specs to the function that reads it once
}

// job is the run of one file.
type job struct {
	File
	results  chan Result
	coverage *sandbox.Coverage
	panicked any
}

// Run runs some files, and returns what each covered. However many run at once, report is called on the
// caller's goroutine, and in the same order.
func (r *Runner) Run(files []File, report func(Result)) (covered []*sandbox.Coverage) {
	const mostWaiting = 256
	jobs := make([]*job, len(files))
	for i, f := range files {
		jobs[i] = &job{File: f, results: make(chan Result, mostWaiting)}
		if r.Cover {
			jobs[i].coverage = &sandbox.Coverage{}
			covered = append(covered, jobs[i].coverage)
		}
	}
	if r.Shuffle != nil {
		shuffle(r.order(""), jobs)
	}

	var taken atomic.Int64 // how many jobs the workers have claimed
	abandoned := make(chan struct{})
	var workers sync.WaitGroup
	defer func() {
		// After a panic, the workers must start no more jobs, and must not wait for their results to be read.
		taken.Store(int64(len(jobs)))
		close(abandoned)
		workers.Wait()
	}()
	for range min(r.workers(), len(jobs)) {
		workers.Go(func() {
			for i := taken.Add(1); i <= int64(len(jobs)); i = taken.Add(1) {
				r.work(jobs[i-1], abandoned)
			}
		})
	}

	for _, j := range jobs {
		for result := range j.results {
			report(result)
		}
		if j.panicked != nil {
			panic(j.panicked)
		}
	}
	return covered
}

// workers returns how many goroutines may run at once.
func (r *Runner) workers() int {
	if r.Debugger != nil {
		return 1
	}
	if r.Jobs < 1 {
		return runtime.GOMAXPROCS(0)
	}
	return r.Jobs
}

// work runs a job. It keeps a panic for Run, which repeats it on the caller's goroutine.
func (r *Runner) work(j *job, abandoned <-chan struct{}) {
	defer close(j.results)
	defer func() { j.panicked = recover() }()
	f := &file{Runner: r, File: j.File, coverage: j.coverage, report: func(result Result) {
		select {
		case j.results <- result:
		case <-abandoned:
		}
	}}
	if r.Stress {
		f.stress()
	} else {
		f.run()
	}
}

// order returns the stream that shuffles a file. It is the same whichever other files run, and from wherever.
func (r *Runner) order(path string) *rand.Rand {
	name := fnv.New64a()
	_, _ = name.Write([]byte(filepath.Base(path))) // a hash takes everything
	return rand.New(rand.NewPCG(*r.Shuffle, name.Sum64()))
}

func shuffle[T any](order *rand.Rand, list []T) {
	order.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

// folder returns the files of a folder of specs that is in no feature.
func (r *Runner) folder(dir string, limits sandbox.Limits) (*loader.Source, error) {
	readOnce := sync.OnceValues(func() (*loader.Source, error) { return loader.ReadFolder(dir, limits, nil) })
	read, _ := r.folders.LoadOrStore(dir, readOnce)
	return read.(func() (*loader.Source, error))()
}
