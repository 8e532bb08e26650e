package host_test

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/amble/amble/host"
	"github.com/amble/amble/internal/testing/expect"
)

func TestMetricsKeepTheirNamesOnAListenerOfTheirOwn(t *testing.T) {
	t.Parallel()
	s := start(t, func(*host.Config) {})
	if status, _ := s.get("/metrics"); status != http.StatusNotFound {
		t.Errorf("the players' port answers /metrics with %d", status)
	}
	health := expect.Must(http.Head("http://" + s.address + "/healthz"))
	response := expect.Must(http.Get("http://127.0.0.1:" + health.Header.Get("Metrics-Port") + "/metrics"))
	defer response.Body.Close() //nolint:errcheck // it has been read
	page := string(expect.Must(io.ReadAll(response.Body)))

	for kind, names := range map[string]string{
		"gauge":     "amble_rooms amble_players amble_connections go_goroutines",
		"histogram": "amble_tick_seconds",
		"counter": `amble_tick_work_seconds_total amble_sent_bytes_total amble_received_bytes_total amble_corrections_total
			amble_connections_ended_total amble_refusals_total amble_room_panics_total amble_recording_failures_total`,
	} {
		for name := range strings.FieldsSeq(names) {
			if !strings.Contains(page, "# TYPE "+name+" "+kind+"\n") {
				t.Errorf("there is no %s named %s", kind, name)
			}
		}
	}
	for series, want := range map[string]string{
		`amble_tick_seconds_bucket\{le`:       "0.0005 0.001 0.0015 0.002 0.003 0.004 0.006 0.00833 0.012 0.01666 0.025 0.03333 0.05 0.1 0.25 1 +Inf",
		`amble_connections_ended_total\{kind`: "closed lost mismatch protocol refused slow",
	} {
		var labels []string
		for _, match := range regexp.MustCompile(series+`="(.*)"`).FindAllStringSubmatch(page, -1) {
			labels = append(labels, match[1])
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%s: got %s; want %s", series, got, want)
		}
	}
}
