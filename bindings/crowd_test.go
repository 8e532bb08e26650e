//go:build bindings

package bindings

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/rotator"
)

var (
	levelPath  = flag.String("level", "", "the crowd's level, in place of some hills")
	spawnsPath = flag.String("spawns", "", "a JSON list of feet positions in it")
)

const crowdTicks = 1200

// tally is what each language reports of the workload.
type tally struct {
	seconds        float64 // of processor time
	hash, grounded uint64
}

// BenchmarkCrowd runs the workload of amble bench in each language, between two runs in Go, and reports the median
// ratio of their processor times. All must end with the same hash.
func BenchmarkCrowd(b *testing.B) {
	lvl, start := crowdAtStart(b)
	input := appendPart(appendPart(nil, expect.Must(lvl.AppendBinary(nil))), expect.Must(start.MarshalBinary()))
	for _, name := range []string{"C/crowd", "dotnet/crowd", "mono/crowd", "C/crowd-singly", "dotnet/crowd-singly", "mono/crowd-singly"} {
		b.Run(name, func(b *testing.B) {
			program, job, _ := strings.Cut(name, "/")
			var ratios []float64
			for before := crowdInGo(b, lvl, start); b.Loop(); {
				var got tally
				_, err := fmt.Sscan(output(b, command(b, program, job), input), &got.seconds, &got.hash, &got.grounded)
				after := crowdInGo(b, lvl, start)
				if err != nil || got.hash != after.hash || got.grounded != after.grounded {
					b.Fatalf("got %+v, %v; want %+v", got, err, after)
				}
				ratios, before = append(ratios, 2*got.seconds/(before.seconds+after.seconds)), after
			}
			slices.Sort(ratios)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ratios[len(ratios)/2], "times-Go")
		})
	}
}

func crowdAtStart(b *testing.B) (*level.Level, *amble.Snapshot) {
	lvl := hills(60)
	var spawns [][3]float64
	for i := range 1000 {
		spawns = append(spawns, [3]float64{float64(i%32*3 - 48), 1.3, float64(i/32*3 - 48)})
	}
	if *levelPath != "" {
		lvl = expect.Must(level.New(expect.Must(new(asset.Loader).LoadMesh(*levelPath))))
		expect.OK(b, json.Unmarshal(expect.Must(os.ReadFile(*spawnsPath)), &spawns))
	}
	world, def := expect.Must(amble.NewWorld(lvl, amble.DefaultSettings())), amble.DefaultCharacter()
	def.Acceleration, def.AirAcceleration, def.CoyoteTime, def.JumpBuffer, def.JumpCut = math.Inf(1), math.Inf(1), 0, 0, 1
	for _, at := range spawns {
		expect.Must(world.Spawn(def, geom.Vec3{X: at[0], Y: at[1], Z: at[2]}))
	}
	start := new(amble.Snapshot)
	world.Save(start)
	return lvl, start
}

func crowdInGo(b *testing.B, lvl *level.Level, start *amble.Snapshot) (result tally) {
	world := expect.Must(amble.NewWorld(lvl, amble.DefaultSettings()))
	expect.OK(b, world.Restore(start))
	homes := slices.Clone(world.States())
	yaws := make([]int32, len(homes))
	input := amble.Input{Move: geom.Vec2{Y: 1}}
	began := processorSeconds(b)
	for tick := range uint32(crowdTicks) {
		for i := range uint32(len(homes)) {
			if tick%90 == 0 {
				yaws[i] = int32(scatter(i, tick/90)) + rotator.Turn/4
			}
			input.Look.Yaw, input.Pressed = yaws[i], 0
			if (tick+7*i)%240 == 0 {
				input.Pressed = amble.ButtonJump
			}
			if err := world.SetInput(homes[0].ID+amble.ID(i), input); err != nil {
				b.Fatal(err)
			}
		}
		world.Step()
		for i, states := 0, world.States(); i < len(states); i++ {
			if states[i].Grounded {
				result.grounded++
			}
		}
		for _, event := range world.Events() {
			if event.Kind == amble.EventOutOfBounds {
				expect.OK(b, world.Teleport(event.Character, homes[event.Character-homes[0].ID].Position))
			}
		}
	}
	result.seconds, result.hash = processorSeconds(b)-began, world.Hash()
	return result
}

func scatter(character, leg uint32) uint16 {
	x := character*0x9e3779b1 + leg*0x85ebca6b
	x = (x ^ x>>16) * 0x7feb352d
	x = (x ^ x>>15) * 0x846ca68b
	return uint16(x ^ x>>16)
}

func processorSeconds(b *testing.B) float64 {
	var usage syscall.Rusage
	expect.OK(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}
