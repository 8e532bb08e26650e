package bitpack_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/netplay/internal/bitpack"
)

func TestNumbersReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values, typical := rapid.SliceOf(rapid.Uint64()).Draw(t, "values"), rapid.UintRange(0, 12).Draw(t, "typical")
		var w bitpack.Writer
		for i, v := range values {
			w.Bits(v>>(i%64), uint(64-i%64))
			w.Golomb(v&math.MaxUint32, typical)
		}
		r := bitpack.Reader{Data: append(w.Finish(), 7)}
		for i, v := range values {
			if bits, golomb := r.Bits(uint(64-i%64)), r.Golomb(typical); bits != v>>(i%64) || golomb != v&math.MaxUint32 {
				t.Fatalf("value %d reads as %x and %x", i, bits, golomb)
			}
		}
		if rest, ok := r.Finish(); !ok || !bytes.Equal(rest, []byte{7}) {
			t.Fatalf("%v is left", rest)
		}
		r.Bits(16)
		if _, ok := r.Finish(); ok {
			t.Fatal("read past the end")
		}
	})
}

func TestATableReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		columns := rapid.IntRange(0, 6).Draw(t, "columns")
		rows := rapid.SliceOfN(rapid.SliceOfN(rapid.Int64(), columns, columns), 0, 8).Draw(t, "rows")
		var written, read bitpack.Table
		written.Reset(len(rows), columns)
		for i, row := range rows {
			copy(written.Row(i), row)
		}
		if rest, ok := read.Read(written.Append(nil), 8, 6); !ok || len(rest) > 0 || read.Rows() != len(rows) {
			t.Fatalf("ok %v, with %d rows and %v left", ok, read.Rows(), rest)
		}
		for i, row := range rows {
			padded := make([]int64, columns)
			if copy(padded, read.Row(i)); !slices.Equal(padded, row) {
				t.Fatalf("row %d is %v", i, padded)
			}
		}
		if _, ok := read.Read(written.Append(nil), len(rows)-1, 6); ok && len(rows) > 0 {
			t.Fatal("read past the limit on rows")
		}
	})
}

func TestAPatchReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		some := rapid.SliceOf(rapid.ByteRange(0, 2))
		data, base := some.Draw(t, "data"), some.Draw(t, "base")
		got, rest, ok := bitpack.ReadPatch([]byte{9, 9, 9}, bitpack.AppendPatch(nil, data, base), base)
		if !ok || len(rest) > 0 || !bytes.Equal(got, data) {
			t.Fatalf("got %v, ok %v, with %v left", got, ok, rest)
		}
	})
}
