package wire

import (
	"errors"
	"strconv"
)

// AppendSection appends a body under a tag that says what it is.
func AppendSection(dst []byte, tag string, body []byte) []byte {
	return AppendBytes(AppendBytes(dst, tag), body)
}

// Sections reads the rest of the data as sections. It gives each body to read, which must
// use it up, or report that it does not know the tag. To skip one would lose what it holds.
func (r *Reader) Sections(read func(tag string, body *Reader) (known bool)) {
	for len(r.Data) > 0 {
		tag, body := r.Text(), Reader{Data: r.Bytes(), Version: r.Version}
		if r.Err != nil {
			return
		}
		if !read(tag, &body) {
			const longestShown = 40
			r.Fail(errors.New("the section " + strconv.Quote(tag[:min(len(tag), longestShown)]) + " is unknown; a later amble may have written it"))
		}
		r.Fail(body.Finish())
	}
}
