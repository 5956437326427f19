package specgen

import (
	"regexp"
	"slices"
	"strings"
)

// layOut returns the body of the test.
func (s *script) layOut() string {
	var b strings.Builder
	for _, line := range s.inParts(s.withTurns(s.body)) {
		if line != "" {
			b.WriteString("    " + line)
		}
		b.WriteString("\n")
	}
	return b.String()
}

var aimLine = regexp.MustCompile(`^(\w+):aim\((\S+), (\S+)\)$`)

// oneTick begins the line that waits for a single tick.
const oneTick = "world:step(1)"

// withTurns joins each run of ticks that have nothing but one player's aim into a call.
func (s *script) withTurns(lines []string) (joined []string) {
	const (
		shortest = 4
		perRow   = 2
	)
	for len(lines) > 0 {
		who, aims := leadingAims(lines)
		if len(aims) < shortest {
			joined = append(joined, lines[0])
			lines = lines[1:]
			continue
		}
		call := s.use("turn") + "(" + who + ", [["
		for row := range slices.Chunk(aims, perRow) {
			call += "\n      " + strings.Join(row, "  ")
		}
		replaced := 2 * len(aims)
		timeComment := strings.TrimPrefix(lines[replaced-1], oneTick)
		joined = append(joined, call+"\n    ]])"+timeComment)
		lines = lines[replaced:]
	}
	return joined
}

// leadingAims reads the pairs of lines at the start in which one player aims and a tick passes. Each aim is "yaw,pitch".
func leadingAims(lines []string) (who string, aims []string) {
	for len(lines) > 1 && strings.HasPrefix(lines[1], oneTick) {
		aim := aimLine.FindStringSubmatch(lines[0])
		if aim == nil || (who != "" && who != aim[1]) {
			break
		}
		who = aim[1]
		aims = append(aims, aim[2]+","+aim[3])
		lines = lines[2:]
	}
	return who, aims
}

// inParts moves the bulk of a long test into functions, since each holds only so many constants. What
// declares a player, and the last checks, stay outside them.
func (s *script) inParts(lines []string) (parted []string) {
	const (
		longest = 4000 // lines in one function
		tail    = 3    // lines that stay outside at the end
	)
	if len(lines) <= longest {
		return lines
	}
	for len(lines) > tail {
		n := min(longest, len(lines)-tail)
		local := slices.IndexFunc(lines[:n], func(line string) bool { return strings.HasPrefix(line, "local ") })
		if local == 0 {
			parted = append(parted, lines[0])
			lines = lines[1:]
			continue
		}
		if local > 0 {
			n = local
		}
		parted = append(parted, s.use("part")+"(function()")
		for _, line := range lines[:n] {
			parted = append(parted, strings.TrimRight("  "+line, " "))
		}
		parted = append(parted, "end)")
		lines = lines[n:]
	}
	return append(parted, lines...)
}
