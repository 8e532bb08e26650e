package draco_test

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime/metrics"
	"slices"
	"testing"

	"github.com/amble/amble/internal/format/draco"
	"github.com/amble/amble/internal/testing/expect"
)

// A stream is a made-up mesh packed by draco3dgltf 1.5.9, with a hash of what that library
// unpacks it to: the triangles, then positions and any joints and weights as float32.
type stream struct {
	Name, SHA256 string
	IDs          []int
	Packed       []byte
}

func streams(t testing.TB) (all []stream) {
	expect.OK(t, json.Unmarshal(expect.Must(os.ReadFile("testdata/streams.json")), &all))
	return all
}

var errLimit = errors.New("over the limit")

func limit(bytes int64) func(int64) error {
	return func(spent int64) error {
		if bytes -= spent; bytes < 0 {
			return errLimit
		}
		return nil
	}
}

func hash(mesh *draco.Mesh, ids []int) string {
	data := expect.Must(binary.Append(nil, binary.LittleEndian, mesh.Triangles))
	for _, id := range ids {
		for _, value := range mesh.Attributes[id].Values {
			data = expect.Must(binary.Append(data, binary.LittleEndian, float32(value)))
		}
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(data))
}

func TestDecodesAsTheReferenceLibraryDoes(t *testing.T) {
	for _, s := range streams(t) {
		if mesh, err := draco.Decode(s.Packed, s.IDs, limit(1<<30)); err != nil {
			t.Errorf("%s: %v", s.Name, err)
		} else {
			expect.Equal(t, "the hash of "+s.Name, hash(mesh, s.IDs), s.SHA256)
		}
	}
}

// A sequential mesh of one triangle, with what the encoder writes only when asked: indices
// that are compressed, and integers that are neither predicted nor compressed.
const byHand = "DRACO\x02\x02\x01\x00\x00\x00" + "\x01\x03\x00" +
	"\x00\x04\x0b\x01\x40\x01\x00" + "\xdc\x00" + // steps of +2, -1, -1, as three bits each
	"\x01\x01\x00\x03\x01\x00\x07\x01" + "\xfe\x00\x01\x02\x01\x08"

func TestRareCodings(t *testing.T) {
	mesh := expect.Must(draco.Decode([]byte(byHand), []int{7}, limit(1<<10)))
	expect.Equal(t, "the mesh", fmt.Sprint(*mesh), "{3 [[2 1 0]] map[7:{1 [1 -1 4]}]}")
}

func TestBadDataIsNamed(t *testing.T) {
	for want, data := range map[string]string{
		"does not start with DRACO":   "DRAGON",
		"version 1.1":                 "DRACO\x01\x01\x01\x01\x00\x00",
		"not a mesh":                  "DRACO\x02\x03\x00\x01\x00\x00",
		"edgebreaker coding 1":        "DRACO\x02\x02\x01\x01\x00\x00\x01\x03\x01\x00\x01\x00\x00",
		"over the limit":              "DRACO\x02\x02\x01\x01\x00\x00\x00\x03\xff\xff\xff\x7f\x00\x01\x00",
		"a point that does not exist": "DRACO\x02\x02\x01\x00\x00\x00\x01\x03\x01\x00\x01\x03",
		"no attribute 0":              byHand,
	} {
		_, err := draco.Decode([]byte(data), []int{0}, limit(1<<20))
		expect.Error(t, err, want)
	}
}

func TestDataThatIsCutShortGivesNoWrongMesh(t *testing.T) {
	for _, s := range streams(t) {
		for end := 0; end < len(s.Packed); end += 1 + end/16 {
			// What follows the last attribute that is wanted is never read.
			if mesh, err := draco.Decode(s.Packed[:end], s.IDs, limit(1<<20)); err == nil && hash(mesh, s.IDs) != s.SHA256 {
				t.Errorf("%s: got another mesh from the first %d bytes of %d", s.Name, end, len(s.Packed))
			}
		}
	}
}

func allocated() int64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

func FuzzDecode(f *testing.F) {
	for _, s := range streams(f) {
		f.Add(s.Packed, uint8(slices.Max(s.IDs)))
	}
	f.Add([]byte(byHand), uint8(7))
	f.Fuzz(func(t *testing.T, data []byte, id uint8) {
		const budget = 1 << 20
		before := allocated()
		mesh, err := draco.Decode(data, []int{int(id)}, limit(budget))
		if used := allocated() - before; used > 8*budget {
			t.Errorf("%d bytes took %d", len(data), used)
		}
		if err != nil {
			return
		}
		attribute := mesh.Attributes[int(id)]
		expect.Equal(t, "the count of values", len(attribute.Values), mesh.Points*attribute.Width)
		for _, triangle := range mesh.Triangles {
			if int(slices.Max(triangle[:])) >= mesh.Points {
				t.Fatalf("the triangle %v has %d points to choose from", triangle, mesh.Points)
			}
		}
	})
}
