package amble

import (
	"errors"
	"strconv"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
)

var errEmptySnapshot = errors.New("the snapshot is empty")

func noSuch(what string, id ID) error {
	return errors.New("there is no " + what + " with ID " + strconv.FormatUint(uint64(id), 10))
}

// errImpossible stands for any error of a command within a step, where nobody reads it and making one would allocate.
var errImpossible = errors.New("the command has become impossible")

func (w *World) noSuch(what string, id ID) error {
	if w.scenery.ticking {
		return errImpossible
	}
	return noSuch(what, id)
}

func notFinite(key string) error { return fields.Fault(key, "is not finite") }

func checkVec(key string, v geom.Vec3, limit float64) error {
	if length := v.Len(); !(length <= limit) {
		return fields.Fault(key, "has length "+fields.Number(length)+"; want at most "+fields.Number(limit))
	}
	return nil
}
