package mirror

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Change is a [Datum] or one of the types below. A server makes the first three, and a client the rest.
type Change interface{ isChange() }

// Serve gives a world a lineage, unless it has one: a random number other than 0, by which
// the characters of its stored snapshots are told from those of any other world's.
type Serve struct{ Lineage uint32 }

// Park turns the driven platforms that are at rest into scenery that stands still.
type Park struct{}

// ClearData takes away an owner's data of a name, if it has any.
type ClearData struct {
	Owner level.ID
	Name  string
}

// Seek goes to a tick at which game code moves these platforms and no others. Commands for earlier ticks are dropped.
type Seek struct {
	Tick   uint32
	Drives []Drive
}

// Drive is a platform that game code moves.
type Drive struct {
	ID                   level.ID
	Pose, Previous, Goal geom.Pose
}

// Put makes an ID stand for a [Prop]'s data and shape or, without data, for nothing. It reports no event.
type Put struct {
	ID    level.ID
	Data  []byte
	Shape *level.Level
}

// StandIn adds or replaces a character of a definition that the world has met, with its abilities at rest.
type StandIn[State any] struct {
	Fingerprint uint64
	State       State // an amble.State, whose package imports this one
}

func (Datum) isChange()          {}
func (ClearData) isChange()      {}
func (Serve) isChange()          {}
func (Park) isChange()           {}
func (Seek) isChange()           {}
func (Put) isChange()            {}
func (StandIn[State]) isChange() {}
