//amble:simulation
package fix

import (
	"fmt"
	"math"
)

func step(v *[2]float32, k float32, m map[string]float64) {
	v[0] *= k - 1              // want "can be fused"
	v[1] = (v[0]+k*k)*k + v[0] // want "can be fused" "can be fused"
	for name, x := range m {   // want "map order"
		fmt.Println(name, math.Sin(x), math.Sqrt(x)) // want "use geom.Sin"
	}
	for _, x := range m { // want "map order"
		fmt.Println(x)
	}
}

func unfixable(next func() *float64, geom float64) float64 {
	p := next()
	*p = math.Sin(geom) // want "use geom.Sin"
	return *p
}
