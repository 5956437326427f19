package runtime

import (
	"cmp"
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// guest is what the world keeps of a player who joined from outside, so that its host knows it again after a load.
type guest struct {
	account, secretHash string
	away                bool
}

// makeGuest marks a player as one from outside. If its host keeps no accounts, it gets one that lasts with the world.
func (w *World) makeGuest(p *entity, g guest) {
	g.account = cmp.Or(g.account, fmt.Sprintf("%s#%d", p.name, p.Entity.ID()))
	w.own(p).guest = &g
}

func (g *guest) isAway() bool { return g != nil && g.away }

func (g *guest) save(into *saved.Entity) {
	if g != nil {
		into.Guest, into.Away = true, g.away
		into.Account, into.SecretHash = g.account, g.secretHash
	}
}

// isFull reports whether the players who are not away take all the places.
func (w *World) isFull() bool {
	present := 0
	for _, p := range w.players {
		if !p.guest.isAway() {
			present++
		}
	}
	return present >= cmp.Or(w.content.Experience.MaxPlayers, def.DefaultMaxPlayers)
}

// admit carries out a Join.
func (w *World) admit(c *Command) {
	player, refusal, err := w.join(c.Name, &guest{account: c.Account, secretHash: c.SecretHash})
	c.Entity = player
	w.commands.took(c)
	w.answer(c, refusal, err)
}

// changePresence carries out a GoAway or a ComeBack.
func (w *World) changePresence(c *Command) {
	w.commands.took(c)
	p, err := w.player(c.Entity)
	if err != nil {
		w.Report(err)
		return
	}
	if c.Kind == ComeBack && p.guest.isAway() && w.isFull() {
		w.answer(c, "full", nil)
		return
	}
	if p.guest == nil {
		w.makeGuest(p, guest{account: c.Account})
	}
	p.guest.away = c.Kind == GoAway
	p.guest.secretHash = cmp.Or(c.SecretHash, p.guest.secretHash)
	w.rename(p, cmp.Or(c.Name, p.name))
	if p.guest.away {
		w.dropInput(p)
		w.dropInput(p.viewer())
	}
	w.answer(c, "", nil)
}

// rename names a player, and its pawn if that shares its name.
func (w *World) rename(p *entity, name string) {
	if pawn := p.partner; pawn != nil && pawn.name == p.name {
		pawn.name = name
		w.noteChange(pawn.Entity)
	}
	p.name = name
	w.noteChange(p.Entity)
}

// answer tells the host how a command about a player went. A refusal that it does not listen for is a fault.
func (w *World) answer(c *Command, refusal string, err error) {
	if c.Joined != nil {
		c.Joined(c.Entity, refusal)
	} else if refusal != "" {
		err = fmt.Errorf("%s cannot join: the game is %s", cmp.Or(c.Name, c.Entity.String()), refusal)
	}
	w.Report(err)
}
