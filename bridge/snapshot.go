package bridge

import "github.com/amble/amble"

func newSnapshot(e *engine) { e.keep(new(amble.Snapshot)) }
func save(e *engine)        { e.world().Save(object[*amble.Snapshot](e)) }
func restore(e *engine)     { check(e.ownWorld().Restore(object[*amble.Snapshot](e))) }

func snapshotTick(e *engine) { e.put(float64(object[*amble.Snapshot](e).Tick())) }

func encodeSnapshot(e *engine) {
	data, err := object[*amble.Snapshot](e).MarshalBinary()
	check(err)
	e.putBytes(data)
}

func decodeSnapshot(e *engine) {
	snapshot := new(amble.Snapshot)
	check(snapshot.UnmarshalBinary(e.bytes()))
	e.keep(snapshot)
}

func diffSnapshots(e *engine) {
	difference, differs := object[*amble.Snapshot](e).Diff(object[*amble.Snapshot](e))
	e.putFlag(differs)
	e.putText(difference.String())
}

func newJournal(e *engine)  { e.keep(e.ownWorld().NewJournal()) }
func takeJournal(e *engine) { e.putBytes(object[*amble.Journal](e).Take(nil)) }
func playJournal(e *engine) { check(e.ownWorld().Play(e.bytes())) }
