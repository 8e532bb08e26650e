package bridge

import "unsafe"

// A host writes a call's arguments to shared memory, calls amble_call, and reads
// the results from shared memory. Both come as two streams: numbers, and data
// for text, arrays and trees of settings.

// protocol rises with any change to a call's arguments or results.
const protocol = 1

// addresses tells the host where the streams are. Any export may move them.
var addresses struct {
	protocol                uint32
	numbers, data, dataRoom uint32
	results, output         uint32
}

var shared engine

func address[T any](s []T) uint32 { return uint32(uintptr(unsafe.Pointer(unsafe.SliceData(s)))) }

func publish() {
	a, e := &addresses, &shared
	a.numbers, a.data, a.dataRoom = address(e.numbers[:]), address(e.buffer), uint32(len(e.buffer))
	a.results, a.output = address(e.results), address(e.output)
}

//go:wasmexport amble_addresses
func exportAddresses() uint32 {
	addresses.protocol = protocol
	publish()
	return uint32(uintptr(unsafe.Pointer(&addresses)))
}

//go:wasmexport amble_reserve
func exportReserve(bytes uint32) bool {
	ok := shared.reserve(int(bytes))
	publish()
	return ok
}

//go:wasmexport amble_call
func exportCall(index, dataBytes uint32) bool {
	ok := shared.run(int(index), int(dataBytes))
	publish()
	return ok
}
