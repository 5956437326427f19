package def

import (
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Screen is a function from the game to a tree of nodes, which a player's client draws. It keeps no state.
type Screen struct {
	ID, Title string
	// Modal frees the pointer, and lets the player close the screen. Any other is drawn in a Slot, as a [Widget] is.
	Modal bool
	Slot  string
	// Render returns the root node, in the form that the manual gives, or nil if there is nothing to draw. It runs for
	// displays too, so it cannot change the world, send cues or move cameras. The world does not change the tree.
	Render func(*ScreenCall) (*plain.Table, error)
	// SameForAll promises that Render does not look at the player, so that one tree can serve all who have no props.
	SameForAll bool
	// OnClose runs after the player has closed the screen.
	OnClose func(player Entity) error
}

// ScreenCall is what a screen is rendered for.
type ScreenCall struct {
	Player Entity
	// Props may be nil, and must not be changed.
	Props *plain.Table
	// ForDisplay is set if an observer or other cosmetic code asks, so that the game must go on as if none had.
	ForDisplay bool
}

// OpenScreen is a screen that a player has open.
type OpenScreen struct {
	*Screen
	// Props may be nil, and must not be changed. It is another table each time that the screen is shown with some.
	Props *plain.Table
	// Closable is set if it is modal, and no [ShowScreens] keeps it open.
	Closable bool
}

// ScreenTree is what a screen shows a player now.
type ScreenTree struct {
	// Root has been checked. It has the defaults of its fields, and lacks the children that were false. It must not be changed.
	Root *plain.Table
	// Fault is why there is no proper tree, or nil. Root is then a node of the type "fault", with the fault as its text.
	Fault *Fault
	// Work is what rendering took, in the instructions of World.EndScript.
	Work int64
}

// ShowScreens keeps some screens open for the players that match, and for those whose pawns do. A nil To means every player.
type ShowScreens struct {
	To      *tag.Requirement
	Screens []string
}

func (*ShowScreens) action() {}
