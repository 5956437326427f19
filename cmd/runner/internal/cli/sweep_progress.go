package cli

import (
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/logbook"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/sweep"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
)

// sweepProgress tells how far a sweep has come: as a bar on a terminal, and otherwise as a log line now and then.
// Any goroutine may use it.
type sweepProgress struct {
	results *sweep.Collector

	mutex sync.Mutex
	log   *logbook.Book
	bar   *progressbar.ProgressBar // nil without a terminal
	began time.Time
	due   time.Duration // how long after began the next line may be logged
}

func newSweepProgress(in *invocation, results *sweep.Collector) *sweepProgress {
	p := &sweepProgress{results: results, log: in.log, began: time.Now(), due: 2 * time.Second}
	logsInfo := in.LogLevel == "info" || in.LogLevel == "debug"
	if term.IsTerminal(in.stderr) && in.LogFormat == "text" && logsInfo {
		_, planned := results.Progress()
		p.bar = newBar(in.stderr, planned)
	}
	return p
}

func newBar(out io.Writer, runs int) *progressbar.ProgressBar {
	return progressbar.NewOptions(runs,
		progressbar.OptionSetWriter(out),
		progressbar.OptionSetDescription("runs"),
		progressbar.OptionShowCount(),
		progressbar.OptionSetPredictTime(true),
		progressbar.OptionSetWidth(30),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionClearOnFinish(),
	)
}

// add passes a result on to the collector.
func (p *sweepProgress) add(result sweep.Result) error {
	if err := p.results.Add(result); err != nil {
		return err
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	played, planned := p.results.Progress()
	if p.bar != nil {
		_ = p.bar.Set(played) // a sweep goes on without its bar
		return nil
	}
	elapsed := time.Since(p.began)
	if elapsed >= p.due && played < planned {
		left := time.Duration(float64(elapsed) * float64(planned-played) / float64(played))
		p.log.Info("%d of %d runs played, about %v left", played, planned, max(left.Round(time.Second), time.Second))
		p.due = elapsed + min(elapsed, 30*time.Second)
	}
	return nil
}

// note logs a line, clear of the bar.
func (p *sweepProgress) note(text string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.clear()
	p.log.Info("%s", text)
}

func (p *sweepProgress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
