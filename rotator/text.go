package rotator

import (
	"errors"
	"strconv"
	"strings"
)

// String returns "pitch,yaw,roll" with each angle wrapped into 0 to 65535, as Unreal logs it.
func (r Rotator) String() string {
	return join(Rotator{r.Pitch & (Turn - 1), r.Yaw & (Turn - 1), r.Roll & (Turn - 1)})
}

// FullString returns "(pitch,yaw,roll)" with signs and whole turns kept.
func (r Rotator) FullString() string { return "(" + join(r) + ")" }

func join(r Rotator) string {
	return strconv.Itoa(int(r.Pitch)) + "," + strconv.Itoa(int(r.Yaw)) + "," + strconv.Itoa(int(r.Roll))
}

// Parse reads the form of [Rotator.String] or [Rotator.FullString], with any
// spaces around the numbers. It does not normalize.
func Parse(text string) (Rotator, error) {
	list := strings.TrimSpace(text)
	if strings.HasPrefix(list, "(") && strings.HasSuffix(list, ")") {
		list = list[1 : len(list)-1]
	}
	names := [...]string{"pitch", "yaw", "roll"}
	if strings.Count(list, ",") != len(names)-1 {
		return Rotator{}, errors.New("rotator: " + quote(text) + " is not three angles, as in pitch,yaw,roll")
	}
	var angles [len(names)]int32
	for i, field := range strings.Split(list, ",") {
		field = strings.TrimSpace(field)
		angle, err := strconv.ParseInt(field, 10, 32)
		if err != nil {
			return Rotator{}, errors.New("rotator: " + names[i] + " " + quote(field) + " is not a whole number that fits in 32 bits")
		}
		angles[i] = int32(angle)
	}
	return Rotator{angles[0], angles[1], angles[2]}, nil
}

// quote makes text safe and short enough for an error message.
func quote(text string) string {
	const longest = 48
	if len(text) > longest {
		return strconv.Quote(text[:longest]) + "..."
	}
	return strconv.Quote(text)
}
