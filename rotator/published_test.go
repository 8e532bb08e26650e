package rotator_test

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/rotator"
)

// published is a case from another engine's tests, in Unreal's axes.
type published struct {
	Degrees            [3]float64   `json:"pitch_yaw_roll_deg"`
	Axes               [][3]float64 `json:"derived_axes_forward_right_up"`
	Forward, Right, Up *[3]float64

	Hex        string
	Width      int      `json:"component_bits"`
	Offset     int      `json:"derived_rotator_bit_offset"`
	Length     int      `json:"derived_rotator_bit_length"`
	BitsUsed   int      `json:"derived_bits_used"`
	Units      [3]int32 `json:"derived_units"`
	RotatorHex string   `json:"derived_rotator_hex"`
}

func publishedCases(t *testing.T, ids ...string) (cases []published) {
	folder := os.Getenv("AMBLE_DATA")
	if folder == "" {
		t.Skip("AMBLE_DATA is not set")
	}
	data, err := os.ReadFile(filepath.Join(folder, "vectors.json"))
	if err != nil {
		t.Fatal(err)
	}
	var file struct {
		Sets []struct {
			ID    string
			Cases []published
		}
	}
	if err := json.Unmarshal(data, &file); err != nil {
		t.Fatal(err)
	}
	sets := map[string][]published{}
	for _, set := range file.Sets {
		sets[set.ID] = set.Cases
	}
	for _, id := range ids {
		if len(sets[id]) == 0 {
			t.Fatalf("no cases in %s", id)
		}
		cases = append(cases, sets[id]...)
	}
	return cases
}

func TestPublishedAxes(t *testing.T) {
	const rounding = 1.5e-4 // three angles, each within half a unit
	for _, c := range publishedCases(t, "ue5_sequencer_axes", "ue5_probe_axes", "carla_forward") {
		if c.Axes != nil {
			c.Forward, c.Right, c.Up = &c.Axes[0], &c.Axes[1], &c.Axes[2]
		}
		forward, right, up := rotator.FromDegrees(c.Degrees[0], c.Degrees[1], c.Degrees[2]).Axes()
		for i, want := range []*[3]float64{c.Forward, c.Right, c.Up} {
			got := rotator.VectorToUnreal([]geom.Vec3{forward, right, up}[i])
			if want != nil && got.Distance(vec(want[0], want[1], want[2])) > rounding {
				t.Errorf("axis %d of %v = %v, want %v", i, c.Degrees, got, *want)
			}
		}
	}
}

func TestPublishedPayloads(t *testing.T) {
	for _, c := range publishedCases(t, "boxcars_byte_rotator", "fortnite_repmovement") {
		format := rotator.ByteRound
		if c.Width == 16 {
			format = rotator.Short
		}
		if c.RotatorHex == "" { // the payload is a rotator and no more
			c.RotatorHex, c.Length = c.Hex, c.BitsUsed
		}
		payload, err := hex.DecodeString(c.Hex)
		if err != nil {
			t.Fatal(err)
		}
		got, next, err := format.Read(payload, c.Offset)
		if err != nil || next != c.Offset+c.Length {
			t.Errorf("%s: read %d bits (%v), want %d", c.Hex, next-c.Offset, err, c.Length)
		}
		same(t, c.Hex, got, rot(c.Units[0], c.Units[1], c.Units[2]))
		if data, _ := format.Append(nil, 0, got); hex.EncodeToString(data) != c.RotatorHex {
			t.Errorf("wrote %x, want %s", data, c.RotatorHex)
		}
	}
}
