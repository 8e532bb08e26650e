package rotator_test

import (
	"encoding/hex"
	"math"
	"testing"

	"github.com/amble/amble/rotator"
	"pgregory.net/rapid"
)

var formats = []rotator.Format{rotator.Short, rotator.ByteRound, rotator.ByteFloor}

func TestWireBits(t *testing.T) {
	for _, c := range []struct {
		format     rotator.Format
		sent, read rotator.Rotator
		hex        string
		bits       int
	}{
		{rotator.Short, rot(0, rotator.Turn, 0), rot(0, 0, 0), "00", 3},
		{rotator.Short, rot(0, 0x1234, 0), rot(0, 0x1234, 0), "d24800", 19},
		{rotator.Short, rot(-1, -1, -1), rot(65535, 65535, 65535), "ffffffffffff07", 51},
		{rotator.ByteFloor, rot(255, -1, 0), rot(0, 65280, 0), "fe03", 11},
		{rotator.ByteRound, rot(128, -1, 127), rot(256, 0, 0), "0300", 11},
		{rotator.ByteRound, rot(-129, -256, -384), rot(65280, 65280, 65280), "ffffff07", 27},
	} {
		data, bits := c.format.Append(nil, 0, c.sent)
		if hex.EncodeToString(data) != c.hex || bits != c.bits {
			t.Errorf("%v in format %d: %x of %d bits, want %s of %d", c.sent, c.format, data, bits, c.hex, c.bits)
		}
		same(t, "Quantize", c.format.Quantize(c.sent), c.read)
	}
}

func TestStreamsRoundTripAtAnyOffset(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		format, sent := rapid.SampledFrom(formats).Draw(t, "format"), rapid.SliceOfN(rotators, 1, 5).Draw(t, "sent")
		at := rapid.IntRange(0, 16).Draw(t, "at")
		data, end := []byte{0xff, 0xff}, at
		for _, r := range sent {
			data, end = format.Append(data, end, r)
		}
		if before := 1<<at - 1; (int(data[0])|int(data[1])<<8)&before != before {
			t.Fatalf("the first %d bits changed: %x", at, data)
		}
		for _, r := range sent {
			got, next, err := format.Read(data, at)
			if err != nil {
				t.Fatal(err)
			}
			same(t, "read", got, format.Quantize(r))
			if _, _, err := format.Read(data[:(next-1)/8], at); err == nil {
				t.Fatal("read a rotator whose last byte is missing")
			}
			at = next
		}
		if at != end {
			t.Fatalf("read to bit %d, wrote to %d", at, end)
		}
	})
}

func TestReadRefusesOffsetsOutsideTheData(t *testing.T) {
	for _, at := range []int{-1, math.MinInt, 14, 16, math.MaxInt} {
		if _, _, err := rotator.Short.Read([]byte{0, 0}, at); err == nil {
			t.Errorf("no error at bit %d", at)
		}
	}
}

func TestPack(t *testing.T) {
	if view, roll := rot(6, -2, 0x1234).Pack(); view != 3*32768+32767 || roll != 0x12 {
		t.Errorf("Pack = %d, %d", view, roll)
	}
	rapid.Check(t, func(t *rapid.T) {
		r := rotators.Draw(t, "r")
		same(t, "what is lost", r.Sub(rotator.Unpack(r.Pack())).Normalize(), rot(r.Pitch%2, r.Yaw%2, r.Roll&255))
	})
}

func TestUnpackScriptSpreadsTheRollOverAWholeTurn(t *testing.T) {
	for roll, want := range map[int32]int32{0: 0, 0x4000: 0x4040, 0x12ff: 0x1212, -1: 65535} {
		same(t, "unpacked", rotator.UnpackScript(rot(6, -2, roll).Pack()), rot(6, 65534, want))
	}
}
