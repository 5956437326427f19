package sweep

import (
	"fmt"
	"sync"
)

// Collector merges the results of a plan's jobs. Any goroutine may use it.
type Collector struct {
	plan *Plan
	jobs []Job

	mutex   sync.Mutex
	results [][]Run // by job
	played  int
	// texts holds one copy of each metric's name and fault, for all the runs that have it.
	texts map[string]string
}

// NewCollector returns a collector that has no result yet.
func NewCollector(plan *Plan) *Collector {
	jobs := plan.Jobs()
	return &Collector{plan: plan, jobs: jobs, results: make([][]Run, len(jobs)), texts: map[string]string{}}
}

// Add takes over a job's result, unless it has that job's already. It refuses one that does not fit the plan.
func (c *Collector) Add(result Result) error {
	if result.Job < 0 || result.Job >= len(c.jobs) {
		return fmt.Errorf("there is a result for job %d, which the sweep does not have", result.Job)
	}
	job := c.jobs[result.Job]
	fits := len(result.Runs) == job.Runs
	for i, run := range result.Runs {
		fits = fits && run.Seed == job.FirstSeed+uint64(i)
	}
	if !fits {
		return fmt.Errorf("the result of job %d is not of the %d seeds from %d", job.ID, job.Runs, job.FirstSeed)
	}

	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.results[job.ID] != nil {
		return nil
	}
	for i := range result.Runs {
		run := &result.Runs[i]
		c.intern(&run.Fault)
		for j := range run.Records {
			c.intern(&run.Records[j].Name)
		}
	}
	c.results[job.ID] = result.Runs
	c.played += job.Runs
	return nil
}

// intern replaces a text with the collector's copy of it.
func (c *Collector) intern(text *string) {
	if known, ok := c.texts[*text]; ok {
		*text = known
	} else {
		c.texts[*text] = *text
	}
}

// Progress returns how many runs it has, and how many the plan has, over all variants.
func (c *Collector) Progress() (played, planned int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.played, c.plan.Runs * len(c.plan.Variants)
}

// runs returns those of each variant so far, in seed order.
func (c *Collector) runs() [][]Run {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	variants := make([][]Run, len(c.plan.Variants))
	for _, job := range c.jobs {
		variants[job.Variant] = append(variants[job.Variant], c.results[job.ID]...)
	}
	return variants
}
