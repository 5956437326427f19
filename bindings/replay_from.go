package bindings

import (
	"errors"
	"maps"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/recording"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// replayState is how far a [Replay] had come when a snapshot was taken. It never changes.
type replayState struct {
	// source is the recording that was being played, and against the features of ReplayConfig.Against, or nil.
	source  recording.Mark
	against *loader.Catalog
	// inputs counts those that were given or left out.
	inputs int
	// unpacker has no tape, so that a snapshot keeps none alive.
	unpacker    *recording.Unpacker
	players     map[int]def.Entity
	checker     checker
	neededFlags []string
}

// Snapshot is [Game.Snapshot] of the game that is being played, with its place in the recording, for [ReplayConfig.From].
func (p *Replay) Snapshot() (*Snapshot, error) {
	if p.stepping {
		return nil, errors.New("cannot take a snapshot: the replay is in the middle of a step; take it between two")
	}
	s, err := p.game.Snapshot()
	if err != nil {
		return nil, err
	}

	s.replayed = &replayState{
		source:      p.recording.tape.Mark(),
		against:     featuresOf(p.config.Against),
		inputs:      p.cursor.Index,
		players:     maps.Clone(p.players),
		checker:     p.checker,
		neededFlags: p.neededFlags,
	}
	if p.unpacker != nil {
		s.replayed.unpacker = p.unpacker.Fork(nil, nil)
	}
	return s, nil
}

// replayFrom is Replay for a config that has From.
func (r *Recording) replayFrom(config ReplayConfig) (*Replay, def.Faults) {
	s := config.From
	if fault := s.checkConfig(GameConfig{Record: config.Record}); fault != nil {
		return nil, def.Faults{fault}
	}

	p := &Replay{recording: r, config: config}
	wasReplaying := s.replayed != nil && r.tape.Has(s.replayed.source)
	wasRecording := s.place != nil && r.tape.Has(s.place.Mark())
	switch {
	case wasReplaying && s.replayed.against == featuresOf(config.Against):
		p.followReplay(s.replayed)
	case wasRecording && config.Against == nil:
		p.followRecordedGame(s)
	case wasReplaying || wasRecording:
		return nil, def.Faults{{
			Message: "the snapshot is of a game under other features than this replay's",
			Hint:    "give Against as it was for that game, or leave From unset",
		}}
	default:
		return nil, def.Faults{{
			Message: "the snapshot is not of a moment of this recording",
			Hint:    "take it with Game.Snapshot while the game is recorded, or with Replay.Snapshot",
		}}
	}

	var faults def.Faults
	p.game, faults = s.catalog.startFromSnapshot(GameConfig{Snapshot: s})
	if p.game == nil {
		return nil, faults
	}
	p.game.resumeRecorder(s, config.Record)
	p.checker.next = r.tape.ChecksUpTo(s.tick)
	p.finishTick()
	return p, faults
}

// followReplay takes up where another replay was.
func (p *Replay) followReplay(was *replayState) {
	tape := p.recording.tape
	p.cursor = tape.Seek(was.inputs)
	p.players = maps.Clone(was.players)
	p.checker = was.checker
	p.neededFlags = was.neededFlags
	if was.unpacker != nil {
		p.unpacker = was.unpacker.Fork(tape, featuresOf(p.config.Home))
	}
}

// followRecordedGame takes up where the game that made the recording was.
func (p *Replay) followRecordedGame(s *Snapshot) {
	tape := p.recording.tape
	p.cursor = tape.Seek(s.place.Inputs)
	p.unpacker = tape.UnpackFrom(s.place, featuresOf(p.config.Home))
	p.checker = checker{hashMatched: s.tick, checksumMatched: s.tick}
	p.players = map[int]def.Entity{}
	for player, number := range s.tally.joinNumbers {
		p.players[number] = player
	}
}
