package engine

// Status says how a call ended. The numbers are those of amble_status in C.
type Status uint8

// The ways for a call to end.
const (
	OK Status = iota
	Refused
	BadHandle
	ShortBuffer
	Panicked
)

// failure is on its way, as a panic, from generated code to the border.
type failure struct {
	status Status
	reason string
}

// Fail ends the call.
func Fail(status Status, reason string) { panic(failure{status, reason}) }

// Check ends the call if err is not nil.
func Check(err error) {
	if err != nil {
		Fail(Refused, err.Error())
	}
}

// Must is [Check] for an error that comes with a value.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Explain takes what was recovered at the border. A panic, even from a game's own ability, must stop there:
// past an export it would end the program.
func Explain(recovered any) (Status, string) {
	switch cause := recovered.(type) {
	case failure:
		return cause.status, cause.reason
	case error:
		return Panicked, "panic in Go: " + cause.Error()
	case string:
		return Panicked, "panic in Go: " + cause
	}
	return Panicked, "panic in Go"
}
