// Package term writes text for a person at a terminal. [Output] is the stream, with colour and tables. Any text that a
// script made goes through [Line] or [Lines] first, so that it cannot send the terminal control characters.
package term

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"github.com/mattn/go-colorable"
	"github.com/mattn/go-isatty"
)

// Style is a colour or weight of text.
type Style string

// The styles.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

// Output is a buffered stream. It keeps its first failure for [Output.Err], and drops what follows.
type Output struct {
	// Colour says whether Paint has any effect.
	Colour bool
	// Eager sends on each write at once.
	Eager bool

	buffer *bufio.Writer
}

// New returns an Output that has colour if it leads to a terminal and NO_COLOR is not set.
func New(w io.Writer) *Output {
	colour := IsTerminal(w) && os.Getenv("NO_COLOR") == ""
	if colour {
		w = colorable.NewColorable(w.(*os.File)) // an old Windows console would show the escapes as text
	}
	return &Output{Colour: colour, buffer: bufio.NewWriterSize(w, 32<<10)}
}

// IsTerminal reports whether a writer leads to a terminal that can do more than print lines.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && isatty.IsTerminal(file.Fd()) && os.Getenv("TERM") != "dumb"
}

func (o *Output) Write(p []byte) (int, error) {
	if o.Eager {
		defer o.Flush()
	}
	return o.buffer.Write(p)
}

// Printf writes formatted text.
func (o *Output) Printf(format string, args ...any) { _, _ = fmt.Fprintf(o, format, args...) }

// Flush sends on what is buffered. [Output.Err] tells whether that worked.
func (o *Output) Flush() { _ = o.buffer.Flush() }

// Err returns the first failure to write.
func (o *Output) Err() error {
	_, err := o.buffer.Write(nil)
	return err
}

// Paint returns the text in a style.
func (o *Output) Paint(style Style, text string) string {
	if !o.Colour || style == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}
