package collide

// Sealed holds a Shape for a public type to embed. It adds no name to that type's API.
type Sealed struct{ shape Shape }

// Seal returns a shape in a form that only [ShapeOf] opens.
func Seal(shape Shape) Sealed { return Sealed{shape} }

func (s *Sealed) open() *Shape { return &s.shape }

// Holder is a type that embeds [Sealed], as level.Level does.
type Holder interface{ open() *Shape }

// ShapeOf returns the triangles of a level.
func ShapeOf(level Holder) *Shape { return level.open() }
