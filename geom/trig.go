package geom

import "math"

// Factors between the two units of angle.
const (
	RadiansPerDegree = math.Pi / 180
	DegreesPerRadian = 180 / math.Pi
)

// A quarter turn in four parts. The first three have 23 bits, so their
// products with a count of quarter turns below 2^30 are exact.
const (
	quarter1 = 0x1.921fb4p+0
	quarter2 = 0x1.4442dp-24
	quarter3 = 0x1.846988p-48
	quarter4 = math.Pi/2 - quarter1 - quarter2 - quarter3

	maxExactAngle = 1e9
)

// Sin returns the sine of x radians. See [SinCos].
func Sin(x float64) float64 {
	sin, _ := SinCos(x)
	return sin
}

// Cos returns the cosine of x radians. See [SinCos].
func Cos(x float64) float64 {
	_, cos := SinCos(x)
	return cos
}

// SinCos returns the sine and cosine of x radians, within 1e-15.
func SinCos(x float64) (sin, cos float64) {
	if !(math.Abs(x) <= maxExactAngle) {
		if !IsFinite(x) {
			return math.NaN(), math.NaN()
		}
		x = withinTurn(x)
	}
	k := math.Floor(float64(x*(2/math.Pi)) + 0.5)
	rest := x - float64(k*quarter1) - float64(k*quarter2) - float64(k*quarter3) - float64(k*quarter4)
	return sinCosPast(int32(k), rest)
}

// SinCosDegrees returns the sine and cosine of an angle in degrees. They are
// exact at every quarter turn.
func SinCosDegrees(angle float64) (sin, cos float64) {
	if !(math.Abs(angle) <= maxExactAngle) {
		if angle = math.Mod(angle, 360); math.IsNaN(angle) {
			return angle, angle
		}
	}
	k := math.Floor(float64(angle*(1.0/90)) + 0.5)
	return sinCosPast(int32(k), float64((angle-float64(k*90))*RadiansPerDegree))
}

// sinCosPast evaluates the Taylor series at x radians, at most an eighth of a
// turn, past a number of quarter turns. Terms go in pairs to shorten the chain
// of dependent operations.
func sinCosPast(quarters int32, x float64) (sin, cos float64) {
	x2 := float64(x * x)
	x4 := float64(x2 * x2)
	x8 := float64(x4 * x4)
	s := line(line(-1.0/6, 1.0/120, x2), line(-1.0/5040, 1.0/362880, x2), x4)
	s = line(s, line(line(-1.0/39916800, 1.0/6227020800, x2), -1.0/1307674368000, x4), x8)
	c := line(line(-1.0/2, 1.0/24, x2), line(-1.0/720, 1.0/40320, x2), x4)
	c = line(c, line(line(-1.0/3628800, 1.0/479001600, x2), line(-1.0/87178291200, 1.0/20922789888000, x2), x4), x8)

	// Indexing instead of branching: the quadrant is as good as random in a crowd.
	sin, cos = line(x, s, float64(x*x2)), line(1, c, x2)
	cycle := [4]float64{sin, cos, 0 - sin, 0 - cos}
	return cycle[quarters&3], cycle[(quarters+1)&3]
}

func line(offset, slope, x float64) float64 { return offset + float64(slope*x) }

// Atan2 returns the angle of the point (x, y) in radians, from -Pi to Pi.
func Atan2(y, x float64) float64 {
	ax, ay := math.Abs(x), math.Abs(y)
	var angle float64
	switch {
	case ay == 0 && ax >= 0:
	case ay < ax:
		angle = atanToOne(ay / ax)
	case ay > ax:
		angle = math.Pi/2 - atanToOne(ax/ay)
	case ay == ax:
		angle = math.Pi / 4
	default:
		return math.NaN()
	}
	if math.Signbit(x) {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

var atanOfEighths = [9]float64{
	0.0, 0.12435499454676144, 0.24497866312686414, 0.35877067027057225, 0.4636476090008061,
	0.5585993153435624, 0.6435011087932844, 0.7188299996216245, 0.7853981633974483,
}

// atanToOne takes t from 0 to 1 and sums the series about the nearest eighth.
func atanToOne(t float64) float64 {
	eighth := int(line(0.5, t, 8))
	near := float64(float64(eighth) / 8)
	r := (t - near) / line(1, t, near)
	r2 := float64(r * r)
	series := line(1.0/9, line(-1.0/11, 1.0/13, r2), r2)
	series = line(-1.0/3, line(1.0/5, line(-1.0/7, series, r2), r2), r2)
	return atanOfEighths[eighth] + line(r, series, float64(r*r2))
}

// Asin returns the arcsine in radians. It clamps x to [-1, 1], so a dot product
// that rounding took past 1 gives no NaN.
func Asin(x float64) float64 { return Atan2(x, otherLeg(x)) }

// Acos returns the arccosine in radians. It clamps x as [Asin] does.
func Acos(x float64) float64 { return Atan2(otherLeg(x), x) }

func otherLeg(x float64) float64 { return math.Sqrt(Max((1-x)*(1+x), 0)) }
