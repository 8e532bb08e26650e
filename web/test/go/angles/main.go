// Command angles prints what Go makes of some rotators and headings, for TypeScript to match.
package main

import (
	"encoding/hex"
	"encoding/json"
	"log"
	"math/rand/v2"
	"os"

	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/rotator"
)

func main() {
	random := rand.New(rand.NewPCG(1, 2))
	angle := func() int32 {
		return []int32{0, 1, -1, 127, 128, 16384, -16384, 32768, -70001, random.Int32(), -random.Int32N(65536)}[random.IntN(11)]
	}
	var cases []map[string]any
	for range 500 {
		a, b := rotator.Rotator{Pitch: angle(), Yaw: angle(), Roll: angle()}, rotator.Rotator{Pitch: angle(), Yaw: angle(), Roll: angle()}
		share, follower := float64(random.IntN(9))/4-0.5, rotator.Follower{Current: a}
		for range 5 {
			follower.Toward(b, rotator.Rotator{Pitch: 7, Yaw: -9000, Roll: 90000}, 0.1)
		}
		var rotators, wires []string
		for _, r := range []rotator.Rotator{
			a, b, a.Add(b), a.Sub(b), a.Scale(share), a.Div(share), a.Normalize(), a.Lerp(b, share), a.SmoothLerp(b, share), follower.Current,
			rotator.FromQuat(a.Quat()), rotator.FromDirection(a.Direction()), rotator.Ortho(a.Axes()),
			rotator.Unpack(a.Pack()), rotator.UnpackScript(a.Pack()), rotator.ByteRound.Quantize(a),
		} {
			rotators = append(rotators, r.FullString())
		}
		for _, format := range []rotator.Format{rotator.Short, rotator.ByteRound, rotator.ByteFloor} {
			data, _ := format.Append(make([]byte, 8), 5, a)
			wires = append(wires, hex.EncodeToString(data))
		}
		forward, right, up := a.Axes()
		grid := [3]float64{float64(random.IntN(200)-100) * 7.5, []float64{45, 100, 720, 0}[random.IntN(4)], float64(random.IntN(3) * 30)}
		cases = append(cases, map[string]any{
			"share": share, "rotators": rotators, "wires": wires, "text": a.String(),
			"quat": a.Quat(), "axes": []geom.Vec3{forward, right, up}, "rotated": a.Rotate(geom.Vec3{X: 1, Y: 2, Z: 3}),
			"grid": grid, "heading": ability.NearestHeading(grid[0], grid[1], grid[2]),
		})
	}
	if err := json.NewEncoder(os.Stdout).Encode(cases); err != nil {
		log.Fatal(err)
	}
}
