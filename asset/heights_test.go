package asset_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"testing"

	"github.com/amble/amble/asset"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

var terrainLoader = asset.Loader{Size: vec(10, 2, 20), Position: vec(1, 2, 3)}

// painted returns a PNG file with colours, row by row.
func painted(picture draw.Image, colors ...color.Color) string {
	for i, c := range colors {
		picture.Set(i%picture.Bounds().Dx(), i/picture.Bounds().Dx(), c)
	}
	var file bytes.Buffer
	expect.Must(0, png.Encode(&file, picture))
	return file.String()
}

func TestHeightmapsOfEveryKind(t *testing.T) {
	square := image.Rect(0, 0, 2, 2)
	greys := color.Palette{color.Black, color.Gray{0x12}, color.Gray{0x80}, color.White}
	coarse := []uint16{0, 0x1212, 0x8080, 0xffff}
	for name, c := range map[string]struct {
		file string
		want []uint16
	}{
		"16 bits.png": {painted(image.NewGray16(square), color.Gray16{1}, color.Gray16{0x1234}), []uint16{1, 0x1234, 0, 0}},
		"8 bits.PNG":  {painted(image.NewGray(square), greys...), coarse},
		"colour.png":  {painted(image.NewRGBA64(square), greys...), coarse},
		"palette.png": {painted(image.NewPaletted(square, greys), greys...), coarse},
		"oblong.png":  {painted(image.NewGray(image.Rect(0, 0, 2, 3)), greys...), append(coarse, 0, 0)},
		"plain.r16":   {"\x01\x00\x34\x12\x00\x00\xff\xff", []uint16{1, 0x1234, 0, 0xffff}},
		"no mark.r16": {"\xef\xbb\xbf\x00\x00\x00\x00\x00", []uint16{0xbbef, 0xbf, 0, 0}},
		"no PNG.r16":  {"\x89PNG\x00\x00\x00\x00", []uint16{0x5089, 0x474e, 0, 0}},
	} {
		got := expect.Must(with(terrainLoader, name, c.file).LoadMesh(name)).Heightfields[0]
		if !slices.Equal(got.Heights, c.want) || got.Columns != 2 || got.Size != terrainLoader.Size || got.Origin != terrainLoader.Position {
			t.Errorf("%s: got %+v, want %v", name, got, c.want)
		}
	}
}

func TestAClearPixelIsAHole(t *testing.T) {
	pixels := slices.Repeat([]color.Color{color.White}, 12)
	pixels[1] = color.Transparent
	got := expect.Must(with(terrainLoader, "a.png", painted(image.NewNRGBA(image.Rect(0, 0, 4, 3)), pixels...)).LoadMesh("a.png"))
	if want := []bool{true, true, false, false, false, false}; !slices.Equal(got.Heightfields[0].Holes, want) {
		t.Errorf("got %v, want %v", got.Heightfields[0].Holes, want)
	}
}

func TestBadHeightmapsAreNamed(t *testing.T) {
	square := image.Rect(0, 0, 2, 2)
	flat := painted(image.NewGray16(square))
	for _, c := range []struct {
		loader           asset.Loader
		name, file, want string
	}{
		{terrainLoader, "a.r16", "0123456789", "10 bytes are no square of 16-bit heights: 2 by 2 take 8"},
		{terrainLoader, "a.r16", "012345678", "9 bytes are no square"},
		{terrainLoader, "a.r16", "", "0 by 0 samples"},
		{terrainLoader, "a.raw", "01234567", "rename it to .r16"},
		{terrainLoader, "a.png", "\xff\xd8\xff\xe0", "not what a .png file holds"},
		{terrainLoader, "a.png", flat[:len(flat)-20], "png"},
		{terrainLoader, "a.png", painted(image.NewGray(image.Rect(0, 0, 9, 1))), "9 by 1 samples"},
		{terrainLoader, "a.png", painted(image.NewRGBA(square), color.White, color.RGBA{R: 9, A: 255}), "pixel at 1, 0 has a colour"},
		{terrainLoader, "a.png", painted(image.NewNRGBA(square), color.NRGBA{A: 9}), "partly transparent"},
		{terrainLoader, "a.obj", floorOBJ, "size is for a heightmap"},
		{asset.Loader{}, "a.png", flat, "needs a size"},
		{asset.Loader{Size: vec(1, -1, 1)}, "a.png", flat, "want positive numbers"},
		{asset.Loader{Size: vec(1, 1, 1), Yaw: 90}, "a.png", flat, "no scale, up, yaw"},
		{asset.Loader{Size: vec(1, 1, 1), MaxBytes: 9999}, "a.png", painted(image.NewGray(image.Rect(0, 0, 99, 99))), "limit of 9999 bytes"},
	} {
		_, err := with(c.loader, c.name, c.file).LoadMesh(c.name)
		expect.Error(t, err, c.name+": ", c.want)
	}
}

// BenchmarkTerrain4097 goes from a file's bytes to a level.
func BenchmarkTerrain4097(b *testing.B) {
	const side = 4097
	picture, r16 := image.NewGray16(image.Rect(0, 0, side, side)), make([]byte, 0, 2*side*side)
	for i := range side * side {
		noise := uint16(uint32(i) * 2654435761 >> 27)
		height := uint16(32000+30000*math.Sin(float64(i%side)/90)*math.Cos(float64(i/side)/70)) + noise
		picture.SetGray16(i%side, i/side, color.Gray16{height})
		r16 = append(r16, byte(height), byte(height>>8))
	}
	for name, file := range map[string]string{"a.png": painted(picture), "a.r16": string(r16)} {
		loader := with(asset.Loader{Size: vec(side, 300, side)}, name, file)
		b.Run(name[2:], func(b *testing.B) {
			for b.Loop() {
				expect.Must(level.New(expect.Must(loader.LoadMesh(name))))
			}
		})
	}
}
