package swarm

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// Metrics are a host's at one moment, by name and labels.
type Metrics map[string]float64

// Scrape reads the metrics of the host at a ws:// or wss:// URL.
func Scrape(ctx context.Context, url string) (Metrics, error) {
	const timeout, maxSize = 10 * time.Second, 4 << 20
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http"+strings.TrimPrefix(url, "ws")+"/metrics", nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close() //nolint:errcheck // it has been read
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", request.URL, response.Status)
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
