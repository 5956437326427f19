package protocol

import (
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Welcome answers a [Hello].
type Welcome struct {
	Version  int  `json:"version"`
	Designer bool `json:"designer"`
	// Dedicated is set if another game follows a finished one by itself.
	Dedicated bool `json:"dedicated"`
	// Auth tells what a [Join] needs.
	Auth Auth `json:"auth"`
}

// Lobby lists the experiences, the default one first. It comes again when they change.
type Lobby struct {
	Experiences []Experience `json:"experiences"`
	// Assets are those that are their icons.
	Assets ByName[Asset] `json:"assets,omitempty"`
}

// Experience is a game mode that a designer can start.
type Experience struct {
	ID          string `json:"id"`
	Title       string `json:"title"`
	Subtitle    string `json:"subtitle"`
	Description string `json:"description"`
	Icon        string `json:"icon"`
	Default     bool   `json:"default"`
	MaxPlayers  int    `json:"max_players"`
	// Args has the default of each argument.
	Args          Data `json:"args"`
	LoadingScreen Data `json:"loading_screen"`
}

// Data is a feature's own table, which may hold anything, and is never null: without a Table it is {}. A field that is
// null or absent in that case is a *plain.Table.
type Data struct{ Table *plain.Table }

// Status says how the game on show runs. It follows each [Snapshot], and each change.
type Status struct {
	Paused   bool    `json:"paused"`
	Speed    float64 `json:"speed"`
	Finished bool    `json:"finished"`
	// Replay is set while a designer shows the past, when input does nothing.
	Replay bool `json:"replay"`
	// Debugging is set, with Paused, while a debugger has stopped the game. Until it goes on, only pings are answered.
	Debugging bool `json:"debugging,omitempty"`
}

// Reply answers a request that had an ID, and succeeded.
type Reply struct {
	ID RequestID `json:"id"`
	// Result is of the type that the request's row in [Requests] names.
	Result any `json:"result"`
}

// Failure tells a client that its request was refused, or why its connection is being closed. It is also a Go error.
type Failure struct {
	Code    Code      `json:"code"`
	Message string    `json:"message"`
	ID      RequestID `json:"id,omitempty"`
}

// Fail returns a failure, as yet without an ID.
func Fail(code Code, format string, args ...any) *Failure {
	return &Failure{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (f *Failure) Error() string { return f.Message }

// Code is the kind of a [Failure]. The manual says what causes each.
type Code string

// The codes.
const (
	CodeMalformed Code = "malformed"
	CodeNotJoined Code = "not_joined"
	CodeNoGame    Code = "no_game"
	CodeFull      Code = "full"
	CodeForbidden Code = "forbidden"
	CodeRefused   Code = "refused"
	CodeAbandoned Code = "abandoned"
	CodeVersion   Code = "version"
	CodeToken     Code = "token"
	CodeTooLarge  Code = "too_large"
	CodeTooFast   Code = "too_fast"
	CodeReplaced  Code = "replaced"

	CodeCredential    Code = "credential"
	CodeUnknownSecret Code = "unknown_secret"
	CodeInUse         Code = "in_use"
	CodeElsewhere     Code = "elsewhere"
	CodeUnavailable   Code = "unavailable"
	CodeProfile       Code = "profile"
)

// Values implements [Enum].
func (Code) Values() []string {
	return values(
		CodeMalformed, CodeNotJoined, CodeNoGame, CodeFull, CodeForbidden, CodeRefused, CodeAbandoned,
		CodeVersion, CodeToken, CodeTooLarge, CodeTooFast, CodeReplaced,
		CodeCredential, CodeUnknownSecret, CodeInUse, CodeElsewhere, CodeUnavailable, CodeProfile,
	)
}

// Closes reports whether a failure with this code ends the connection.
func (c Code) Closes() bool {
	switch c {
	case CodeVersion, CodeToken, CodeTooLarge, CodeTooFast, CodeReplaced:
		return true
	}
	return false
}
