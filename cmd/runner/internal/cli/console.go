package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/diagnostic"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// longestLine is more than any source that the default limits allow, and keeps a stream without lines from filling memory.
const longestLine = 8 << 20

// featurePrefix matches the "@combat" before a line. No Lua starts so.
var featurePrefix = regexp.MustCompile(`^\s*@(\S*)\s*`)

// console runs the lines of Lua that are typed or piped into a run.
type console struct {
	*run
	// lines is nil, and so never ready, before the console opens and after its input ends.
	lines chan string
	// readErr is why the input ended, if that was early. It may be read once lines is closed.
	readErr error
	// isTyped is set if a person is at the other end, who needs a prompt.
	isTyped bool

	// feature is the one that lines without a prefix run inside, or empty for none.
	feature string
	// unfinished is what has been given of an entry that needs more lines.
	unfinished string
}

// open starts to read lines, until the input or the context ends.
func (c *console) open(ctx context.Context, input *os.File) {
	lines := make(chan string)
	c.lines = lines
	c.isTyped = term.IsTerminal(input) && term.IsTerminal(c.stderr)
	go func() {
		defer close(lines)
		scanner := bufio.NewScanner(decoded(input))
		scanner.Buffer(nil, longestLine)
		for scanner.Scan() {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
		c.readErr = scanner.Err()
	}()
	if c.isTyped {
		c.log.Info("type Lua to run it in the game; @FEATURE goes inside a feature, and @ comes out")
	}
	c.prompt()
}

// decoded follows a byte order mark, such as PowerShell sends. Other text passes as it is.
func decoded(input io.Reader) io.Reader {
	// The decoder waits for three bytes, which a short first line does not have.
	buffered := bufio.NewReader(input)
	first, _ := buffered.Peek(1) // the next read meets any error again
	if len(first) == 1 && first[0] < 0x80 {
		return buffered
	}
	return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
}

// take is given what was received from lines.
func (c *console) take(line string, isOpen bool) {
	if !isOpen {
		c.finish()
		return
	}
	entry := c.unfinished + line
	c.unfinished = ""
	if c.game.IsUnfinished(featurePrefix.ReplaceAllString(entry, "")) {
		c.unfinished = entry + "\n"
	} else {
		c.enter(entry)
	}
	c.prompt()
}

// finish leaves the game running without a console.
func (c *console) finish() {
	c.lines = nil
	if c.unfinished != "" {
		c.enter(strings.TrimSuffix(c.unfinished, "\n")) // its error says what is missing
	}
	if errors.Is(c.readErr, bufio.ErrTooLong) {
		c.log.Warn(fmt.Errorf("the console is closed, since a line of stdin is over %d MB; give it shorter lines", longestLine>>20))
	} else if c.readErr != nil {
		c.log.Warn(fmt.Errorf("the console is closed, and the game goes on: %w", c.readErr))
	} else if c.isTyped {
		c.log.Info("the console is closed, and the game goes on; Ctrl-C stops")
	}
}

// enter runs a whole entry. One that is only a prefix chooses the feature of those that follow.
func (c *console) enter(entry string) {
	if strings.TrimSpace(entry) == "" {
		return
	}
	feature := c.feature
	if prefix := featurePrefix.FindStringSubmatch(entry); prefix != nil {
		feature = prefix[1]
		entry = entry[len(prefix[0]):]
	}

	// An empty entry is run too, which tells whether its feature is active.
	values, err := c.game.EvalIn(feature, entry, nil)
	if entry == "" && err == nil {
		c.feature = feature
	}
	c.report()
	if fault, ok := errors.AsType[*def.Fault](err); ok {
		c.printFault(fault)
	} else if len(values) > 0 {
		c.printValues(values)
	}
	c.out.Flush()
}

func (c *console) printValues(values []string) {
	if c.JSON {
		jsonl.Write(c.out, jsonl.Object{"tick", c.world.Tick(), "kind", "console", "values", values})
		return
	}
	c.out.Printf("%s\n", term.Lines(strings.Join(values, ", "), ""))
}

func (c *console) printFault(fault *def.Fault) {
	if c.JSON {
		jsonl.Write(c.out, jsonl.Object{"tick", c.world.Tick(), "kind", "console", "fault", diagnostic.Fields(fault)})
	}
	c.out.Flush()
	c.log.Faults(fault)
}

// prompt goes to stderr, so that stdout has only what the game prints.
func (c *console) prompt() {
	if !c.isTyped {
		return
	}
	mark := "> "
	if c.unfinished != "" {
		mark = ">> "
	}
	_, _ = io.WriteString(c.stderr, c.feature+mark) // a terminal that is gone needs no prompt
}
