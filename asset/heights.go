package asset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

const pngMagic = "\x89PNG\r\n\x1a\n"

// terrain reads a PNG image, or else a square of 16-bit numbers.
func (l Loader) terrain(data []byte) (*Scene, error) {
	if l.Size == (geom.Vec3{}) {
		return nil, errors.New("a heightmap needs a size: the metres from its first column to its last, from black to white, and from its first row to its last")
	}
	if !(l.Size.X > 0 && l.Size.Y >= 0 && l.Size.Z > 0) || !l.Size.IsFinite() {
		return nil, fmt.Errorf("size is %v, want positive numbers", l.Size)
	}
	read := readR16
	if bytes.HasPrefix(data, []byte(pngMagic)) {
		read = l.readPNG
	}
	field, err := read(data)
	if err == nil && field.Cells() == 0 {
		err = fmt.Errorf("it has %d by %d samples; a heightmap needs at least 2 by 2", field.Columns, field.Rows())
	}
	field.Size, field.Layer = l.Size, l.Layer
	return &Scene{Mesh: level.Mesh{Heightfields: []level.Heightfield{field}}}, err
}

func readR16(data []byte) (level.Heightfield, error) {
	side := int(math.Sqrt(float64(len(data) / 2)))
	if 2*side*side != len(data) {
		return level.Heightfield{}, fmt.Errorf("%d bytes are no square of 16-bit heights: %[2]d by %[2]d take %[3]d; for another shape or depth, save it as a PNG",
			len(data), side, 2*side*side)
	}
	field := level.Heightfield{Columns: side, Heights: make([]uint16, side*side)}
	for i := range field.Heights {
		field.Heights[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
	return field, nil
}

func (l Loader) readPNG(data []byte) (field level.Heightfield, err error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return field, err
	}
	pixelSize := int64(8)
	if config.ColorModel == color.Gray16Model || config.ColorModel == color.GrayModel {
		pixelSize = 2
	}
	if pixels := int64(config.Width) * int64(config.Height); pixels > int64(l.MaxBytes)/pixelSize {
		return field, fmt.Errorf("%d by %d pixels unpack to more than the limit of %d bytes", config.Width, config.Height, l.MaxBytes)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return field, err
	}
	field = level.Heightfield{Columns: config.Width, Heights: make([]uint16, config.Width*config.Height)}
	if grey, ok := picture.(*image.Gray16); ok {
		for i := range field.Heights {
			field.Heights[i] = binary.BigEndian.Uint16(grey.Pix[2*i:])
		}
		return field, nil
	}
	return field, readPixels(&field, picture.(image.RGBA64Image)) // as all of package image's types are
}

// readPixels takes any picture that is grey. Where it is clear, the cells about the sample are holes.
func readPixels(field *level.Heightfield, picture image.RGBA64Image) error {
	for i := range field.Heights {
		x, y := i%field.Columns, i/field.Columns
		switch c := picture.RGBA64At(x, y); {
		case c.A == 0:
			cutHole(field, x, y)
		case c.A != math.MaxUint16:
			return fmt.Errorf("the pixel at %d, %d is partly transparent; a heightmap is opaque, or clear for a hole", x, y)
		case c.R != c.G || c.R != c.B:
			return fmt.Errorf("the pixel at %d, %d has a colour; save the heightmap as 16-bit grey", x, y)
		default:
			field.Heights[i] = c.R
		}
	}
	return nil
}

func cutHole(field *level.Heightfield, column, row int) {
	if field.Holes == nil {
		field.Holes = make([]bool, field.Cells())
	}
	width, depth := field.Columns-1, field.Rows()-1
	for z := max(row-1, 0); z < min(row+1, depth); z++ {
		for x := max(column-1, 0); x < min(column+1, width); x++ {
			field.Holes[z*width+x] = true
		}
	}
}
