package swarm

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// Metrics are a host's at one moment, by name and labels.
type Metrics map[string]float64

var client = http.Client{Timeout: 10 * time.Second}

func get(ctx context.Context, address string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	return client.Do(request)
}

// FindMetrics returns the URL of the metrics of a host at a ws:// or wss:// URL, which tells only those on its own machine, or "".
func FindMetrics(ctx context.Context, host *url.URL) string {
	response, err := get(ctx, "http"+strings.TrimPrefix(host.JoinPath("healthz").String(), "ws"))
	if err != nil {
		return ""
	}
	defer response.Body.Close() //nolint:errcheck // only its header is wanted
	port, err := strconv.ParseUint(response.Header.Get("Metrics-Port"), 10, 16)
	if err != nil {
		return ""
	}
	return "http://" + net.JoinHostPort(host.Hostname(), strconv.Itoa(int(port))) + "/metrics"
}

// Scrape reads the metrics at a URL.
func Scrape(ctx context.Context, address string) (Metrics, error) {
	const maxSize = 4 << 20
	response, err := get(ctx, address)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close() //nolint:errcheck // it has been read
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", address, response.Status)
	}
	metrics, lines := Metrics{}, bufio.NewScanner(io.LimitReader(response.Body, maxSize))
	for lines.Scan() {
		name, text, _ := strings.Cut(lines.Text(), " ")
		if value, err := strconv.ParseFloat(text, 64); err == nil {
			metrics[name] = value
		}
	}
	return metrics, lines.Err()
}

// Since returns how much a counter has risen.
func (m Metrics) Since(before Metrics, name string) float64 { return m[name] - before[name] }

// TickQuantile returns the seconds within which a share of the ticks since before were done.
// It is the upper edge of a histogram's bucket, or infinity past the last.
func (m Metrics) TickQuantile(before Metrics, share float64) float64 {
	least, wanted := math.Inf(1), share*m.Since(before, "amble_tick_seconds_count")
	for name := range m {
		text, isBucket := strings.CutPrefix(name, `amble_tick_seconds_bucket{le="`)
		if edge, err := strconv.ParseFloat(strings.TrimSuffix(text, `"}`), 64); isBucket && err == nil && m.Since(before, name) >= wanted {
			least = min(least, edge)
		}
	}
	return least
}
