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

func notFinite(key string) error { return fields.Fault(key, "is not finite") }

func checkVec(key string, v geom.Vec3, limit float64) error {
	if length := v.Len(); !(length <= limit) {
		return fields.Fault(key, "has length "+fields.Number(length)+"; want at most "+fields.Number(limit))
	}
	return nil
}
