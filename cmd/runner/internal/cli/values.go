package cli

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/sweep"
)

// span is a flag for a length of time: "30s", "2m" or a number of seconds.
type span time.Duration

func (s *span) UnmarshalText(text []byte) error {
	d, err := time.ParseDuration(string(text))
	if n, ok := scaled(string(text), float64(time.Second)); ok {
		d, err = time.Duration(n), nil
	}
	if err != nil || d < 0 {
		return fmt.Errorf("expected a time of zero or more, such as 30s, 2m or 1.5, not %q", text)
	}
	*s = span(d)
	return nil
}

// or returns the flag's value, or a default if the flag was not given.
func (s *span) or(fallback span) time.Duration {
	if s == nil {
		return time.Duration(fallback)
	}
	return time.Duration(*s)
}

// size is a flag for a number of bytes: "4096", "64KB", "16MB" or "1GB", in powers of 1024.
type size int64

// sizeUnits has the bytes in each unit that a size may end in.
var sizeUnits = map[string]float64{
	"": 1, "B": 1,
	"K": 1 << 10, "KB": 1 << 10, "KIB": 1 << 10,
	"M": 1 << 20, "MB": 1 << 20, "MIB": 1 << 20,
	"G": 1 << 30, "GB": 1 << 30, "GIB": 1 << 30,
}

func (s *size) UnmarshalText(text []byte) error {
	upper := strings.ToUpper(string(text))
	digits := strings.TrimRight(upper, "KMGIB")
	unit, known := sizeUnits[upper[len(digits):]]
	n, ok := scaled(strings.TrimSpace(digits), unit)
	if !ok || !known {
		return fmt.Errorf("expected a size of zero or more, such as 4096, 64KB or 16MB, not %q", text)
	}
	*s = size(math.Ceil(n))
	return nil
}

// count is a flag for a whole number: "2000000" or "2e6".
type count int64

func (c *count) UnmarshalText(text []byte) error {
	n, ok := scaled(string(text), 1)
	if !ok || n != math.Trunc(n) {
		return fmt.Errorf("expected a whole number of zero or more, such as 2000000, not %q", text)
	}
	*c = count(n)
	return nil
}

// jobs is a flag for how much to do at once. It is zero if it was not given.
type jobs int

func (j *jobs) UnmarshalText(text []byte) error {
	const most = 4096
	n, err := strconv.Atoi(string(text))
	if err != nil || n < 1 || n > most {
		return fmt.Errorf("expected a number from 1 to %d, not %q", most, text)
	}
	*j = jobs(n)
	return nil
}

func (j jobs) orCores() int { return cmp.Or(int(j), runtime.GOMAXPROCS(0)) }

// scaled returns a number times a unit, and whether that is from zero up to what an int64 holds.
func scaled(text string, unit float64) (float64, bool) {
	n, err := strconv.ParseFloat(text, 64)
	n *= unit
	return n, err == nil && n >= 0 && n < math.MaxInt64
}

// argument is a flag for one of an experience's arguments: "K=V".
type argument struct{ key, value string }

func (a *argument) UnmarshalText(text []byte) error {
	key, value, found := strings.Cut(string(text), "=")
	if !found || key == "" {
		return fmt.Errorf("expected NAME=VALUE, such as bots=4, not %q", text)
	}
	*a = argument{key, value}
	return nil
}

// setting is a flag for one value of a sweep's axis: "PATH=V".
type setting string

func (s *setting) UnmarshalText(text []byte) error {
	var axis sweep.Axis
	if err := axis.UnmarshalText(text); err != nil {
		return err
	}
	if len(axis.Values) > 1 {
		return fmt.Errorf("one game takes one value for %s, not %d; runner sweep tries several", axis.Path, len(axis.Values))
	}
	*s = setting(axis.Path + "=" + axis.Values[0])
	return nil
}
