package locomotion

// Actions broadcasts commands such as a jump. The zero value is ready to use.
type Actions struct{ pending []Event }

// Send queues an action for the next tick. It fails for an unknown action, and
// with [ErrFull] when [MaxQueued] are waiting.
func (a *Actions) Send(action Action) error { return enqueue(&a.pending, Act(action)) }

// Broadcast implements [Broadcaster].
func (a *Actions) Broadcast(events []Event, _ Player) []Event { return drain(events, &a.pending) }
