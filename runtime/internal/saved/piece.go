package saved

// Piece is the part of an entity that is a structure. Its Rules refer to World.Structures.
type Piece struct {
	Rules              Ref
	Owner              ID   `cbor:",omitempty"`
	Passable, Standing bool `cbor:",omitempty"`
	// X, Y, Z, Yaw, Host and Socket are its placement.
	X, Y, Z int64
	Yaw     uint16
	Host    ID     `cbor:",omitempty"`
	Socket  string `cbor:",omitempty"`
	// Origin is the pose of the first piece of its building, and Local its own relative to that.
	Origin, Local       Vec
	OriginYaw, LocalYaw float64
	// Holders are the IDs of the pieces that hold it up, unless it is Standing by itself.
	Holders []uint64 `cbor:",omitempty"`
}
