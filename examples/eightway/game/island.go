package game

import "github.com/amble/amble/geom"

// island is the level from above, one metre to a character, with north at the
// top. A digit is ground of that many stairs, and the letters a to j are the
// same with a gem. The fox starts at @.
var island = []string{
	"8i8765432100     000",
	"888765432100     0a0",
	"888000000000     000",
	"000000000000",
	"000000044000",
	"0a000004e000",
	"000000000000",
	" 0000@0000a",
	"  00000000",
	"", "", "", "", "", "", "", "",
	"   0000",
	"  000044",
	"  00004e",
}

// Heights in metres.
const (
	stair   = 0.25
	bedrock = -1.0
	gemLift = 0.6
)

// Ferry is the platform's shape, in the middle of its crossing.
var Ferry = geom.Box{Min: geom.Vec3{X: 4, Y: -0.3, Z: 12}, Max: geom.Vec3{X: 6, Z: 14}}

// layout is what the map holds.
type layout struct {
	tiles []geom.Box
	gems  []geom.Vec3
	start geom.Vec3
}

func readIsland() (l layout) {
	for z, row := range island {
		for x, mark := range row {
			ground := geom.Vec3{X: float64(x) + 0.5, Z: float64(z) + 0.5}
			switch {
			case mark == ' ':
				continue
			case mark == '@':
				l.start = ground
			case mark >= 'a':
				ground.Y = float64(mark-'a') * stair
				l.gems = append(l.gems, ground.Add(geom.Vec3{Y: gemLift}))
			default:
				ground.Y = float64(mark-'0') * stair
			}
			l.tiles = append(l.tiles, geom.Box{
				Min: geom.Vec3{X: float64(x), Y: bedrock, Z: float64(z)},
				Max: geom.Vec3{X: float64(x + 1), Y: ground.Y, Z: float64(z + 1)},
			})
		}
	}
	return l
}
