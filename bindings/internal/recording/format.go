// Package recording is the file format of recordings, as docs/recordings.md describes it.
//
// A [Writer] writes one as a game goes, and [Read] reads one and checks all of it. The numbers of the keys
// and kinds here are in users' files, and never change their meaning.
package recording

import (
	"github.com/fxamacker/cbor/v2"
)

// Version is that of the format.
const Version = 2

// ChecksumVersion names what World.Checksum covers in this build, and how it sums that. A recording's checksums are compared
// only if it has the same. A test says when to raise it.
const ChecksumVersion = 1

// What a recording may hold. A writer stops where a reader would refuse.
const (
	mostBytes        = 1 << 30
	mostFrameBytes   = 256 << 20
	mostSourceBytes  = 256 << 20
	mostPayloadBytes = 1 << 20
	mostElements     = 1 << 17
	mostTick         = 1 << 40
	fastestRate      = 10_000
)

// Frame is what happened since the frame before.
type Frame struct {
	// Header is in the first frame alone.
	Header *Header `cbor:"1,keyasint,omitempty"`
	// Blobs, Files and Folders each add to a list that runs through the recording, and that is indexed from 0.
	Blobs   []Blob   `cbor:"2,keyasint,omitempty"`
	Files   []File   `cbor:"3,keyasint,omitempty"`
	Folders []Folder `cbor:"4,keyasint,omitempty"`
	Inputs  []Input  `cbor:"5,keyasint,omitempty"`
	// Tick is how far the game has come: at most a second of its time past the frame before.
	Tick int64 `cbor:"6,keyasint,omitempty"`
	// Hash, if set, is the world's after the inputs. Except in the first and last frames, a tick has just ended.
	Hash string `cbor:"7,keyasint,omitempty"`
	// Unrepeatable tells that by now a script was stopped by a limit that depends on the machine.
	Unrepeatable bool `cbor:"8,keyasint,omitempty"`
	End          bool `cbor:"9,keyasint,omitempty"`
	// Checksum, if set, is the world's at the moment of Hash.
	Checksum string `cbor:"10,keyasint,omitempty"`
}

// Header is how the game was started.
type Header struct {
	Release    string            `cbor:"1,keyasint"`
	Experience string            `cbor:"2,keyasint"`
	With       []string          `cbor:"3,keyasint,omitempty"`
	Seed       uint64            `cbor:"4,keyasint"`
	Args       map[string]string `cbor:"5,keyasint,omitempty"`
	TickRate   int               `cbor:"6,keyasint"`
	// Limits are by the names of their flags. Zero is the default, and a negative value no limit.
	Limits map[string]int64 `cbor:"7,keyasint,omitempty"`
	// Catalog lists folders.
	Catalog []int `cbor:"8,keyasint"`
	// Save, if set, is the save that the game started from.
	Save []byte   `cbor:"9,keyasint,omitempty"`
	Vary []string `cbor:"10,keyasint,omitempty"`
	// ChecksumVersion is that of the frames' checksums, or zero if there are none.
	ChecksumVersion int `cbor:"11,keyasint,omitempty"`
}

// Blob is the content of any number of files, deflated.
type Blob struct {
	Size int64  `cbor:"1,keyasint"`
	Data []byte `cbor:"2,keyasint"`
	// content is what a writer deflated. It is not stored, and spares a [Reel] from inflating Data.
	content []byte
}

// File is one reading of a file. A reload tells two readings apart, even if their contents are the same.
type File struct {
	Name string `cbor:"1,keyasint"`
	Blob int    `cbor:"2,keyasint"`
	// Problem is why it could not be read.
	Problem string `cbor:"3,keyasint,omitempty"`
}

// Folder is one reading of a feature's folder. Its path is only shown, and never opened.
type Folder struct {
	Path    string `cbor:"1,keyasint"`
	Name    string `cbor:"2,keyasint"`
	BuiltIn bool   `cbor:"3,keyasint,omitempty"`
	Files   []int  `cbor:"4,keyasint"`
}

// Input is something that reached the game from outside, when Tick ticks were over.
type Input struct {
	Tick   int64  `cbor:"1,keyasint"`
	Kind   Kind   `cbor:"2,keyasint"`
	Target Target `cbor:"3,keyasint,omitzero"`
	// Name is a command's, a console's line, or the feature to toggle.
	Name    string    `cbor:"4,keyasint,omitempty"`
	Numbers []float64 `cbor:"5,keyasint,omitempty"`
	// Payload is a [Value], which is weighed before it is decoded: it takes up to a hundred times the room then.
	Payload cbor.RawMessage `cbor:"6,keyasint,omitempty"`
	// On is for a toggle. For a join or a return, it tells that the host heard how it went.
	On      bool              `cbor:"7,keyasint,omitempty"`
	Globals map[string]Target `cbor:"8,keyasint,omitempty"`
	// Catalog lists the folders of a reload.
	Catalog []int `cbor:"9,keyasint,omitempty"`
	// Account and SecretHash are a command's.
	Account    string `cbor:"10,keyasint,omitempty"`
	SecretHash string `cbor:"11,keyasint,omitempty"`
	// Other is a command's second entity.
	Other Target `cbor:"12,keyasint,omitzero"`
	// Feature, if set, is the one that a console's line ran inside.
	Feature string `cbor:"13,keyasint,omitempty"`
	// Profile and Revision are a command's.
	Profile  []byte `cbor:"14,keyasint,omitempty"`
	Revision uint64 `cbor:"15,keyasint,omitempty"`
}

// Target is an entity. If Player is set, it is the player of that join, counted from 1, or that player's pawn.
type Target struct {
	_      struct{} `cbor:",toarray"`
	Entity uint64
	Player int
	Pawn   bool
}

// Kind is a kind of [Input].
type Kind uint8

// The kinds of input. Later kinds of command follow these, and need no name: see kindOf.
const (
	KeyDown Kind = iota + 1
	KeyUp
	Press
	Release
	ConfirmTarget
	CancelTarget
	Aim
	Move
	Send
	Join
	Leave
	ScaleCamera
	Reload
	Console
	Toggle
	GoAway
	ComeBack
)

// Strings are byte strings, since those of Lua need not be UTF-8.
var (
	encoding = must(func() cbor.EncOptions {
		options := cbor.CoreDetEncOptions()
		options.String = cbor.StringToByteString
		return options
	}().EncMode())
	decoding = must(cbor.DecOptions{
		ByteStringToString: cbor.ByteStringToStringAllowed, DupMapKey: cbor.DupMapKeyEnforcedAPF,
		IndefLength: cbor.IndefLengthForbidden, TagsMd: cbor.TagsForbidden,
		MaxNestedLevels: 2*deepestValue + 8, MaxArrayElements: mostElements, MaxMapPairs: mostElements,
	}.DecMode())
)

func must[T any](mode T, err error) T {
	if err != nil {
		panic(err)
	}
	return mode
}
