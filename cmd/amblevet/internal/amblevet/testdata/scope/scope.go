// Package scope mixes simulation code with the rest of a game.
package scope

import (
	"math"
	"time"

	"github.com/amble/amble"
)

type base struct{ amble.Lifecycle }

type Dash struct {
	base
	curve interface{ at() float64 }
	limit float64
}

func NewDash() *Dash { return &Dash{limit: math.Tan(1)} } // want "math.Tan"

func (d *Dash) Update() { d.limit = helper() / table[0] / d.curve.at() }

func helper() float64 { return math.Cos(1) } // want "math.Cos"

var table [1]float64

func init() { table[0] = math.Exp(1) } // want "math.Exp"

type wave struct{}

func (wave) at() float64 { return math.Sin(1) } // want "math.Sin"

type Lifecycle struct{}

type screen struct{ Lifecycle }

func (screen) draw(a, b float64) {
	NewDash().Update()
	println(time.Now().Unix(), math.Sin(a*b+1))
}

//amble:simulation
func spawn() {
	_ = time.Now() //amble:ignore only logged
	_ = time.Now() // want "clock"
	//amble:ignore only logged
	_ = time.Now()
	_ = time.Now() // want "clock"

	_ = 1          /* want "silences nothing" */       //amble:ignore left over
	_ = time.Now() /* want "clock" "needs a reason" */ //amble:ignore
	_ = 2          /* want "unknown directive" */      //amble:ingore typo
	_ = 3          /* want "belongs above" */          //amble:simulation
}
