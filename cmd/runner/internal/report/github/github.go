// Package github writes faults as the workflow commands that GitHub Actions shows as annotations on a file's lines.
package github

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// A message ends with its line, and a property also at a comma or a colon, so those are escaped.
var (
	messageEscapes  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	propertyEscapes = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ",", "%2C", ":", "%3A")
)

// WriteFaults writes an annotation for each fault and warning.
func WriteFaults(out *term.Output, title string, faults def.Faults) {
	repo := findRepository()
	for _, f := range faults {
		write(out, repo, f, cmp.Or(f.Subject(), title), def.Origin{})
	}
}

// WriteTests writes an annotation for each fault of a test, under the test's name, and for each warning.
func WriteTests(out *term.Output, results []bindings.TestResult) {
	repo := findRepository()
	written := map[string]bool{}
	for _, r := range results {
		test := def.Origin{File: r.File, Line: r.Line}
		for _, f := range r.Faults {
			// One fault in a feature fails every test of it, and GitHub shows only the first few annotations.
			if f.File != r.File && written[f.Error()] {
				continue
			}
			written[f.Error()] = true
			write(out, repo, f, r.Name, test)
		}
		for _, w := range r.Warnings {
			write(out, repo, w, r.Name, test)
		}
	}
}

// write puts a fault at its line. If its file is not in the repository, the message tells the place, and the annotation goes
// to a fallback, which may be zero.
func write(out *term.Output, repo repository, f *def.Fault, title string, fallback def.Origin) {
	message := describe(f)
	file, line := repo.pathOf(f.File), f.Line
	if file == "" {
		file, line = repo.pathOf(fallback.File), fallback.Line
		if f.File != "" {
			message = f.String() + ": " + message
		}
	}

	var properties []string
	if file != "" {
		properties = append(properties, "file="+propertyEscapes.Replace(file))
	}
	if file != "" && line > 0 {
		properties = append(properties, "line="+strconv.Itoa(line))
	}
	properties = append(properties, "title="+propertyEscapes.Replace(term.Lines(title, "")))

	command := "error"
	if f.Warning {
		command = "warning"
	}
	out.Printf("::%s %s::%s\n", command, strings.Join(properties, ","), messageEscapes.Replace(term.Lines(message, "")))
}

// describe leaves out the place and the source line, which GitHub shows.
func describe(f *def.Fault) string {
	message := f.Message
	if subject := f.Subject(); subject != "" {
		message = subject + ": " + message
	}
	if f.Hint != "" {
		message += "\nhint: " + f.Hint
	}
	return message
}
