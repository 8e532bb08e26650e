package meshopt

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

// Elements are stored in blocks. A block holds one plane for each byte of an
// element: that byte's differences from the element before, in groups of 16.
const (
	attributesV0 = 0xa0
	attributesV1 = 0xa1

	maxStride        = 256
	maxBlockBytes    = 8192
	maxBlockElements = 256
	groupSize        = 16
	channelSize      = 4 // bytes that share a kind of difference
)

// How version 1 stores a plane. Version 0 has the one form planeV0.
const (
	planeNarrow = iota
	planeWide
	planeZero
	planeRaw
	planeV0
)

// groupWidths gives the bits of a value in a group, by plane form and group header.
var groupWidths = [...][4]int{planeNarrow: {0, 1, 2, 4}, planeWide: {1, 2, 4, 8}, planeV0: {0, 2, 4, 8}}

// The kinds of difference, in the low bits of a channel's byte.
const (
	deltaBytes = iota
	deltaShorts
	deltaXOR
)

func decodeAttributes(packed []byte, count, stride int) ([]byte, error) {
	if stride <= 0 || stride > maxStride || stride%channelSize != 0 {
		return nil, fmt.Errorf("byteStride is %d, want a multiple of 4 up to %d", stride, maxStride)
	}
	channels := stride / channelSize
	// The tail holds the element before the first and, in version 1, the channels' kinds.
	tailSize, paddedTailSize := stride, max(stride, 32)
	switch packed[0] {
	case attributesV0:
	case attributesV1:
		tailSize, paddedTailSize = stride+channels, max(stride+channels, 24)
	default:
		return nil, badHeader(packed[0])
	}
	blockSize := min(maxBlockBytes/stride&^(groupSize-1), maxBlockElements)
	if leastBody := count / blockSize * channels; len(packed)-1-paddedTailSize < leastBody {
		return nil, errTruncated
	}
	tail := packed[len(packed)-tailSize:]
	previous, kinds := tail[:stride], make([]byte, channels)
	copy(kinds, tail[stride:])

	body := cursor{data: packed[1 : len(packed)-paddedTailSize]}
	out := make([]byte, count*stride)
	for first := 0; first < count && !body.overrun; first += blockSize {
		block := out[first*stride : min(first+blockSize, count)*stride]
		readBlock(&body, block, stride, packed[0] == attributesV1)
		if err := integrate(block, previous, kinds); err != nil {
			return nil, err
		}
		previous = block[len(block)-stride:]
	}
	return out, body.finish()
}

// readBlock fills a block with its differences.
func readBlock(body *cursor, block []byte, stride int, hasForms bool) {
	var forms [maxStride / 4]byte
	if hasForms {
		body.fill(forms[:stride/4])
	}
	count := len(block) / stride
	for offset := range stride {
		var plane [maxBlockElements]byte
		form := planeV0
		if hasForms {
			form = twoBits(forms[:], offset)
		}
		switch form {
		case planeZero:
		case planeRaw:
			body.fill(plane[:count])
		default:
			var headers [maxBlockElements / groupSize / 4]byte
			groups := (count + groupSize - 1) / groupSize
			body.fill(headers[:(groups+3)/4])
			for g := range groups {
				readGroup(body, plane[g*groupSize:][:groupSize], groupWidths[form][twoBits(headers[:], g)])
			}
		}
		for i, delta := range plane[:count] {
			block[i*stride+offset] = delta
		}
	}
}

func twoBits(fields []byte, i int) int { return int(fields[i/4] >> (i % 4 * 2) & 3) }

// readGroup reads values of a given width. The greatest value is an escape:
// a whole byte follows the group.
func readGroup(body *cursor, group []byte, width int) {
	switch width {
	case 0:
		return
	case 8:
		body.fill(group)
		return
	}
	var fields [groupSize / 2]byte
	body.fill(fields[:groupSize*width/8])
	escape := byte(1)<<width - 1
	for i := range group {
		shift := i * width % 8
		if width > 1 { // Single bits run from the low end of a byte, the others from the high end.
			shift = 8 - width - shift
		}
		if group[i] = fields[i*width/8] >> shift & escape; group[i] == escape {
			group[i] = body.byte()
		}
	}
}

// integrate turns a block of differences into elements, in place.
func integrate(block, previous, kinds []byte) error {
	le := binary.LittleEndian
	for stride := len(previous); len(block) > 0; previous, block = block[:stride], block[stride:] {
		for channel, kind := range kinds {
			now, before := block[channel*channelSize:], previous[channel*channelSize:]
			switch kind & 3 {
			case deltaBytes:
				for i := range channelSize {
					now[i] = before[i] + unzigzag(now[i])
				}
			case deltaShorts:
				le.PutUint16(now, le.Uint16(before)+unzigzag(le.Uint16(now)))
				le.PutUint16(now[2:], le.Uint16(before[2:])+unzigzag(le.Uint16(now[2:])))
			case deltaXOR:
				le.PutUint32(now, le.Uint32(before)^bits.RotateLeft32(le.Uint32(now), -int(kind>>4)))
			default:
				return fmt.Errorf("unknown channel mode %#02x", kind)
			}
		}
	}
	return nil
}
