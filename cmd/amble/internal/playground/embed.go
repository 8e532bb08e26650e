//go:build playground

package playground

import (
	"embed"
	"io/fs"
)

// `make play` builds web/playground into this folder.
//
//go:embed dist
var built embed.FS

// Page returns the files of the page.
func Page() (fs.FS, error) { return fs.Sub(built, "dist") }
