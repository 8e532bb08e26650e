package fields

import (
	"encoding/binary"
	"errors"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/amble/amble/internal/format/wire"
)

// Layout lists every number in a struct of state, exported or not. Its methods
// take the address of such a struct and never see the padding between fields.
type Layout []Field

// Field is one number in a [Layout].
type Field struct {
	Name   string // such as "position.x"
	class  class
	size   uint8
	offset int32 // or dropped
}

// dropped is the offset of a stored field that the struct no longer has.
const dropped = -1

type class byte

const (
	classBool class = iota
	classUint
	classInt
	classFloat
)

// LayoutOf returns the layout of a type, or names a field that state cannot have.
func LayoutOf(t reflect.Type) (Layout, error) {
	l, err := Layout{}.add("", t, 0)
	named := make(map[string]bool, len(l))
	for _, f := range l {
		if named[f.Name] {
			return nil, errors.New("two state fields would be stored as " + strconv.Quote(f.Name) + "; give one a key tag")
		}
		named[f.Name] = !strings.Contains("."+f.Name, "._") // Go allows many that are blank
	}
	return l, err
}

func stateKey(f reflect.StructField) string {
	if key := f.Tag.Get("key"); key != "" && key != "-" { // no state is left out
		return key
	}
	return snakeCase(f.Name)
}

func (l Layout) add(name string, t reflect.Type, offset uintptr) (_ Layout, err error) {
	leaf := Field{Name: name, size: uint8(t.Size()), offset: int32(offset)}
	switch t.Kind() {
	case reflect.Bool:
		leaf.class = classBool
	case reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		leaf.class = classUint
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		leaf.class = classInt
	case reflect.Float32, reflect.Float64:
		leaf.class = classFloat
	case reflect.Array:
		for i := 0; i < t.Len() && err == nil; i++ {
			l, err = l.add(Index(name, i), t.Elem(), offset+uintptr(i)*t.Elem().Size())
		}
		return l, err
	case reflect.Struct:
		if name != "" {
			name += "."
		}
		for i := 0; i < t.NumField() && err == nil; i++ {
			f := t.Field(i)
			l, err = l.add(name+stateKey(f), f.Type, offset+f.Offset)
		}
		return l, err
	default:
		return nil, errors.New("state field " + strconv.Quote(name) + " is of kind " + t.Kind().String() +
			"; state holds only bool, sized numbers such as int32 and float64, and arrays and structs of those")
	}
	return append(l, leaf), nil
}

func (f *Field) load(base unsafe.Pointer) uint64 {
	p := unsafe.Add(base, f.offset)
	switch f.size {
	case 8:
		return *(*uint64)(p)
	case 4:
		return uint64(*(*uint32)(p))
	case 2:
		return uint64(*(*uint16)(p))
	}
	return uint64(*(*uint8)(p))
}

func (f *Field) store(base unsafe.Pointer, bits uint64) {
	p := unsafe.Add(base, f.offset)
	switch f.size {
	case 8:
		*(*uint64)(p) = bits
	case 4:
		*(*uint32)(p) = uint32(bits)
	case 2:
		*(*uint16)(p) = uint16(bits)
	default:
		*(*uint8)(p) = uint8(bits)
	}
}

func (f *Field) float(bits uint64) float64 {
	if f.size == 4 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// Format returns the field's value as text that reads back exactly.
func (f *Field) Format(base unsafe.Pointer) string {
	bits := f.load(base)
	switch f.class {
	case classBool:
		return strconv.FormatBool(bits != 0)
	case classInt:
		unused := 64 - 8*f.size
		return strconv.FormatInt(int64(bits)<<unused>>unused, 10)
	case classFloat:
		return Number(f.float(bits))
	}
	return strconv.FormatUint(bits, 10)
}

// Append appends the fields in order, little-endian.
func (l Layout) Append(dst []byte, base unsafe.Pointer) []byte {
	for i := range l {
		f := &l[i]
		dst = binary.LittleEndian.AppendUint64(dst, f.load(base))[:len(dst)+int(f.size)]
	}
	return dst
}

// Read reads what [Layout.Append] wrote.
func (l Layout) Read(r *wire.Reader, base unsafe.Pointer) {
	for i := range l {
		f := &l[i]
		bits := r.Fixed(int(f.size))
		if f.class == classBool && bits > 1 {
			r.Fail(Fault(f.Name, "is neither true nor false"))
		} else if f.offset != dropped {
			f.store(base, bits)
		}
	}
}

// CheckFloats names the first float that is NaN or larger than limit.
func (l Layout) CheckFloats(base unsafe.Pointer, limit float64) error {
	for i := range l {
		if f := &l[i]; f.class == classFloat && !(math.Abs(f.float(f.load(base))) <= limit) {
			return Fault(f.Name, "is "+f.Format(base))
		}
	}
	return nil
}

// Diff returns the first field whose bits differ between two structs, or nil.
func (l Layout) Diff(a, b unsafe.Pointer) *Field {
	for i := range l {
		if f := &l[i]; f.load(a) != f.load(b) {
			return f
		}
	}
	return nil
}

// AppendNames appends the names and types of the fields, for [Layout.ReadNames].
func (l Layout) AppendNames(dst []byte) []byte {
	dst = wire.AppendCount(dst, len(l))
	for _, f := range l {
		dst = append(wire.AppendBytes(dst, f.Name), byte(f.class), f.size)
	}
	return dst
}

// ReadNames returns a layout that reads data, stored by an earlier version of the
// struct, into today's. A stored field that is gone is an error, unless a change covers it.
func (l Layout) ReadNames(r *wire.Reader, changes []Change) Layout {
	return wire.List(r, func() Field {
		stored := Field{Name: r.Text(), class: class(r.Byte()), size: r.Byte(), offset: dropped}
		if stored.size < 1 || stored.size > 8 {
			r.Fail(wire.ErrShort)
			return Field{offset: dropped}
		}
		i := l.index(stored.Name)
		if i < 0 || !l[i].isLike(stored) {
			name, kept := currentName(stored.Name, changes)
			if i = l.index(name); !kept {
				return stored
			}
		}
		switch {
		case i < 0:
			r.Fail(Fault(stored.Name, `was stored and is gone; declare it with a renamed:"old=new" or dropped:"old" tag`))
		case !l[i].isLike(stored):
			r.Fail(Fault(stored.Name, "was stored with another type"))
		default:
			stored.offset = l[i].offset
		}
		return stored
	})
}

func (l Layout) index(name string) int {
	return slices.IndexFunc(l, func(f Field) bool { return f.Name == name })
}

func (f *Field) isLike(other Field) bool { return f.class == other.class && f.size == other.size }
