package rotator

import (
	"errors"
	"strconv"
)

// Format is a way to put a rotator in a stream of bits, as Unreal does. Pitch,
// yaw and roll each take one flag bit, and then a value unless it is zero.
// Bits fill each byte from the least significant, and values are not aligned.
// A value other than the constants below acts as [Short].
type Format uint8

// The formats.
const (
	Short     Format = iota // 16 bits an angle, exact; 3 to 51 bits in all
	ByteRound               // 8 bits an angle, the nearest, as from Unreal Engine 4 on; 3 to 27 bits in all
	ByteFloor               // 8 bits an angle, rounded down, as up to Unreal Engine 3
)

// Quantize returns what the receiver of r will read: angles from 0 to 65535.
func (f Format) Quantize(r Rotator) Rotator {
	return Rotator{f.expand(f.compress(r.Pitch)), f.expand(f.compress(r.Yaw)), f.expand(f.compress(r.Roll))}
}

// Append writes r into data from the bit offset at, adding zero bytes to data
// as needed. It returns data and the offset after r. It panics if at is negative.
func (f Format) Append(data []byte, at int, r Rotator) ([]byte, int) {
	if at < 0 {
		panic("rotator: negative bit offset")
	}
	for _, angle := range [...]int32{r.Pitch, r.Yaw, r.Roll} {
		bits, count := uint32(0), 1
		if value := f.compress(angle); value != 0 {
			bits, count = value<<1|1, 1+f.width()
		}
		data = writeBits(data, at, bits, count)
		at += count
	}
	return data, at
}

// Read returns the rotator at the bit offset at, and the offset after it.
func (f Format) Read(data []byte, at int) (Rotator, int, error) {
	var angles [3]int32
	next := at
	for i := range angles {
		flag, ok := readBits(data, next, 1)
		count := int(flag) * f.width()
		value, complete := readBits(data, next+1, count)
		if !ok || !complete {
			return Rotator{}, at, errors.New("rotator: " + strconv.Itoa(len(data)) +
				" bytes hold no whole rotator at bit " + strconv.Itoa(at))
		}
		angles[i] = f.expand(value)
		next += 1 + count
	}
	return Rotator{angles[0], angles[1], angles[2]}, next, nil
}

func (f Format) width() int {
	if f == ByteRound || f == ByteFloor {
		return 8
	}
	return 16
}

func (f Format) compress(angle int32) uint32 {
	if f == ByteRound {
		angle += 1 << 7
	}
	return uint32(uint16(angle) >> (16 - f.width()))
}

func (f Format) expand(value uint32) int32 { return int32(value << (16 - f.width())) }

func writeBits(data []byte, at int, bits uint32, count int) []byte {
	for len(data) <= (at+count-1)/8 {
		data = append(data, 0)
	}
	for i := range count {
		index, shift := (at+i)/8, (at+i)%8
		data[index] = data[index]&^(1<<shift) | byte(bits>>i&1)<<shift
	}
	return data
}

func readBits(data []byte, at, count int) (bits uint32, ok bool) {
	for i := range count {
		if at < 0 || (at+i)/8 >= len(data) {
			return 0, false
		}
		bits |= uint32(data[(at+i)/8]>>((at+i)%8)&1) << i
	}
	return bits, true
}

// Pack returns r in the fixed size that UnrealScript games use for a view:
// the upper 15 bits of pitch and then of yaw in one number, and the upper 8 of roll.
func (r Rotator) Pack() (view int32, roll uint8) {
	// Halving rounds toward zero, as UnrealScript's division does.
	return (r.Pitch/2&packedMask)<<packedBits | r.Yaw/2&packedMask, uint8(r.Roll >> 8)
}

// Unpack undoes [Rotator.Pack], with angles from 0 to 65535.
func Unpack(view int32, roll uint8) Rotator {
	return Rotator{(view >> packedBits & packedMask) * 2, (view & packedMask) * 2, int32(roll) << 8}
}

// UnpackScript is [Unpack] as the UnrealScript idiom has it, which repeats the
// roll's byte in the lower 8 bits: 255 becomes 65535, and a quarter turn 16448.
func UnpackScript(view int32, roll uint8) Rotator {
	r := Unpack(view, roll)
	r.Roll |= int32(roll)
	return r
}

const (
	packedBits = 15
	packedMask = 1<<packedBits - 1
)
