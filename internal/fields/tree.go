package fields

import (
	"encoding/binary"
	"strconv"
	"strings"

	"github.com/amble/amble/internal/format/wire"
)

// The byte in front of each stored value.
const (
	tagBool byte = iota
	tagInt
	tagFloat
	tagText
	tagList
	tagTable
)

// AppendTree appends a tree that [Table] made. Keys go in order, so equal trees give equal bytes.
func AppendTree(dst []byte, tree any) []byte {
	switch tree := tree.(type) {
	case bool:
		dst = wire.AppendBool(append(dst, tagBool), tree)
	case int64:
		dst = binary.AppendVarint(append(dst, tagInt), tree)
	case float64:
		dst = wire.AppendFloat(append(dst, tagFloat), tree)
	case string:
		dst = wire.AppendBytes(append(dst, tagText), tree)
	case []any:
		dst = wire.AppendCount(append(dst, tagList), len(tree))
		for _, item := range tree {
			dst = AppendTree(dst, item)
		}
	case map[string]any:
		dst = wire.AppendCount(append(dst, tagTable), len(tree))
		for _, key := range Keys(tree) {
			dst = AppendTree(wire.AppendBytes(dst, key), tree[key])
		}
	}
	return dst
}

// AppendStruct appends the tree of a struct whose fields can all be stored.
func AppendStruct(dst []byte, source any) []byte {
	table, _ := Table(source)
	return AppendTree(dst, table)
}

// ReadTree reads what [AppendTree] wrote.
func ReadTree(r *wire.Reader) any { return readTree(r, 0) }

// ReadStruct reads a tree into *target, whose other fields keep their values.
func ReadStruct(r *wire.Reader, target any) {
	if tree := ReadTree(r); r.Err == nil {
		r.Fail(Assign(target, tree))
	}
}

func readTree(r *wire.Reader, depth int) any {
	if depth > MaxDepth {
		r.Fail(errTooDeep)
	}
	switch r.Byte() {
	case tagBool:
		return r.Bool()
	case tagInt:
		return r.Varint()
	case tagFloat:
		return r.Float()
	case tagText:
		return r.Text()
	case tagList:
		return wire.List(r, func() any { return readTree(r, depth+1) })
	case tagTable:
		table := map[string]any{}
		for n := r.Count(); n > 0 && r.Err == nil; n-- {
			key := r.Text()
			table[key] = readTree(r, depth+1)
		}
		return table
	}
	r.Fail(wire.ErrShort)
	return false
}

// Text returns a tree as a message shows it.
func Text(tree any) string {
	var parts []string
	switch tree := tree.(type) {
	case bool:
		return strconv.FormatBool(tree)
	case int64:
		return strconv.FormatInt(tree, 10)
	case float64:
		return Number(tree)
	case string:
		return strconv.Quote(tree)
	case []any:
		for _, item := range tree {
			parts = append(parts, Text(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for _, key := range Keys(tree) {
			parts = append(parts, key+" = "+Text(tree[key]))
		}
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
