package cli

import (
	"errors"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/outfile"
)

// gameFlags say which game to start.
type gameFlags struct {
	Experience string `arg:"" optional:"" help:"The experience to play."`
	Seed       *seed  `xor:"origin" placeholder:"N" help:"The seed of every random stream (1). With 'random', each game draws its own."`
	setupFlags `embed:""`
	Vary       []setting `sep:"none" placeholder:"PATH=V" help:"Set KIND.ID.FIELD after all patches, as a sweep does; repeatable."`
}

func (g *gameFlags) config() bindings.GameConfig {
	config := bindings.GameConfig{Experience: g.Experience, With: g.With, Seed: 1, Args: g.args()}
	if g.Seed != nil {
		config.Seed = g.Seed.number
	}
	for _, s := range g.Vary {
		config.Vary = append(config.Vary, string(s))
	}
	return config
}

// setupFlags add to an experience.
type setupFlags struct {
	With []string   `placeholder:"FEATURE" help:"Activate this feature too; repeatable."`
	Arg  []argument `sep:"none" placeholder:"K=V" help:"Set an argument of the experience; repeatable."`
}

func (s *setupFlags) args() map[string]string {
	args := map[string]string{}
	for _, arg := range s.Arg {
		args[arg.key] = arg.value
	}
	return args
}

// saveFlags say where a game comes from, and where it is kept.
type saveFlags struct {
	Load string `xor:"origin" placeholder:"FILE" help:"Go on from a save, with its experience, seed, arguments and features."`
	Save string `placeholder:"FILE" help:"Save the game when it stops. A save of another game is kept under a numbered name."`
}

// prepare reads the file of --load into a config, and checks before the game starts that --save can be written.
func (s *saveFlags) prepare(config *bindings.GameConfig) error {
	if s.Load != "" {
		save, err := bindings.ReadSaveFile(s.Load)
		if err != nil {
			return err
		}
		config.Save = save
		config.Seed = save.Seed()
	}
	if s.Save == "" {
		return nil
	}
	if err := bindings.CheckSaveFile(s.Save); err != nil {
		return err
	}
	if err := outfile.Probe(s.Save); err != nil {
		return cannot("save to", s.Save, err)
	}
	return nil
}

// checkApart refuses a recording's path that is also a save's. Any of them may be empty.
func checkApart(recording string, saves ...string) error {
	for _, save := range saves {
		if outfile.Same(recording, save) {
			return errors.New("a recording and a save cannot share a file; give --record another name")
		}
	}
	return nil
}
