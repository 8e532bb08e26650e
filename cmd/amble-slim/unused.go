package main

import (
	"slices"
	"strings"
)

// unusedParts are parts of Go's runtime that the linker keeps, though a page never runs them. Each is the starts of
// its functions' names, and a function whose presence says that this module may run them after all.
var unusedParts = []struct{ unless, starts string }{
	// The execution tracer.
	{"StartTrace", `traceLocker.G traceLocker.H traceLocker.P traceLocker.S traceLocker.e traceLocker.start traceWriter.
		traceEventWriter. (*traceMap) (*traceStackTable) (*traceStringTable) (*traceTypeTable) (*traceRegionAlloc)
		(*traceBuf) (*traceAdvancerState) (*profBuf) traceAdvance traceAcquireEnabled traceReadCPU traceStopReadCPU
		traceStack traceSyncBatch traceRegisterLabels traceBufFlush traceCPUFlush dumpStacksRec dumpTypesRec
		makeTraceFrame startPCForTrace`},
	// What a fatal error prints after its message, which without names and lines would say nothing.
	{"Stack", `traceback1 traceback2 tracebacksomeothers tracebackHexdump goroutineheader printArgs printAncestorTraceback
		printCgoTraceback printOneCgoTraceback printcreatedby showfuncinfo hexdumpWords (*hexdumper) gcDumpObject
		(*mspan).reportZombies`},
	// What GODEBUG switches on. A page has no environment.
	{"", `schedtrace checkFinalizersAndCleanups dumpScanStats printScavTrace startCheckmarks setCheckmark endCheckmarks
		runCheckmark`},
}

// dropUnused makes a trap of each such function.
func dropUnused(functions []function) {
	for _, part := range unusedParts {
		if slices.ContainsFunc(functions, func(f function) bool { return f.name == "runtime."+part.unless }) {
			continue
		}
		for start := range strings.FieldsSeq(part.starts) {
			for i := range functions {
				if f := &functions[i]; strings.HasPrefix(f.name, "runtime."+start) {
					f.locals, f.code = []byte{0}, []instruction{{op: opUnreachable}, {op: opEnd}}
				}
			}
		}
	}
}
