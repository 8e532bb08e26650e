package host

import (
	"cmp"
	"fmt"
	"net/netip"
	"path"
	"regexp"
	"slices"
	"strings"
)

// origin is a site as a browser names it, or a pattern for some.
type origin struct{ scheme, host, port string }

var (
	originSyntax = regexp.MustCompile(`^(?:([a-z0-9+.*-]+)://)?([a-z0-9_.*-]+|\[[0-9a-f:.]+\])(?::([1-9*][0-9*]{0,4}))?/?$`)
	usualPorts   = map[string]string{"http": "80", "https": "443"}
)

func parseOrigin(text string) (o origin, ok bool) {
	parts := originSyntax.FindStringSubmatch(strings.ToLower(text))
	if parts == nil {
		return o, false
	}
	o = origin{parts[1], parts[2], parts[3]}
	if strings.HasPrefix(o.host, "[") {
		address, err := netip.ParseAddr(strings.Trim(o.host, "[]"))
		o.host = address.String() // in its one spelling
		return o, err == nil
	}
	return o, true
}

func parseOrigins(texts []string) (patterns []origin, _ error) {
	for _, text := range texts {
		pattern, ok := parseOrigin(text)
		if !ok || pattern.scheme == "ws" || pattern.scheme == "wss" || text == "null" {
			return nil, fmt.Errorf("origin %q: want a page's site without a path, in ASCII, such as game.example.com, https://*.example.com or [::1]:5173", text)
		}
		patterns = append(patterns, pattern)
	}
	return patterns, nil
}

// allows reports whether a page may connect. A client that is no browser names none.
func allows(patterns []origin, header, ownHost string) bool {
	if header == "" || slices.Contains(patterns, origin{host: "*"}) {
		return true
	}
	page, ok := parseOrigin(header)
	own, _ := parseOrigin(ownHost)
	return ok && (own.matches(page) || slices.ContainsFunc(patterns, func(pattern origin) bool { return pattern.matches(page) }))
}

func (pattern origin) matches(page origin) bool {
	usual := usualPorts[page.scheme]
	anyPort := pattern.port == "" && strings.HasSuffix(pattern.host, "*")
	return like(cmp.Or(pattern.scheme, "*"), page.scheme) && like(pattern.host, page.host) &&
		(anyPort || like(cmp.Or(pattern.port, usual), cmp.Or(page.port, usual)))
}

func like(pattern, text string) bool {
	matched, _ := path.Match(pattern, text) // The syntax leaves * as the only sign with a meaning.
	return matched
}
