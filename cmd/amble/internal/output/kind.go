package output

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"regexp"
	"slices"
)

// Kind is a sort of output, and how to know an earlier one by its first bytes.
type Kind struct {
	name      string
	starts    func(head []byte) bool
	stamp     func(whole []byte) []byte // if set, marks a format that other programs write too
	immediate bool                      // not buffered, so that a crash loses no write
}

// The kinds that the commands write. A picture is marked, since a heightmap or a texture is a PNG file too.
var (
	Trace     = Kind{name: "trace", starts: regexp.MustCompile(`^\{"tick": ?\d+, ?"name": ?".*", ?"position": ?\[`).Match}
	Recording = Kind{name: "recording", starts: startsWith("AMBLEREC"), immediate: true}
	Level     = Kind{name: "baked level", starts: startsWith("AMBLELVL")}
	PNGPlot   = markedPNG("plot")
	SVGPlot   = markedSVG("plot")
	Sheet     = markedPNG("contact sheet")
)

func startsWith(magic string) func([]byte) bool {
	return func(head []byte) bool { return bytes.HasPrefix(head, []byte(magic)) }
}

func markedPNG(name string) Kind {
	const afterHeader = 33 // the signature and the IHDR chunk
	text := []byte("Software\x00amble " + name)
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(text))), []byte("tEXt"), text)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	return marked(name, chunk, func(data []byte) int { return min(afterHeader, len(data)) })
}

func markedSVG(name string) Kind {
	afterDeclaration := func(data []byte) int { return bytes.IndexByte(data, '\n') + 1 }
	return marked(name, []byte("<!-- amble "+name+" -->\n"), afterDeclaration)
}

func marked(name string, mark []byte, place func(data []byte) int) Kind {
	return Kind{
		name:   name,
		starts: func(head []byte) bool { return bytes.HasPrefix(head[place(head):], mark) },
		stamp:  func(whole []byte) []byte { return slices.Insert(whole, place(whole), mark...) },
	}
}
