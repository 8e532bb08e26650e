package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"regexp"
	"strconv"
)

// A room's name is safe in a file name and in a log.
var roomName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

func (h *Host) serveRoom(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Upgrade") == "" {
		h.serveOffer(w, r)
	} else {
		h.receive(w, r, acceptWebSocket)
	}
}

// receive lets a request in over one transport, and returns when its connection has ended.
func (h *Host) receive(w http.ResponseWriter, r *http.Request, accept func(http.ResponseWriter, *http.Request, *guest) (carrier, error)) {
	name := r.PathValue("name")
	if status, err := h.check(r, name); err != nil {
		h.refused(r, err)
		http.Error(w, err.Error(), status)
		return
	}
	g := newGuest(r.RemoteAddr)
	accepted, err := accept(w, r, g)
	if err != nil {
		h.refused(r, err)
		return
	}
	// From here a refusal goes in the goodbye, which a page can read, as it cannot a status.
	g.attach(accepted)
	if refusal := h.seat(name, g); refusal != nil {
		h.refused(r, refusal)
		g.finish(*refusal)
	} else {
		defer h.unseat()
	}
	g.run()
}

func (h *Host) check(r *http.Request, room string) (status int, _ error) {
	const longestShown = 200
	if !roomName.MatchString(room) {
		return http.StatusBadRequest, errors.New("a room's name is 1 to 64 letters, digits, - and _")
	}
	if from := r.Header.Get("Origin"); !allows(h.origins, from, r.Host) {
		// A warning, since a browser does not tell the page why it could not connect.
		from = from[:min(len(from), longestShown)]
		h.config.Logger.Warn("origin refused; to allow it, add it to Config.Origins or --origin", "remote", r.RemoteAddr, "origin", from)
		return http.StatusForbidden, fmt.Errorf("the origin %q is not authorized", from)
	}
	if h.config.Admit == nil {
		return 0, nil
	}
	return http.StatusForbidden, h.config.Admit(r, room)
}

func (h *Host) refused(r *http.Request, cause error) {
	h.metrics.refusals.Inc()
	h.config.Logger.Debug("connection refused", "remote", r.RemoteAddr, "cause", cause)
}

// offer is what a plain GET of any room tells a client, before that chooses a transport.
type offer struct {
	WebTransport bool     `json:"webtransport"`           // at the same address, over UDP
	Certificates []string `json:"certificates,omitempty"` // SHA-256 in hexadecimal, if no authority has signed them
}

func (h *Host) offer() offer {
	if server := h.webTransport.Load(); server != nil {
		return offer{true, server.hashes()}
	}
	return offer{}
}

func (h *Host) serveOffer(w http.ResponseWriter, r *http.Request) {
	var offered offer
	if !isProxied(r) { // whose address leads to the proxy, where a client would wait for UDP in vain
		offered = h.offer()
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Access-Control-Allow-Origin", "*") // It holds no secret; connecting is what checks the origin.
	_ = json.NewEncoder(w).Encode(offered)             // it fails only if the client has gone
}

func isProxied(r *http.Request) bool {
	return r.Header.Get("Forwarded") != "" || r.Header.Get("X-Forwarded-For") != ""
}

func (h *Host) serveHealth(w http.ResponseWriter, r *http.Request) {
	from, _ := netip.ParseAddrPort(r.RemoteAddr)
	if port := h.metricsPort.Load(); port != 0 && from.Addr().IsLoopback() && !isProxied(r) {
		w.Header().Set("Metrics-Port", strconv.Itoa(int(port))) // for tools on this machine, since it may be any free one
	}
	switch s := h.status(); {
	case s.draining:
		http.Error(w, shuttingDown.reason, http.StatusServiceUnavailable)
	case s.stuck:
		http.Error(w, "no room is ticking", http.StatusServiceUnavailable)
	default:
		fmt.Fprintln(w, "ok")
	}
}
