package main

import (
	"encoding/binary"
	"fmt"

	"github.com/amble/amble/internal/format/wire"
)

// Opcodes, from the WebAssembly specification.
const (
	opUnreachable   = 0x00
	opNop           = 0x01
	opBlock         = 0x02
	opLoop          = 0x03
	opIf            = 0x04
	opElse          = 0x05
	opEnd           = 0x0b
	opBr            = 0x0c
	opBrIf          = 0x0d
	opBrTable       = 0x0e
	opReturn        = 0x0f
	opCall          = 0x10
	opCallIndirect  = 0x11
	opDrop          = 0x1a
	opSelect        = 0x1b
	opLocalGet      = 0x20
	opLocalSet      = 0x21
	opLocalTee      = 0x22
	opGlobalGet     = 0x23
	opGlobalSet     = 0x24
	opFirstLoad     = 0x28
	opI32Load       = 0x28
	opI64Load       = 0x29
	opLastLoad      = 0x35
	opI32Store      = 0x36
	opI64Store      = 0x37
	opLastStore     = 0x3e
	opMemorySize    = 0x3f
	opMemoryGrow    = 0x40
	opI32Const      = 0x41
	opI64Const      = 0x42
	opF32Const      = 0x43
	opF64Const      = 0x44
	opI32LessThan   = 0x49 // unsigned
	opI32Add        = 0x6a
	opI64Add        = 0x7c
	opLastI64Binary = 0x8a
	opF64Add        = 0xa0
	opLastF64Binary = 0xa6
	opWrap          = 0xa7
	opExtend        = 0xad
	opLastNumeric   = 0xc4
	opPrefix        = 0xfc

	// After opPrefix.
	opLastTruncation = 7
	opMemoryCopy     = 10
	opMemoryFill     = 11

	noResult = 0x40 // the type of a block
	typeI32  = 0x7f
	typeI64  = 0x7e
)

// instruction is an opcode and its immediates: the first as a number, and any others as they were.
type instruction struct {
	op    byte
	value int64
	rest  []byte
}

func hasUnsigned(op byte) bool {
	return op >= opBlock && op <= opIf || op >= opBr && op <= opBrTable || op == opCall || op == opCallIndirect ||
		op >= opLocalGet && op <= opGlobalSet || op >= opFirstLoad && op <= opMemoryGrow || op == opPrefix
}

func readInstruction(r *wire.Reader) instruction {
	in := instruction{op: r.Byte()}
	if hasUnsigned(in.op) {
		in.value = int64(r.Uvarint())
	}
	start := r.Data
	switch op := in.op; {
	case op == opI32Const || op == opI64Const:
		in.value = readSigned(r)
		return in
	case op == opBrTable:
		for i := int64(0); i <= in.value && r.Err == nil; i++ {
			r.Uvarint()
		}
	case op == opCallIndirect, op >= opFirstLoad && op <= opLastStore, op == opPrefix && in.value == opMemoryFill:
		r.Uvarint()
	case op == opPrefix && in.value == opMemoryCopy:
		r.Take(2)
	case op == opF32Const:
		r.Take(4)
	case op == opF64Const:
		r.Take(8)
	case op == opPrefix && in.value <= opLastTruncation, hasUnsigned(op) && op != opPrefix:
	case op <= opNop, op == opElse, op == opEnd, op == opReturn, op == opDrop, op == opSelect, op > opF64Const && op <= opLastNumeric:
	default:
		r.Fail(fmt.Errorf("has the unknown opcode %#x", op))
	}
	in.rest = start[:len(start)-len(r.Data)]
	return in
}

func (in instruction) append(dst []byte) []byte {
	dst = append(dst, in.op)
	if in.op == opI32Const || in.op == opI64Const {
		dst = appendSigned(dst, in.value)
	} else if hasUnsigned(in.op) {
		dst = binary.AppendUvarint(dst, uint64(in.value))
	}
	return append(dst, in.rest...)
}

// The bits of each byte of a signed LEB128.
const (
	lebMore = 0x80
	lebSign = 0x40
	lebBits = 0x7f
)

func readSigned(r *wire.Reader) (x int64) {
	for shift := 0; ; shift += 7 {
		b := r.Byte()
		x |= int64(b&lebBits) << shift
		if b&lebMore == 0 {
			return x | -int64(b&lebSign)<<shift
		}
	}
}

func appendSigned(dst []byte, x int64) []byte {
	for x < -lebSign || x >= lebSign {
		dst, x = append(dst, byte(x)|lebMore), x>>7
	}
	return append(dst, byte(x)&lebBits)
}
