package main

import "encoding/binary"

// pcTable is a value for each $pc of a function. It is stored as pairs of varints, a change of value and for how many
// that holds, up to a change of 0 that is not the first.
type pcTable []int64

func readPCTable(data []byte) (table pcTable) {
	for value, first := int64(-1), true; first || data[0] != 0; first = false {
		change, n := binary.Varint(data)
		count, m := binary.Uvarint(data[n:])
		value, data = value+change, data[n+m:]
		for range count {
			table = append(table, value)
		}
	}
	return table
}

// at returns the values at some $pc, where those past the end have the last.
func (t pcTable) at(pcs []int) (picked pcTable) {
	for _, pc := range pcs {
		picked = append(picked, t[min(pc, len(t)-1)])
	}
	return picked
}

func (t pcTable) append(dst []byte) []byte {
	for value := int64(-1); len(t) > 0; {
		count := 1
		for count < len(t) && t[count] == t[0] {
			count++
		}
		dst = binary.AppendUvarint(binary.AppendVarint(dst, t[0]-value), uint64(count))
		value, t = t[0], t[count:]
	}
	return append(dst, 0)
}
