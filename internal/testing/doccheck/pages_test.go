package doccheck

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
)

const root = "../../.."

// readAll returns the text of each file in the repository that has an ending, by path.
func readAll(t *testing.T, ending string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && slices.Contains([]string{".git", "node_modules", "dist", "bin"}, entry.Name()):
			return fs.SkipDir
		case filepath.Ext(path) == ending:
			var text []byte
			text, err = os.ReadFile(path)
			files[path] = strings.ReplaceAll(string(text), "\r\n", "\n")
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d %s files, with error %v", len(files), ending, err)
	}
	return files
}

// piece is a fenced block, or with no language, a line of prose.
type piece struct{ place, language, text string }

func split(path, page string) (pieces []piece) {
	var open *piece
	for i, line := range strings.Split(page, "\n") {
		place := fmt.Sprintf("%s:%d", strings.TrimPrefix(filepath.ToSlash(path), root+"/"), i+1)
		info, isFence := strings.CutPrefix(strings.TrimSpace(line), "```")
		switch {
		case isFence && open == nil:
			open = &piece{place: place, language: append(strings.Fields(info), "text")[0]}
		case isFence:
			pieces, open = append(pieces, *open), nil
		case open != nil:
			open.text += line + "\n"
		default:
			pieces = append(pieces, piece{place: place, text: line})
		}
	}
	return pieces
}

func blocks(t *testing.T, language string) (found []piece) {
	for path, page := range readAll(t, ".md") {
		for _, p := range split(path, page) {
			if p.language == language {
				found = append(found, p)
			}
		}
	}
	return found
}

var (
	codeSpan = regexp.MustCompile("`[^`]*`")
	link     = regexp.MustCompile(`\]\(([^)\s]+)[^)]*\)|(?:src|href)="([^"]+)"`)
	heading  = regexp.MustCompile(`^#+ (.*)`)
)

// anchor returns the fragment that GitHub gives a heading.
func anchor(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, strings.TrimSpace(title))
}

func hasAnchor(page, fragment string) bool {
	return slices.ContainsFunc(split("", page), func(p piece) bool {
		title := heading.FindStringSubmatch(p.text)
		return p.language == "" && title != nil && anchor(title[1]) == fragment
	})
}

func brokenLinks(path string, pages map[string]string) (broken []string) {
	for _, p := range split(path, pages[path]) {
		for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(p.text, ""), -1) {
			target := match[1] + match[2]
			if p.language != "" || strings.Contains(target, ":") {
				continue
			}
			file, fragment, _ := strings.Cut(target, "#")
			to := path
			if file != "" {
				to = filepath.Join(filepath.Dir(path), file)
			}
			page, isPage := pages[to]
			if _, err := os.Stat(to); !isPage && err != nil || isPage && fragment != "" && !hasAnchor(page, fragment) {
				broken = append(broken, p.place+": "+target)
			}
		}
	}
	return broken
}

func TestRelativeLinksResolve(t *testing.T) {
	pages := readAll(t, ".md")
	for path := range pages {
		for _, broken := range brokenLinks(path, pages) {
			t.Errorf("%s leads nowhere", broken)
		}
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	pages := map[string]string{"a.md": "## Go, `on`\n[1](#go-on) [2](#off) [3](doc.go) [4](gone.md) `[5](code)` [6](https://example.com)"}
	if got, want := brokenLinks("a.md", pages), []string{"a.md:2: #off", "a.md:2: gone.md"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
