// Command sounds writes the sounds of the shipped features. It runs in its own folder, by go generate ./scripts/...
package main

//go:generate go run .

import (
	"bytes"
	"encoding/binary"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
)

const (
	featuresFolder = "../../features"
	sampleRate     = 22050
)

// strike is a sound that starts at once and dies away, as that of anything that is hit does.
type strike struct {
	// at is its start, and fade is the time in which it falls to about a third. Both are in seconds.
	at, fade float64
	loudness float64
	// pitch is in hertz. It starts higher by the share drop, which makes a tone a thump.
	pitch, drop float64
	// isNoise makes it a rush, without what is above the pitch.
	isNoise bool
}

// sounds holds the strikes of each file.
var sounds = map[string][]strike{
	"combat/hit.wav": {
		{fade: 0.035, loudness: 1, pitch: 170, drop: 1.2},
		{fade: 0.018, loudness: 0.9, pitch: 2200, isNoise: true},
	},
	"combat/hit_heavy.wav": {
		{fade: 0.07, loudness: 1, pitch: 85, drop: 2},
		{fade: 0.04, loudness: 0.4, pitch: 190, drop: 1},
		{fade: 0.04, loudness: 1.1, pitch: 1400, isNoise: true},
	},
	// Two knocks on wood, whose overtones are no multiples of its pitch.
	"building/placed.wav": {
		{fade: 0.03, loudness: 1, pitch: 220, drop: 0.2},
		{fade: 0.015, loudness: 0.5, pitch: 590},
		{fade: 0.005, loudness: 0.6, pitch: 3000, isNoise: true},
		{at: 0.11, fade: 0.04, loudness: 0.9, pitch: 262, drop: 0.2},
		{at: 0.11, fade: 0.018, loudness: 0.45, pitch: 705},
		{at: 0.11, fade: 0.005, loudness: 0.6, pitch: 3000, isNoise: true},
	},
	"building/collapsed.wav": {
		{fade: 0.11, loudness: 2.5, pitch: 500, isNoise: true},
		{fade: 0.09, loudness: 0.8, pitch: 70, drop: 1},
		{at: 0.09, fade: 0.03, loudness: 0.5, pitch: 240, drop: 0.2},
		{at: 0.2, fade: 0.03, loudness: 0.4, pitch: 185, drop: 0.2},
		{at: 0.33, fade: 0.04, loudness: 0.3, pitch: 147, drop: 0.2},
	},
	// A rising fifth.
	"sounds/pickup.wav": {
		{fade: 0.05, loudness: 0.8, pitch: 784},
		{at: 0.07, fade: 0.08, loudness: 1, pitch: 1175},
		{at: 0.07, fade: 0.04, loudness: 0.2, pitch: 2350},
	},
}

func main() {
	for name, strikes := range sounds {
		if err := os.WriteFile(filepath.Join(featuresFolder, name), encodeWAV(mix(strikes)), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// samples returns the strike from its start until it can no longer be heard.
func (s strike) samples() []float64 {
	const (
		audibleFades = 6
		attack       = 0.002 // seconds, without which it would click
		dropTime     = 0.02
	)
	random := rand.New(rand.NewPCG(1, 2))
	samples := make([]float64, int(audibleFades*s.fade*sampleRate))
	var phase, wave float64
	for i := range samples {
		t := float64(i) / sampleRate
		step := 2 * math.Pi * s.pitch * (1 + s.drop*math.Exp(-t/dropTime)) / sampleRate
		if s.isNoise {
			wave += (2*random.Float64() - 1 - wave) * (1 - math.Exp(-step))
		} else {
			phase += step
			wave = math.Sin(phase)
		}
		samples[i] = s.loudness * wave * min(1, t/attack) * math.Exp(-t/s.fade)
	}
	return samples
}

// mix adds up some strikes, and scales them to one peak. Rounding to 16 bits hides the last digits in which CPUs differ.
func mix(strikes []strike) []int16 {
	var sum []float64
	for _, s := range strikes {
		start := int(math.Round(s.at * sampleRate))
		for i, sample := range s.samples() {
			for len(sum) <= start+i {
				sum = append(sum, 0)
			}
			sum[start+i] += sample
		}
	}

	peak := 0.0
	for _, sample := range sum {
		peak = max(peak, math.Abs(sample))
	}
	const headroom = 0.7
	scaled := make([]int16, len(sum))
	for i, sample := range sum {
		scaled[i] = int16(math.Round(sample / peak * headroom * math.MaxInt16))
	}
	return scaled
}

// encodeWAV returns a file of one channel.
func encodeWAV(samples []int16) []byte {
	const (
		formatBytes, plainSamples, channels = 16, 1, 1
		bytesPerSample, restOfHeader        = 2, 36
	)
	size := uint32(len(samples) * bytesPerSample)
	parts := []any{
		[]byte("RIFF"), restOfHeader + size, []byte("WAVE"),
		[]byte("fmt "), uint32(formatBytes), uint16(plainSamples), uint16(channels),
		uint32(sampleRate), uint32(sampleRate * bytesPerSample), uint16(bytesPerSample), uint16(8 * bytesPerSample),
		[]byte("data"), size, samples,
	}
	var file bytes.Buffer
	for _, part := range parts {
		_ = binary.Write(&file, binary.LittleEndian, part) // a buffer cannot fail
	}
	return file.Bytes()
}
