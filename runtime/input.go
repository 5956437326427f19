package runtime

import (
	"sync"

	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
)

// inputSystem is the subsystem that queues commands and knows which keys are down. It is in this package because a
// Command can hold a function of the World.
type inputSystem struct {
	world *World
	tap   Tap `snapshot:"-"`

	// inbox is all that other goroutines touch. As in a save, what comes from outside is not yet part of the world.
	*inbox `snapshot:"new"`

	// The input of callbacks is read before that from outside, so that their order does not depend on
	// when another goroutine got the lock.
	fromCallbacks []givenInput
	fromOutside   []Command `snapshot:"-"`
	// spareCommands and spareInput are empty lists to use again.
	spareCommands []Command
	spareInput    []givenInput

	keys *kernel.EntityMap[[]heldKey]
	// isReadingOutside is set while an input from outside is obeyed.
	isReadingOutside bool
}

// inbox holds the commands that have been submitted.
type inbox struct {
	mutex     sync.Mutex
	submitted []Command
}

// givenInput is an input with the feature that gave it, which pays for its work. That is nil for the host.
type givenInput struct {
	Command
	giver         *work.Account
	isFromOutside bool
}

func newInputSystem(w *World) *inputSystem {
	return &inputSystem{world: w, inbox: &inbox{}, keys: kernel.NewEntityMap[[]heldKey](w.kernel)}
}

func (s *inputSystem) submit(c Command) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.submitted = append(s.submitted, c)
}

func (s *inputSystem) give(c Command, giver *work.Account) {
	s.fromCallbacks = append(s.fromCallbacks, givenInput{Command: c, giver: giver})
}

// runCommands carries out the submitted commands that are no input. Those that they submit in turn wait for the next
// call, but input that they submit is read in the same tick.
func (s *inputSystem) runCommands() {
	s.world.profiles.Commit() // what the host has edited since the last tick
	commands := s.takeCommands()
	for i := range commands {
		s.run(&commands[i])
		s.world.profiles.Commit()
	}
	if len(commands) > 0 {
		s.mutex.Lock()
		s.separateInput()
		s.mutex.Unlock()
	}
	clear(commands)
	s.spareCommands = commands[:0]
}

// takeCommands empties submitted, and returns what was no input.
func (s *inputSystem) takeCommands() []Command {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.separateInput()
	commands := s.submitted
	s.submitted = s.spareCommands
	return commands
}

// separateInput moves the input from submitted to fromOutside. A command of no known kind goes along, to be refused
// there. The caller holds the mutex.
func (s *inputSystem) separateInput() {
	others := s.submitted[:0]
	for _, c := range s.submitted {
		if c.Kind.row().run != nil {
			others = append(others, c)
		} else {
			s.fromOutside = append(s.fromOutside, c)
		}
	}
	clear(s.submitted[len(others):])
	s.submitted = others
}

func (s *inputSystem) run(c *Command) {
	row := c.Kind.row()
	if !row.needsNoEntity {
		if !s.world.Exists(c.Entity) {
			return
		}
		s.tellTook(c)
	}
	s.tellTaking(c)
	row.run(s.world, c)
}

// takeInput returns the input for this tick. What callbacks give from now on is for the next.
func (s *inputSystem) takeInput() []givenInput {
	for i := range s.fromOutside {
		s.tellTook(&s.fromOutside[i])
		s.tellTaking(&s.fromOutside[i])
	}
	input := s.fromCallbacks
	s.fromCallbacks = s.spareInput
	for _, c := range s.fromOutside {
		input = append(input, givenInput{Command: c, isFromOutside: true})
	}
	clear(s.fromOutside)
	s.fromOutside = s.fromOutside[:0]
	return input
}

// read gives the entities the input that takeInput returned.
func (s *inputSystem) read(input []givenInput) {
	for i := range input {
		s.readOne(&input[i])
	}
	clear(input)
	s.spareInput = input[:0]
}

// readOne gives an input to its entity, and for a player to its pawn too, as work of the feature that gave it.
func (s *inputSystem) readOne(given *givenInput) {
	w := s.world
	c, giver := &given.Command, given.giver
	if err := w.checkInput(*c); err != nil {
		w.Report(err)
		return
	}
	row := c.Kind.row()
	e := w.entities.Get(c.Entity)
	if e == nil || giver.IsOff() && !row.letsGo {
		return
	}

	w.kernel.Work.Begin(giver)
	if c.Kind == Move && given.isFromOutside {
		w.navigation.Cancel(&e.Viewer().Body)
	}
	s.isReadingOutside = given.isFromOutside
	s.obey(e, c)
	if e.IsPlayer() && e.Partner != nil && !row.staysWithPlayer {
		s.obey(e.Partner, c)
	}
	s.isReadingOutside = false
	w.kernel.Work.End(work.Input)
}

func (s *inputSystem) obey(e *entity.Entity, c *Command) {
	if !e.Dying {
		c.Kind.row().obey(s.world, e, c)
		s.world.scene.Wake(&e.Body)
	}
}

func (s *inputSystem) tellTook(c *Command) {
	if s.tap != nil {
		s.world.kernel.Tell(func() { s.tap.Took(*c) })
	}
}

func (s *inputSystem) tellTaking(c *Command) {
	if probe := s.world.probe; probe != nil && c.Kind != Call {
		probe.Taking(*c)
	}
}

func (s *inputSystem) tellStepped() {
	if s.tap != nil {
		s.world.kernel.Tell(s.tap.Stepped)
	}
	if probe := s.world.probe; probe != nil {
		probe.Stepped()
	}
}
