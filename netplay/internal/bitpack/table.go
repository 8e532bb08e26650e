package bitpack

import (
	"math/bits"
	"slices"
)

// Table is rows of numbers in which a column changes little from row to row.
// It is packed by column: the first number, then the differences at one width.
type Table struct {
	cells         []int64 // row after row
	rows, columns int
}

// Reset makes the table all zeros, at a size.
func (t *Table) Reset(rows, columns int) {
	t.rows, t.columns = rows, columns
	t.cells = slices.Grow(t.cells[:0], rows*columns)[:rows*columns]
	clear(t.cells)
}

// Rows returns how many there are.
func (t *Table) Rows() int { return t.rows }

// Row returns the cells of one. After [Table.Read], columns of zeros may be missing from its end.
func (t *Table) Row(i int) []int64 { return t.cells[i*t.columns:][:t.columns] }

const (
	typicalRows    = 3 // bits
	typicalColumns = 4 // bits
	widthBits      = 5
	fullWidth      = 1<<widthBits - 1 // stands for 64
)

// Append appends the table in packed form.
func (t *Table) Append(dst []byte) []byte {
	columns := t.columns
	for columns > 0 && t.isZero(columns-1) {
		columns--
	}
	w := Writer{Data: dst}
	w.Golomb(uint64(t.rows), typicalRows)
	w.Golomb(uint64(columns), typicalColumns)
	for column := range columns {
		if w.Flag(!t.isZero(column)) {
			t.writeColumn(&w, column)
		}
	}
	return w.Finish()
}

func (t *Table) isZero(column int) bool {
	for i := column; i < len(t.cells); i += t.columns {
		if t.cells[i] != 0 {
			return false
		}
	}
	return true
}

func (t *Table) change(cell int) uint64 { return Zigzag(t.cells[cell] - t.cells[cell-t.columns]) }

func (t *Table) writeColumn(w *Writer, column int) {
	first := Zigzag(t.cells[column])
	w.Bits(first, writeWidth(w, first))

	var union uint64
	sparse := false // whether a flag on each difference pays
	for i := column + t.columns; i < len(t.cells); i += t.columns {
		union, sparse = union|t.change(i), sparse || t.change(i) == 0
	}
	if !w.Flag(union != 0) {
		return
	}
	width := writeWidth(w, union)
	w.Flag(sparse)
	for i := column + t.columns; i < len(t.cells); i += t.columns {
		if !sparse || w.Flag(t.change(i) != 0) {
			w.Bits(t.change(i), width)
		}
	}
}

func writeWidth(w *Writer, value uint64) uint {
	code := min(uint64(bits.Len64(value)), fullWidth)
	w.Bits(code, widthBits)
	return widthOf(code)
}

func widthOf(code uint64) uint {
	if code == fullWidth {
		return 64
	}
	return uint(code)
}

// Read replaces the table with what [Table.Append] wrote. It fails for one past the limits.
func (t *Table) Read(data []byte, maxRows, maxColumns int) (rest []byte, ok bool) {
	r := Reader{Data: data}
	rows, columns := r.Golomb(typicalRows), r.Golomb(typicalColumns)
	if rows > uint64(maxRows) || columns > uint64(maxColumns) || rows == 0 && columns > 0 {
		return nil, false
	}
	t.Reset(int(rows), int(columns))
	for column := range t.columns {
		if r.Flag() {
			t.readColumn(&r, column)
		}
	}
	return r.Finish()
}

func (t *Table) readColumn(r *Reader, column int) {
	value := Unzigzag(r.Bits(widthOf(r.Bits(widthBits))))
	t.cells[column] = value
	var width uint
	changes, sparse := r.Flag(), false
	if changes {
		width, sparse = widthOf(r.Bits(widthBits)), r.Flag()
	}
	for i := column + t.columns; i < len(t.cells); i += t.columns {
		if changes && (!sparse || r.Flag()) {
			value += Unzigzag(r.Bits(width))
		}
		t.cells[i] = value
	}
}
