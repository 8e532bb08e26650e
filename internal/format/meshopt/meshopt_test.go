package meshopt_test

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/amble/amble/internal/format/meshopt"
)

// A stream is made-up data packed by meshoptimizer 1.3, with what that library
// unpacks it to: as a hash or, where a filter may round differently, in full.
type stream struct {
	Name string
	meshopt.Layout
	Packed, Want []byte
	SHA256       string
}

func streams(t testing.TB) (all []stream) {
	text, err := os.ReadFile("testdata/streams.json")
	if err == nil {
		err = json.Unmarshal(text, &all)
	}
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestDecodesAsTheReferenceLibraryDoes(t *testing.T) {
	for _, s := range streams(t) {
		got, err := meshopt.Decode(s.Packed, s.Layout)
		switch {
		case err != nil:
			t.Errorf("%s: %v", s.Name, err)
		case s.Want == nil && fmt.Sprintf("%x", sha256.Sum256(got)) != s.SHA256:
			t.Errorf("%s: the hash differs", s.Name)
		case s.Want != nil && !withinRounding(got, s):
			t.Errorf("%s: got %x, want %x", s.Name, got, s.Want)
		}
	}
}

// withinRounding allows integers to be one apart, as the specification does.
func withinRounding(got []byte, s stream) bool {
	if s.Filter == "EXPONENTIAL" {
		return string(got) == string(s.Want)
	}
	for i := 0; i < len(s.Want); i += s.Stride / 4 {
		off := int(int8(got[i] - s.Want[i]))
		if s.Stride == 8 {
			off = int(int16(binary.LittleEndian.Uint16(got[i:]) - binary.LittleEndian.Uint16(s.Want[i:])))
		}
		if off < -1 || off > 1 {
			return false
		}
	}
	return true
}

func TestRefusesStreamsCutShort(t *testing.T) {
	for _, s := range streams(t) {
		for _, size := range []int{0, 1, len(s.Packed) / 2, len(s.Packed) - 1} {
			if _, err := meshopt.Decode(s.Packed[:size], s.Layout); err == nil {
				t.Errorf("%s: %d bytes of %d were accepted", s.Name, size, len(s.Packed))
			}
		}
	}
}

func TestRefusesBadLayouts(t *testing.T) {
	attributes := append([]byte{0xa0}, make([]byte, 32)...)
	for want, layout := range map[string]meshopt.Layout{
		"unknown mode":     {Mode: "POINTS", Stride: 4},
		"multiple of 4":    {Mode: "ATTRIBUTES", Stride: 6},
		"2 or 4 bytes":     {Mode: "INDICES", Stride: 1},
		"stream header":    {Mode: "TRIANGLES", Stride: 2},
		"no filter":        {Mode: "ATTRIBUTES", Stride: 4, Filter: "QUATERNION"},
		"apply to indices": {Mode: "INDICES", Stride: 4, Filter: "COLOR"},
		"ends early":       {Mode: "ATTRIBUTES", Stride: 4, Count: 1 << 28},
	} {
		if _, err := meshopt.Decode(attributes, layout); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got error %v, want one with %q", layout, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, s := range streams(f) {
		f.Add(s.Packed, s.Mode, s.Filter, uint16(s.Count), uint16(s.Stride))
	}
	f.Fuzz(func(t *testing.T, packed []byte, mode, filter string, count, stride uint16) {
		out, err := meshopt.Decode(packed, meshopt.Layout{Mode: mode, Filter: filter, Count: int(count), Stride: int(stride)})
		if err == nil && len(out) != int(count)*int(stride) {
			t.Errorf("got %d bytes for %d elements of %d", len(out), count, stride)
		}
	})
}
