package server

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/recordfile"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// record gives a game's recording a file, if --record or its experience asks for one.
func (l *loop) record(experience def.Experience) io.WriteCloser {
	switch {
	case l.config.Record != "":
		return spooledFile{spool: &l.spool, file: recordfile.Numbered(l.config.Record)}
	case experience.Record:
		return spooledFile{spool: &l.spool, file: recordfile.Fresh(experience.ID)}
	}
	return nil
}

// reportRecording runs on the spool's goroutine.
func (l *loop) reportRecording(path string, err error) {
	l.handoffs <- func() {
		switch {
		case err == nil:
			l.config.Log.Info("recording to %s", path)
		case l.stopping:
			l.fail(err)
		default:
			l.config.Log.Warn(fmt.Errorf("%s ends here, and the game goes on: %w", path, err))
		}
	}
}

// spooledFile is a recording's file as a writer that never waits for the disk.
type spooledFile struct {
	spool *spool
	file  *recordfile.File
}

// Write fails, and ends the file, only if the disk is too far behind.
func (f spooledFile) Write(data []byte) (int, error) {
	if err := f.spool.add(chunk{file: f.file, data: slices.Clone(data)}); err != nil {
		return 0, err
	}
	return len(data), nil
}

func (f spooledFile) Close() error { return f.spool.add(chunk{file: f.file, last: true}) }

// maxBacklog bounds the bytes that wait for the disk. It is twice what a room keeps of a recording, all of which may
// come in one write.
const maxBacklog = 128 << 20

// spool writes recordings to their files, in order, on a goroutine that runs for as long as there is work.
type spool struct {
	// report hears that a file has begun, or has failed, on that goroutine.
	report func(path string, err error)
	writer sync.WaitGroup

	mutex   sync.Mutex
	queue   []chunk
	backlog int // bytes
	writing bool

	// These are the goroutine's: the file of the last chunk, and whether it has failed.
	current *recordfile.File
	failed  bool
}

// chunk is some of a recording, or its end.
type chunk struct {
	file *recordfile.File
	data []byte
	last bool
	// err is why the file ends early, if it does.
	err error
}

// add queues a chunk. If there is no room for it, it queues the end of the file instead, and says so.
func (s *spool) add(c chunk) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.backlog+len(c.data) > maxBacklog {
		c = chunk{file: c.file, last: true, err: fmt.Errorf("the disk is %d MB behind", maxBacklog>>20)}
	}
	s.queue = append(s.queue, c)
	s.backlog += len(c.data)
	if !s.writing {
		s.writing = true
		s.writer.Go(s.writeQueue)
	}
	return c.err
}

func (s *spool) writeQueue() {
	for {
		c, ok := s.next()
		if !ok {
			return
		}
		s.write(c)
	}
}

// next takes the oldest chunk. If there is none, the goroutine must end, since the next add starts another.
func (s *spool) next() (c chunk, ok bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.queue) == 0 {
		s.writing = false
		return chunk{}, false
	}
	c = s.queue[0]
	s.queue[0] = chunk{} // so that its data can be freed
	s.queue = s.queue[1:]
	s.backlog -= len(c.data)
	return c, true
}

// write passes over the rest of a file that has failed.
func (s *spool) write(c chunk) {
	first := c.file != s.current
	if first {
		s.current = c.file
		s.failed = false
	}
	if s.failed {
		return
	}
	err := c.err
	if !c.last {
		_, err = c.file.Write(c.data)
	}
	if c.last || err != nil {
		err = errors.Join(err, c.file.Close())
	}
	s.failed = err != nil
	if s.failed || first {
		s.report(c.file.Path(), err)
	}
}
