package unmarked

func lerp(a, b, t float64) float64 { return a + (b-a)*t } // want "can be fused"
