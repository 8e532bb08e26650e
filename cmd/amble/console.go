package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/amble/amble/cmd/amble/internal/output"
	"github.com/amble/amble/geom"
)

// printable escapes whatever in users' text a terminal would act on.
func printable(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if strconv.IsGraphic(r) || unicode.Is(unicode.Join_Control, r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}

func formatPoint(p geom.Vec3) string { return fmt.Sprintf("(%.2f, %.2f, %.2f)", p.X, p.Y, p.Z) }

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// outputs returns the set for a command's files, which are never its inputs.
func (c *console) outputs(inputs ...string) *output.Set {
	return output.NewSet(c.out, c.err, append(inputs, c.named...)...)
}

func (c *console) printJSON(value any) error { return json.NewEncoder(c.out).Encode(value) }

// within refuses a flag's value outside a range.
func within(flag string, value, low, high int) error {
	if value < low || value > high {
		return fmt.Errorf("--%s is %d; want %d to %d", flag, value, low, high)
	}
	return nil
}

const (
	progressDelay    = 500 * time.Millisecond // quicker work shows nothing
	progressInterval = 100 * time.Millisecond
	unknownTotal     = -1
)

// progress is a bar on a terminal. It draws on a goroutine of its own, so counting costs the work nothing.
type progress struct {
	done atomic.Int64
	stop func() // clears the bar
}

func (c *console) showProgress(what string, total int) *progress {
	p := &progress{stop: func() {}}
	if file, ok := c.err.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) || total == 0 {
		return p
	}
	stop, stopped := make(chan struct{}), make(chan struct{})
	p.stop = func() { close(stop); <-stopped }
	go func() {
		defer close(stopped)
		select {
		case <-stop:
			return
		case <-time.After(progressDelay):
		}
		bar := progressbar.NewOptions(total, progressbar.OptionSetWriter(c.err), progressbar.OptionClearOnFinish(),
			progressbar.OptionSetDescription(printable(what)), progressbar.OptionSetSpinnerChangeInterval(0))
		defer bar.Finish() //nolint:errcheck // the work does not depend on its bar
		for {
			_ = bar.Set64(p.done.Load())
			select {
			case <-stop:
				return
			case <-time.After(progressInterval):
			}
		}
	}()
	return p
}

// whileShowing runs work of unknown length behind a spinner.
func whileShowing[T any](c *console, what string, work func() (T, error)) (T, error) {
	defer c.showProgress(what, unknownTotal).stop()
	return work()
}
