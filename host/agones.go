package host

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"
	"time"
)

// The names that deploy/ shares with the host.
const (
	roomsCounter          = "rooms"
	openLabel             = "open"        // an allocation selects on it
	certificateAnnotation = "certificate" // an allocation's answer has it
)

// fleetInterval is well inside the sidecar's usual health period of 5 s. Tests shorten it.
var fleetInterval = 500 * time.Millisecond

// fleet keeps the host's place in an Agones fleet. A nil one does nothing.
//
// The host leaves in two steps, so that no granted match finds it gone. It closes its label, and
// once the sidecar shows that, no allocation can follow and the counter has all that there will be.
type fleet struct {
	host    *Host
	sidecar *sidecar
	stop    func()
	settled chan struct{} // closed once nobody more is expected

	bookings
	capacity    int // as the fleet has it
	ready       bool
	allocatedAt time.Time
	retiring    bool
	label       string // as last sent
}

// joinFleet reports until leave is called. It calls finished once the host's matches are over.
func (h *Host) joinFleet(finished func()) *fleet {
	if h.config.AgonesURL == "" {
		return nil
	}
	var reporting sync.WaitGroup
	ctx, cancel := context.WithCancel(context.Background())
	f := &fleet{host: h, sidecar: newSidecar(h.config.AgonesURL, h.config.Logger), settled: make(chan struct{})}
	f.stop = func() { cancel(); reporting.Wait() }
	settle := sync.OnceFunc(func() { close(f.settled) })
	reporting.Go(func() {
		for ticks := time.Tick(fleetInterval); ctx.Err() == nil; {
			if s := h.status(); f.report(ctx, s) {
				if settle(); s.rooms == 0 {
					finished()
				}
			}
			select {
			case <-ticks:
			case <-ctx.Done():
			}
		}
	})
	return f
}

// report says what has yet to be said, and returns whether nobody more is expected. What fails goes again next time.
func (f *fleet) report(ctx context.Context, s status) (settled bool) {
	if !s.stuck {
		f.sidecar.try(ctx, "POST /health", object{}, nil)
	}
	f.ready = f.ready || !s.draining && f.sidecar.try(ctx, "POST /ready", object{}, nil)
	var self gameServer
	if !f.sidecar.try(ctx, "GET /gameserver", nil, &self) {
		return false
	}
	if self.Status.State == "Allocated" {
		f.allocatedAt = cmp.Or(f.allocatedAt, time.Now())
	} else if f.ready && s.begun > 0 {
		// Players who came without an allocation must also keep the fleet from scaling this host away.
		f.sidecar.try(ctx, "POST /allocate", object{}, nil)
	}
	counted := f.keepCount(ctx, s, &self)

	used := s.begun > 0 || !f.allocatedAt.IsZero() && time.Since(f.allocatedAt) > f.host.config.BookedFor
	f.retiring = f.retiring || s.draining || counted && used && s.rooms == 0 && len(f.waiting) == 0
	f.advertise(ctx, &self)
	return f.retiring && self.Meta.Labels[sdkPrefix+openLabel] == "false" && counted && len(f.waiting) == 0
}

// keepCount counts down for the bookings that are over, and returns whether it knows them all.
func (f *fleet) keepCount(ctx context.Context, s status, self *gameServer) bool {
	const path = " /v1beta1/counters/" + roomsCounter
	// The resource's own count lacks the changes that the sidecar has yet to write.
	rooms, has := self.Status.Counters[roomsCounter]
	if !has || !f.sidecar.try(ctx, "GET"+path, nil, &rooms) {
		return !has
	}
	f.update(s.matches, rooms.Count, time.Now(), f.host.config.BookedFor)
	if f.over > 0 && f.sidecar.try(ctx, "PATCH"+path, object{"countDiff": -f.over}, nil) {
		f.over = 0
	}
	// No more may be granted than can open. A capacity below the count would erase bookings.
	f.capacity = cmp.Or(f.capacity, rooms.Capacity)
	if want := max(min(f.capacity, f.host.config.MaxRooms-f.walkIns), f.total()); want != rooms.Capacity {
		f.sidecar.try(ctx, "PATCH"+path, object{"capacity": want}, nil)
	}
	return true
}

// advertise opens the label once, when an allocation's answer would have all that a client needs. The fleet may close it too.
func (f *fleet) advertise(ctx context.Context, self *gameServer) {
	label, hashes := "true", strings.Join(f.host.offer().Certificates, ",")
	if self.Meta.Annotations[sdkPrefix+certificateAnnotation] != hashes {
		f.sidecar.try(ctx, "PUT /metadata/annotation", object{"key": certificateAnnotation, "value": hashes}, nil)
		label = f.label
	}
	if f.retiring {
		label = "false"
	}
	if label != f.label && f.sidecar.try(ctx, "PUT /metadata/label", object{"key": openLabel, "value": label}, nil) {
		f.label = label
	}
}

// honourBookings starts the drain, and returns when the matches that were granted have come or the drain is over.
func (f *fleet) honourBookings() {
	if f == nil {
		return
	}
	f.host.mutex.Lock()
	f.host.drain()
	f.host.mutex.Unlock()
	select {
	case <-f.settled:
	case <-f.host.stop:
	}
}

func (f *fleet) leave() (err error) {
	const tries = 5
	if f == nil {
		return nil
	}
	f.stop()
	defer f.sidecar.client.CloseIdleConnections()
	for range tries {
		if err = f.sidecar.call(context.Background(), "POST /shutdown", object{}, nil); err == nil {
			return nil
		}
		time.Sleep(fleetInterval)
	}
	return fmt.Errorf("telling Agones of the shutdown: %w", err)
}
