package main

import (
	"slices"

	"github.com/amble/amble/internal/format/wire"
)

// Go compiles a function to this shape, so that a goroutine can leave it and come back:
//
//	block                       ; a call that returns 1 branches here to unwind
//	  loop
//	    block block ... block
//	      local.get $pc
//	      br_table              ; to the code that follows one of the ends
//	    end ... end ... end ...
//	  end
//	  unreachable
//	end
//	i32.const 1
//
// Every jump sets $pc and goes round the loop.
const pcLocal = 0

// rewriter copies a function's instructions to out, and improves the last few after each.
type rewriter struct {
	out  []instruction
	open []int // the blocks that enclose the end of out, each named by where in the source it began

	unwind, loop int   // such names, or -1
	targets      []int // likewise, for each value of $pc

	sigpanic, nilCheckPC int64
}

func rewriteFunction(code []instruction, sigpanic int64) []instruction {
	w := rewriter{unwind: -1, loop: -1, sigpanic: sigpanic}
	for i, in := range code {
		w.out = append(w.out, in)
		switch in.op {
		case opNop:
			w.replace(1)
		case opBlock, opLoop, opIf:
			w.open = append(w.open, i)
		case opEnd:
			w.open = w.open[:max(0, len(w.open)-1)]
			w.shortenBranch()
		case opBrTable:
			w.findDispatch(code, i)
		case opBr:
			w.jumpDirectly()
		case opBrIf:
			w.unwindInPlace()
		case opCall:
			w.shareNilCheck()
		case opWrap:
			w.narrowAddress()
		}
		if in.op >= opFirstLoad && in.op <= opLastStore {
			w.foldOffset()
		}
	}
	return w.out
}

// endsWith returns the last instructions of code if they have some opcodes, and otherwise nil.
func endsWith(code []instruction, ops ...byte) []instruction {
	tail := code[max(0, len(code)-len(ops)):]
	if !slices.EqualFunc(tail, ops, func(in instruction, op byte) bool { return in.op == op }) {
		return nil
	}
	return tail
}

func (w *rewriter) replace(n int, with ...instruction) { w.out = append(w.out[:len(w.out)-n], with...) }

// enclosing returns the name of the block that a branch of some depth goes to.
func (w *rewriter) enclosing(depth int64) int {
	const functionBody = -2
	if depth >= int64(len(w.open)) {
		return functionBody
	}
	return w.open[len(w.open)-1-int(depth)]
}

// findDispatch takes note of the table at an index, if the function has the shape above.
func (w *rewriter) findDispatch(code []instruction, table int) {
	if table != dispatchTable(code) {
		return
	}
	start := table - 2
	for start >= 0 && code[start].op == opBlock {
		start--
	}
	if start >= 0 && code[start].op == opLoop {
		w.loop = start
	}
	for r := (wire.Reader{Data: code[table].rest}); len(r.Data) > 0; {
		w.targets = append(w.targets, w.enclosing(int64(r.Uvarint())))
	}
	if tail := endsWith(code, opUnreachable, opEnd, opI32Const, opEnd); tail != nil && tail[2].value == 1 && len(w.open) > 0 {
		w.unwind = w.open[0]
	}
}

// jumpDirectly branches straight to code that is still ahead. A jump back needs the loop.
func (w *rewriter) jumpDirectly() {
	jump := endsWith(w.out, opI32Const, opLocalSet, opBr)
	if jump == nil || jump[1].value != pcLocal || w.enclosing(jump[2].value) != w.loop || uint64(jump[0].value) >= uint64(len(w.targets)) {
		return
	}
	if i := slices.Index(w.open, w.targets[jump[0].value]); i >= 0 {
		w.replace(len(jump), instruction{op: opBr, value: int64(len(w.open) - 1 - i)})
	}
}

// shortenBranch makes one instruction of an if that holds only a branch.
func (w *rewriter) shortenBranch() {
	if branch := endsWith(w.out, opIf, opBr, opEnd); branch != nil && branch[0].value == noResult && branch[1].value > 0 {
		w.replace(len(branch), instruction{op: opBrIf, value: branch[1].value - 1})
	}
}

// unwindInPlace is longer than the branch, but the same after every call, so it compresses to nothing.
func (w *rewriter) unwindInPlace() {
	if call := endsWith(w.out, opCall, opGlobalGet, opLocalSet, opBrIf); call != nil && call[0].value == w.sigpanic {
		// It only ever unwinds. An engine that thinks it may come back saves every register before each nil check.
		w.replace(len(call)-1, instruction{op: opReturn})
	} else if w.enclosing(w.out[len(w.out)-1].value) == w.unwind {
		w.replace(1, instruction{op: opIf, value: noResult}, instruction{op: opI32Const, value: 1}, instruction{op: opReturn}, instruction{op: opEnd})
	}
}

// shareNilCheck gives all of a function's nil checks one return address. The runtime
// never returns there, and takes nothing from it but a line and the size of the frame.
func (w *rewriter) shareNilCheck() {
	if call := endsWith(w.out, opI64Const, opI64Store, opI32Const, opCall); call != nil && call[3].value == w.sigpanic {
		if w.nilCheckPC == 0 {
			w.nilCheckPC = call[0].value
		}
		call[0].value = w.nilCheckPC
	}
}
