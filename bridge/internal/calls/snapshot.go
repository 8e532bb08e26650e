package calls

import "github.com/amble/amble"

// SnapshotNew makes an empty snapshot, for [WorldSave].
func SnapshotNew() *amble.Snapshot { return new(amble.Snapshot) }

// WorldSave copies a world, without its level, into a snapshot, whose room it reuses.
func WorldSave(world *World, target *amble.Snapshot) error {
	if world.midTick {
		return errMidTick
	}
	world.Save(target)
	return nil
}

// WorldRestore puts a world back as it was saved, from this one or another with the same level and settings.
func WorldRestore(world *OwnWorld, snapshot *amble.Snapshot) error {
	err := world.Restore(snapshot)
	world.midTick = world.midTick && err != nil
	return err
}

// WorldLoad is [WorldRestore] for a saved game or a new round: the events that follow are new, not replayed.
func WorldLoad(world *OwnWorld, snapshot *amble.Snapshot) error {
	err := world.Load(snapshot)
	world.midTick = world.midTick && err != nil
	return err
}

// SnapshotTick returns the tick at which a snapshot was saved.
func SnapshotTick(snapshot *amble.Snapshot) amble.Tick { return snapshot.Tick() }

// SnapshotEncode returns a versioned, checksummed form that Go and every later release can read.
func SnapshotEncode(snapshot *amble.Snapshot) ([]byte, error) { return snapshot.MarshalBinary() }

// SnapshotDecode reads what [SnapshotEncode], or Go's Snapshot.MarshalBinary, wrote.
func SnapshotDecode(data []byte) (*amble.Snapshot, error) {
	snapshot := new(amble.Snapshot)
	return snapshot, snapshot.UnmarshalBinary(data)
}

// SnapshotDiff names the first character and field that differ between two snapshots, or is empty.
func SnapshotDiff(snapshot, other *amble.Snapshot) string {
	if difference, differs := snapshot.Diff(other); differs {
		return difference.String()
	}
	return ""
}

// Journal is an [amble.Journal], and what was last taken from it.
type Journal struct {
	*amble.Journal
	taken []byte
}

// JournalNew starts to note everything that is done to a world, until the journal is disposed.
func JournalNew(world *OwnWorld) *Journal { return &Journal{Journal: world.NewJournal()} }

// JournalTake sets aside what has been noted since the last take, for [JournalTaken].
func JournalTake(journal *Journal) { journal.taken = journal.Take(journal.taken[:0]) }

// JournalTaken returns what the last [JournalTake] set aside, for [WorldPlay] here or World.Play in Go.
func JournalTaken(journal *Journal) []byte { return journal.taken }

// WorldPlay does what a journal, from here or from Go, says was done to another world.
func WorldPlay(world *OwnWorld, journal []byte) error { return world.Play(journal) }
