package amble

import (
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
)

// Version 1 was the tree of settings alone, in no section.
var definitionFormat = wire.Format{Name: "character definition", Magic: "AMBD", Version: 2}

const settingsSection = "settings"

// MarshalBinary returns the definition with its keys, so that later versions can read it.
func (d CharacterDef) MarshalBinary() ([]byte, error) {
	table, err := d.Values()
	if err != nil {
		return nil, err
	}
	return definitionFormat.Seal(nil, func(dst []byte) []byte {
		return wire.AppendSection(dst, settingsSection, fields.AppendTree(nil, table))
	}), nil
}

// UnmarshalBinary replaces d. A key that the data lacks takes its default.
func (d *CharacterDef) UnmarshalBinary(data []byte) error {
	var tree any
	r := definitionFormat.Open(data)
	if r.Version == 1 {
		tree = fields.ReadTree(r)
	} else {
		r.Sections(func(tag string, body *wire.Reader) bool {
			if tag == settingsSection {
				tree = fields.ReadTree(body)
			}
			return tag == settingsSection
		})
	}
	table, err := fields.AsTable(tree)
	if r.Fail(fields.Under(settingsSection, err)); r.Finish() != nil {
		return r.Err
	}
	read := DefaultCharacter()
	if err := read.Set(table); err != nil {
		return err
	}
	*d = read
	return nil
}
