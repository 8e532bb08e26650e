package bridge

import (
	"runtime"
	"unsafe"

	"github.com/amble/amble/bridge/internal/stream"
)

// addresses tells the host where the streams are. Any export may move them.
var addresses struct {
	digest              uint32
	numbers, numberRoom uint32
	data, dataRoom      uint32
	results, output     uint32
}

var shared stream.Stream

func address[T any](s []T) uint32 { return uint32(uintptr(unsafe.Pointer(unsafe.SliceData(s)))) }

func publish() {
	a, s := &addresses, &shared
	a.numbers, a.numberRoom = address(s.Numbers), uint32(len(s.Numbers))
	a.data, a.dataRoom = address(s.Data), uint32(len(s.Data))
	a.results, a.output = address(s.Results), address(s.Output)
}

//go:wasmexport amble_addresses
func exportAddresses() uint32 {
	addresses.digest = stream.Digest
	exportReserve(0, 0)
	return uint32(uintptr(unsafe.Pointer(&addresses)))
}

//go:wasmexport amble_reserve
func exportReserve(numbers, bytes uint32) bool {
	ok := shared.Reserve(int(numbers), int(bytes))
	publish()
	return ok
}

//go:wasmexport amble_call
func exportCall(index, dataBytes uint32) bool {
	ok := shared.Run(int(index), int(dataBytes))
	publish()
	if calls++; calls%callsPerYield == 0 {
		runtime.Gosched()
	}
	return ok
}

// With one thread, the collector works only when a call allocates or yields. A game that does neither
// would leave a collection unfinished for good, and pay its write barrier on every pointer stored.
const callsPerYield = 64

var calls uint32
