package mirror

import (
	"cmp"

	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/level"
)

// Identity tells levels apart by the names of their surfaces too, which their hash leaves out. It is never 0.
func Identity(lvl *level.Level) uint64 {
	identity := lvl.Hash()
	for _, name := range lvl.SurfaceNames() {
		identity = wire.Hash(identity, []byte(name))
	}
	return cmp.Or(identity, 1)
}
