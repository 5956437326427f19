package kernel

import (
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// These are not named Save and Load, or a subsystem that embeds the kernel would seem to have those hooks.

// SaveKernel writes the time, the counters and the random streams.
func (k *Kernel) SaveKernel(to *saved.World) {
	to.Seed = k.Streams.Seed
	to.Streams = k.Streams.Save()
	to.TickRate = uint16(k.Clock.Rate)
	to.Tick = uint64(k.Clock.Tick)
	to.Counters.Abilities = saved.Serial(k.serial)
	to.Counters.EffectTimers = saved.Serial(k.Timers.Made)
	to.Counters.CooldownTimers = saved.Serial(k.Cooldowns.Made)
	to.Counters.ComponentTimers = saved.Serial(k.ComponentTimers.Made)
}

// LoadKernel is the inverse of SaveKernel, for a kernel in which no timer is set. Its error is that of a malformed stream.
func (k *Kernel) LoadKernel(from *saved.World) error {
	k.Clock = clock.Clock{Rate: int64(from.TickRate), Tick: int64(from.Tick) - 1}
	k.Clock.Advance()
	k.serial = uint64(from.Counters.Abilities)
	k.Timers.Restart(uint64(from.Counters.EffectTimers))
	k.Cooldowns.Restart(uint64(from.Counters.CooldownTimers))
	k.ComponentTimers.Restart(uint64(from.Counters.ComponentTimers))
	k.Reseed(from.Seed)
	return k.Streams.Load(from.Streams)
}
