package host_test

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/amble/amble/host"
	"github.com/amble/amble/internal/testing/expect"
)

func withOrigin(pattern string) (*host.Host, error) {
	config := host.DefaultConfig()
	config.Open, config.Logger, config.Origins = plainRoom, nil, []string{pattern}
	return host.New(config)
}

func TestOriginsMatchAsBrowsersNameThem(t *testing.T) {
	for _, c := range []struct{ pattern, allowed, refused string }{
		{"http://localhost:5173/", "http://localhost:5173", "https://localhost:5173 http://localhost:51730 http://localhost"},
		{"Game.Example.com/", "https://game.example.com http://game.example.com", "https://game.example.com:8443 https://game.example.com.evil.test null"},
		{"https://game.example.com:443", "https://game.example.com", "http://game.example.com"},
		{"https://*.example.com", "https://a.example.com https://a.b.example.com", "https://example.com https://aexample.com"},
		{"localhost:*", "http://localhost:1 http://localhost", "http://localhost.evil.test:1"},
		{"[::1]:5173", "http://[::1]:5173", "http://1:5173 http://[::2]:5173"},
		{"http://[0:0::1]:*/", "http://[::1]:8080", "http://127.0.0.1:8080"},
		{"capacitor://localhost", "capacitor://localhost https://own.test:7777", "http://localhost https://own.test"},
		{"*", "https://any.test:1 null", ""},
	} {
		h := expect.Must(withOrigin(c.pattern))
		for page := range strings.FieldsSeq(c.allowed + " " + c.refused) {
			request, answer := httptest.NewRequest(http.MethodGet, "http://own.test:7777/rooms/one", nil), httptest.NewRecorder()
			request.Header = http.Header{"Origin": {page}, "Upgrade": {"websocket"}}
			h.ServeHTTP(answer, request)
			if refused := answer.Code == http.StatusForbidden; refused == strings.Contains(c.allowed+" ", page+" ") {
				t.Errorf("with %s, a page at %s got %d", c.pattern, page, answer.Code)
			}
		}
	}
}

func TestAnOriginThatCouldNeverMatchIsRefusedAtTheStart(t *testing.T) {
	for _, pattern := range []string{"", "[a", "::1", "[1::2::3]", "example.com/game", "example.com:", "a.com, b.com", "bücher.example", "wss://example.com", "null"} {
		if _, err := withOrigin(pattern); err == nil || !strings.Contains(err.Error(), strconv.Quote(pattern)) {
			t.Errorf("%q: got %v", pattern, err)
		}
	}
}
