package runtime

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/sight"
	"github.com/lyrebird/lyrebird/runtime/internal/valid"
)

// commandRow is all that the world knows of one kind of command. Saves and recordings need nothing more.
type commandRow struct {
	// name is the kind's in saves, so it never changes.
	name string

	// obey is set for input. It gives the command to one entity, within a tick.
	obey func(w *World, e *entity.Entity, c *Command)
	// check, if set, returns the mistake in an input.
	check func(w *World, c Command) error
	// staysWithPlayer keeps an input to a player from reaching its pawn too.
	staysWithPlayer bool
	// letsGo marks an input that is obeyed even if the feature that gave it has been switched off since.
	letsGo bool

	// run is set for any other command, and carries it out between two ticks.
	run func(w *World, c *Command)
	// needsNoEntity marks one that is not about an entity that exists. The tap hears the others before they run, and
	// they are dropped if their entity is gone.
	needsNoEntity bool
}

var commandRows = [...]commandRow{
	KeyDown:       {name: "key_down", obey: obeyKeyDown},
	KeyUp:         {name: "key_up", obey: obeyKeyUp, letsGo: true},
	Press:         {name: "press", obey: obeyPress, check: checkDeclaredTag},
	Release:       {name: "release", obey: obeyRelease, check: checkKnownTag, letsGo: true},
	ConfirmTarget: {name: "confirm_target", obey: obeyConfirm},
	CancelTarget:  {name: "cancel_target", obey: obeyConfirm},
	Aim:           {name: "aim", obey: obeyAim, check: checkAim},
	Move:          {name: "move", obey: obeyMove, check: checkMove},
	Send:          {name: "send", obey: obeySend, check: checkKnownTag, staysWithPlayer: true},
	Join:          {name: "join", run: runJoin, needsNoEntity: true},
	Leave:         {name: "leave", run: runLeave},
	ScaleCamera:   {name: "scale_camera", run: runScaleCamera},
	Call:          {name: "call", run: runCall, needsNoEntity: true},
	GoAway:        {name: "go_away", run: runPresence},
	ComeBack:      {name: "come_back", run: runPresence},
	Point:         {name: "point", obey: obeyPoint, check: checkPosition, staysWithPlayer: true},
	Click:         {name: "click", obey: obeyClick, check: checkClick, staysWithPlayer: true},
	Close:         {name: "close", obey: obeyClose, check: checkScreenInput, staysWithPlayer: true},
	SignOff:       {name: "sign_off", run: runSignOff},
	CatchUp:       {name: "catch_up", run: runCatchUp},
}

// row returns the kind's row, which for a number that is no kind is empty.
func (k CommandKind) row() *commandRow {
	if int(k) >= len(commandRows) {
		return &commandRows[0]
	}
	return &commandRows[k]
}

// checkInput returns the mistake in a command that is meant as input, or nil.
func (w *World) checkInput(c Command) error {
	if !c.Kind.IsInput() {
		return fmt.Errorf("a command of kind %d is no input", c.Kind)
	}
	if check := c.Kind.row().check; check != nil {
		return check(w, c)
	}
	return nil
}

func checkDeclaredTag(w *World, c Command) error {
	_, err := w.kernel.Declared.Find(c.Name)
	return err
}

// checkKnownTag also takes a tag whose feature has been turned off.
func checkKnownTag(w *World, c Command) error {
	_, err := w.kernel.Declared.FindKnown(c.Name)
	return err
}

func checkAim(_ *World, c Command) error  { return valid.Finite("an aim", c.Yaw, c.Pitch) }
func checkMove(_ *World, c Command) error { return valid.Vector("a direction", c.Direction) }

func checkPosition(_ *World, c Command) error { return valid.Vector("a position", c.Position) }

func obeyKeyDown(w *World, e *entity.Entity, c *Command) { w.input.keyDown(e, strings.ToLower(c.Name)) }
func obeyKeyUp(w *World, e *entity.Entity, c *Command)   { w.input.keyUp(e, strings.ToLower(c.Name)) }

func obeyPress(w *World, e *entity.Entity, c *Command) {
	id, _ := w.kernel.Declared.Find(c.Name) // it has been checked
	w.input.press(e, id)
}

