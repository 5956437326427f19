package cluster

import (
	"slices"
	"time"
)

// roster is what a sweep knows of its workers, by their IDs.
type roster map[string]*member

// member is a worker's latest report, and when it came. A worker is lost from when it falls silent until it reports again.
type member struct {
	report
	heard time.Time
	lost  bool
}

// record takes a report, and tells whether it is the worker's first or has another problem than its last.
func (r roster) record(latest report, now time.Time) (news bool) {
	old := r[latest.Worker]
	if latest.Leaving {
		delete(r, latest.Worker)
		return false
	}
	r[latest.Worker] = &member{report: latest, heard: now}
	return old == nil || old.Problem != latest.Problem
}

// resetSilence counts every worker as just heard, after an outage in which none could have been.
func (r roster) resetSilence(now time.Time) {
	for _, m := range r {
		m.heard = now
	}
}

// markLost marks the workers that have fallen silent, and returns their names.
func (r roster) markLost(now time.Time) (names []string) {
	for _, m := range r {
		if !m.lost && now.Sub(m.heard) > workerTimeout {
			m.lost = true
			names = append(names, m.Name)
		}
	}
	return names
}

// capacity returns how many jobs can be played at once, and why some workers play none.
func (r roster) capacity() (slots int, problems []string) {
	for _, m := range r {
		if m.lost {
			continue
		}
		if m.Problem == "" {
			slots += m.Slots
		} else {
			problems = append(problems, m.Problem)
		}
	}
	slices.Sort(problems)
	return slots, slices.Compact(problems)
}

// losses counts, for each job, the workers that were lost while they played it.
func (r roster) losses() map[int]int {
	losses := map[int]int{}
	for _, m := range r {
		if m.lost {
			for _, job := range m.Playing {
				losses[job]++
			}
		}
	}
	return losses
}
