package amble

// library is the definitions that a world has checked, so that equal ones are shared.
type library struct {
	byEncoding map[string]*definition
	// By fingerprint, for RestoreCharacter. When kept is full it becomes older.
	kept, older map[uint64]*definition
}

// maxRecentDefinitions bounds the memory of a game that reconfigures on every
// tick. Characters hold their own definitions, so none loses its own.
const maxRecentDefinitions = 1024

func (l *library) intern(encoded []byte) (*definition, error) {
	if d := l.byEncoding[string(encoded)]; d != nil {
		return d, nil
	}
	d, err := compile(encoded)
	if err != nil {
		return nil, err
	}
	if l.byEncoding == nil || len(l.byEncoding) >= maxRecentDefinitions {
		l.byEncoding = map[string]*definition{}
	}
	l.byEncoding[string(encoded)] = d
	return d, nil
}

func (l *library) keep(d *definition) {
	if l.kept[d.fingerprint] != nil {
		return
	}
	if l.kept == nil || len(l.kept) >= maxRecentDefinitions {
		l.kept, l.older = map[uint64]*definition{}, l.kept
	}
	l.kept[d.fingerprint] = d
}

func (l *library) find(fingerprint uint64) *definition {
	if d := l.older[fingerprint]; d != nil {
		l.keep(d)
		return d
	}
	return l.kept[fingerprint]
}

// Define checks a definition and keeps it for [World.RestoreCharacter], at least
// until 1024 others have been defined or saved since its last use. It
// returns a fingerprint of the settings and of the abilities' state types, which
// is the same in every program that would simulate the character alike.
func (w *World) Define(def CharacterDef) (fingerprint uint64, err error) {
	encoded, err := def.MarshalBinary()
	if err != nil {
		return 0, err
	}
	d, err := w.library.intern(encoded)
	if err != nil {
		return 0, err
	}
	w.library.keep(d)
	return d.fingerprint, nil
}

// Fingerprint returns that of a character's definition, as [World.Define] does, or 0 if there is no such character.
func (w *World) Fingerprint(id ID) uint64 {
	if i, ok := w.index(id); ok {
		return w.members[i].def.fingerprint
	}
	return 0
}

// CopyDef returns a copy of a character's definition, without presets applied,
// to change and pass to [World.Reconfigure].
func (w *World) CopyDef(id ID) (CharacterDef, error) {
	var def CharacterDef
	i, ok := w.index(id)
	if !ok {
		return def, noSuch("character", id)
	}
	err := def.UnmarshalBinary(w.members[i].def.encoded)
	return def, err
}