func obeyRelease(w *World, e *entity.Entity, c *Command) {
	id, _ := w.kernel.Declared.FindKnown(c.Name) // it has been checked
	w.abilities.Release(&e.Actor, id)
}

func obeyConfirm(w *World, e *entity.Entity, c *Command) {
	w.abilities.Confirm(&e.Actor, c.Kind == ConfirmTarget)
}

func obeyAim(w *World, e *entity.Entity, c *Command) {
	if e.Body.Centered {
		return // a structure keeps the pose that it was built in
	}
	e.Body.Yaw = c.Yaw
	e.Body.Pitch = c.Pitch
	w.scene.Moved(&e.Body)
}

func obeyMove(_ *World, e *entity.Entity, c *Command) {
	if e.Body.Guided {
		return // it was sent somewhere after this was given
	}
	steer := geom.Vec3{X: c.Direction.X, Y: c.Direction.Y}
	if steer.Length() > 1 {
		steer = steer.Normalized()
	}
	e.Body.Steer = steer
}

func obeyPoint(w *World, e *entity.Entity, c *Command) {
	holder := sight.CursorHolder(e)
	if old, had := w.cameras.Cursor(holder); !had || old.Position != c.Position {
		w.building.CursorMoved(holder)
		w.building.CursorMoved(e.Viewer().Entity)
	}
	w.cameras.Point(holder, camera.Cursor{Position: c.Position, Pointed: c.Other})
}

func obeySend(w *World, e *entity.Entity, c *Command) {
	w.Report(w.Send(e.Entity, c.Name, c.Payload.Copy()))
}

// runJoin tells the tap only afterwards, so that it hears of the new player.
func runJoin(w *World, c *Command) {
	guest := &entity.Guest{Account: c.Account, SecretHash: c.SecretHash, Revision: c.Revision}
	player, refusal, err := w.entities.Join(c.Name, guest, c.Profile)
	c.Entity = player
	w.input.tellTook(c)
	w.answer(c, refusal, err)
}

func runLeave(w *World, c *Command) {
	p, err := w.mutablePlayer(c.Entity)
	if err != nil {
		w.Report(err)
		return
	}
	w.entities.Destroy(p)
}

func runScaleCamera(w *World, c *Command) { w.Report(w.ScaleCamera(c.Entity, c.Name, c.Scale)) }

func runCall(w *World, c *Command) { w.kernel.Tell(func() { c.Do(w) }) }

func runPresence(w *World, c *Command) {
	p, err := w.mutablePlayer(c.Entity)
	if err != nil {
		w.Report(err)
		return
	}
	now := entity.Guest{Account: c.Account, SecretHash: c.SecretHash, Away: c.Kind == GoAway}
	refusal := w.entities.SetPresence(p, c.Name, now)
	w.answer(c, refusal, nil)
}

func runSignOff(w *World, c *Command) {
	p, err := w.mutablePlayer(c.Entity)
	if err == nil {
		w.entities.EndStay(p, cmp.Or(c.Name, "stopped"))
	}
	w.answer(c, "", err)
}

func runCatchUp(w *World, c *Command) {
	p, err := w.mutablePlayer(c.Entity)
	if err != nil {
		w.answer(c, entity.ProfileRefusal, err)
		return
	}
	profile, err := w.profiles.Read(c.Profile)
	if err != nil {
		w.answer(c, entity.ProfileRefusal, err)
		return
	}
	w.profiles.Give(c.Entity, profile)
	w.SetRevision(c.Entity, c.Revision)
	w.entities.TellJoined(p, def.Joining{Behind: true})
	w.answer(c, "", nil)
}

// answer tells the host how a command about a player went. A refusal that it does not listen for is a fault.
func (w *World) answer(c *Command, refusal string, err error) {
	if c.Joined != nil {
		w.kernel.Tell(func() { c.Joined(c.Entity, refusal) })
	} else if refusal != "" && err == nil {
		err = fmt.Errorf("%s cannot join: the game is %s", cmp.Or(c.Name, c.Entity.String()), refusal)
	}
	w.Report(err)
}
