package obj

import (
	"bytes"
	"regexp"
	"strconv"

	"github.com/amble/amble/geom"
)

// A scanner splits text into lines and words without copying it.
type scanner struct {
	text []byte
	at   int
	line int
}

func endsLine(c byte) bool { return c == '\n' || c == '\r' }

// word returns the next word, or nothing at a comment or the end of the line.
// A backslash at the end of a line joins it to the next.
func (s *scanner) word() []byte {
	text := s.text
	for {
		start := s.at
		for start < len(text) && text[start] <= ' ' && !endsLine(text[start]) {
			start++
		}
		if s.at = start; start == len(text) || text[start] == '#' {
			return nil
		}
		end := start
		for end < len(text) && text[end] > ' ' && text[end] != '#' {
			end++
		}
		s.at = end
		if end == start || text[end-1] != '\\' || !s.joinNextLine() {
			return text[start:end]
		}
		if end-1 > start {
			return text[start : end-1]
		}
	}
}

// comment matches the end of a name's line from a number sign that stands alone,
// unless just a number follows. 3ds Max calls its materials "Material #25".
var comment = regexp.MustCompile(`(^|\s)#+(\s*$|\s+\d*[^\d\s].*|\s+\d+\s+\S.*)`)

// name reads the rest of a statement, since names hold spaces and number signs.
func (s *scanner) name() string {
	var name []byte
	for {
		start := s.at
		for s.at < len(s.text) && !endsLine(s.text[s.at]) {
			s.at++
		}
		line := comment.ReplaceAll(s.text[start:s.at], nil)
		line, continues := bytes.CutSuffix(bytes.TrimSpace(line), []byte(`\`))
		if name = append(name, bytes.TrimSpace(line)...); !continues {
			return string(bytes.TrimSpace(name))
		}
		name = append(name, ' ')
		s.skipLine()
	}
}

// joinNextLine moves to the next line if only blanks remain on this one.
func (s *scanner) joinNextLine() bool {
	for _, c := range s.text[s.at:] {
		if endsLine(c) {
			break
		}
		if c > ' ' {
			return false
		}
	}
	s.skipLine()
	return true
}

// nextLine moves past the rest of a statement.
func (s *scanner) nextLine() {
	for s.at < len(s.text) && !endsLine(s.text[s.at]) && len(s.word()) > 0 {
	}
	s.skipLine()
}

// skipLine moves past the next LF, CRLF or CR.
func (s *scanner) skipLine() {
	for s.at < len(s.text) && !endsLine(s.text[s.at]) {
		s.at++
	}
	if s.at+1 < len(s.text) && s.text[s.at] == '\r' && s.text[s.at+1] == '\n' {
		s.at++
	}
	s.at = min(s.at+1, len(s.text))
	s.line++
}

// exactDigits is how many decimal digits a float64 always holds exactly.
const exactDigits = 15

var powersOfTen = [exactDigits + 1]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// parseNumber reads a finite number. A short decimal is one exact integer over
// another, so that dividing them gives what strconv would, in less time.
func parseNumber(word []byte) (float64, bool) {
	sign, digits := splitSign(word)
	var mantissa int64
	count, point := 0, -1
	for i, c := range digits {
		switch {
		case c-'0' <= 9 && count < exactDigits:
			mantissa = mantissa*10 + int64(c-'0')
			count++
		case c == '.' && point < 0:
			point = i
		default:
			value, err := strconv.ParseFloat(string(word), 64)
			return value, err == nil && geom.IsFinite(value)
		}
	}
	if point < 0 {
		point = count
	}
	return float64(float64(mantissa) / powersOfTen[count-point] * float64(sign)), count > 0
}

// parseIndex reads the integer before any slash.
func parseIndex(word []byte) (int, bool) {
	const tooLarge = 100_000_000 // one more digit could overflow 32 bits
	sign, digits := splitSign(word)
	number := 0
	for i, c := range digits {
		if c == '/' {
			return sign * number, i > 0
		}
		if c-'0' > 9 || number >= tooLarge {
			return 0, false
		}
		number = number*10 + int(c-'0')
	}
	return sign * number, len(digits) > 0
}

func splitSign(word []byte) (sign int, digits []byte) {
	switch word[0] {
	case '-':
		return -1, word[1:]
	case '+':
		return 1, word[1:]
	}
	return 1, word
}
