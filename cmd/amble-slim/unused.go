package main

import (
	"slices"
	"strings"
)

// unusedParts are parts of Go's library that the linker keeps, though a page never runs them. Each is the starts of its
// functions' names, and the functions whose presence says that this module may run them after all.
var unusedParts = []struct{ pkg, unless, starts string }{
	// The execution tracer.
	{"runtime.", "StartTrace", `traceLocker.G traceLocker.H traceLocker.P traceLocker.S traceLocker.e traceLocker.start traceWriter.
		traceEventWriter. (*traceMap) (*traceStackTable) (*traceStringTable) (*traceTypeTable) (*traceRegionAlloc)
		(*traceBuf) (*traceAdvancerState) (*profBuf) traceAdvance traceAcquireEnabled traceReadCPU traceStopReadCPU
		traceStack traceSyncBatch traceRegisterLabels traceBufFlush traceCPUFlush dumpStacksRec dumpTypesRec
		makeTraceFrame startPCForTrace`},
	// What a fatal error prints after its message, which without names and lines would say nothing.
	{"runtime.", "Stack", `traceback1 traceback2 tracebacksomeothers tracebackHexdump goroutineheader printArgs printAncestorTraceback
		printCgoTraceback printOneCgoTraceback printcreatedby showfuncinfo hexdumpWords (*hexdumper) gcDumpObject
		(*mspan).reportZombies`},
	// What GODEBUG switches on. A page has no environment.
	{"runtime.", "", `schedtrace checkFinalizersAndCleanups dumpScanStats printScavTrace startCheckmarks setCheckmark endCheckmarks
		runCheckmark`},
	// What only a plugin needs.
	{"runtime.", "", "typesEqual"},
	// Calls through reflection.
	{"reflect.", "Value.Method Value.call MakeFunc (*rtype).Method", `callMethod methodReceiver makeMethodValue funcLayout
		newAbiDesc (*abiSeq) addTypeBits intFromReg intToReg`},
}

// dropUnused makes a trap of each such function.
func dropUnused(functions []function) {
	for _, part := range unusedParts {
		isLinked := func(name string) bool {
			return slices.ContainsFunc(functions, func(f function) bool { return f.name == part.pkg+name })
		}
		if slices.ContainsFunc(strings.Fields(part.unless), isLinked) {
			continue
		}
		for start := range strings.FieldsSeq(part.starts) {
			for i := range functions {
				if f := &functions[i]; strings.HasPrefix(f.name, part.pkg+start) {
					f.locals, f.code = []byte{0}, []instruction{{op: opUnreachable}, {op: opEnd}}
				}
			}
		}
	}
}
