package playground

import (
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/amble/amble"
	"github.com/amble/amble/cmd/amble/internal/playground/course"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/view"
)

// match is a room and one client, joined by a link that takes some ticks each way.
type match struct {
	*testing.T
	island   *course.Course
	server   *netplay.Server
	conn     *netplay.Conn
	client   *netplay.Client
	controls view.Controls
	up, down [3][][]byte
	tick     int
	started  map[string]bool // abilities that the client has predicted
}

func newMatch(t *testing.T) *match {
	m := &match{T: t, client: expect.Must(netplay.NewClient(netplay.ClientConfig{})), started: map[string]bool{}}
	var err error
	m.island, err = course.New()
	expect.OK(t, err)
	room, err := openRoom(m.island)
	expect.OK(t, err)
	m.server, err = netplay.NewServer(room.World, room.Net)
	expect.OK(t, err)
	m.conn = m.server.Accept()
	m.play(5*60, view.Sample{})
	if m.client.Character() == 0 {
		t.Fatalf("has not joined: %v", m.client.Err())
	}
	return m
}

func (m *match) play(ticks int, sample view.Sample) {
	carry := func(queue *[][]byte, receive func([]byte), flush func(func([]byte))) {
		for _, packet := range *queue {
			receive(packet)
		}
		*queue = nil
		flush(func(packet []byte) { *queue = append(*queue, append([]byte(nil), packet...)) })
	}
	for range ticks {
		due := m.client.Advance(1.0 / 60)
		m.controls.World, m.controls.Character = m.client.World(), m.client.Character()
		expect.OK(m.T, m.controls.Update(sample))
		for range due {
			in, err := m.controls.Next()
			expect.OK(m.T, err)
			expect.OK(m.T, m.client.Step(in))
		}
		for _, e := range m.client.Events() {
			m.started[e.Name] = m.started[e.Name] || e.Kind == amble.EventStart
		}
		m.tick++
		carry(&m.up[m.tick%len(m.up)], m.conn.Receive, m.client.Flush)
		m.server.Step()
		carry(&m.down[m.tick%len(m.down)], m.client.Receive, m.conn.Flush)
	}
}

func TestPlayingEveryStationCausesNoCorrection(t *testing.T) {
	m := newMatch(t)
	for _, held := range []amble.Buttons{0, amble.ButtonCrouch | course.ButtonFirstPerson, amble.ButtonRun | course.ButtonTopDown | course.ButtonHero} {
		for i := range m.island.Stations {
			m.play(1, view.Sample{Pressed: course.ButtonTravel, Game: [8]byte{byte(i)}})
			m.play(3*60, view.Sample{Move: geom.Vec2{Y: 1}, Held: held})
			m.play(1, view.Sample{Pressed: amble.ButtonJump | course.ButtonDash})
			m.play(4*60, view.Sample{Move: geom.Vec2{X: 1}, Turn: geom.Vec2{X: 0.3}, Held: held})
		}
	}
	for _, name := range []string{"travel", "pad_0", "pad_1", "zone", "dash", "first_person_mode", "top_down_mode", "hero_mode", "climb", "swim", "mantle"} {
		if !m.started[name] {
			t.Errorf("%s never started", name)
		}
	}
	if n := m.client.Stats().Corrections; n != 0 || m.client.Err() != nil {
		t.Errorf("%d corrections and error %v; want none", n, m.client.Err())
	}
}

func TestNobodySpawnsInsideAnother(t *testing.T) {
	room := expect.Must(openRoom(expect.Must(course.New())))
	join := func() amble.ID { return expect.Must(room.Net.Join(nil, nil)) }
	first := join()
	join()
	expect.OK(t, room.World.Remove(first))
	for range room.Net.MaxPlayers - 1 {
		join()
	}
	room.World.Step()
	states := room.World.States()
	for i, a := range states {
		for _, b := range states[:i] {
			if a.Position.Distance(b.Position) < 2*course.Roamer().Radius || !a.Grounded {
				t.Fatalf("%v stands at %v (grounded: %v), and %v at %v", a.ID, a.Position, a.Grounded, b.ID, b.Position)
			}
		}
	}
}

func TestHintsNameDialsThatExist(t *testing.T) {
	for _, s := range expect.Must(course.New()).Stations {
		if s.Dial != "" && !slices.ContainsFunc(dials, func(d dial) bool { return d.Key == s.Dial }) {
			t.Errorf("%s names %q", s.Name, s.Dial)
		}
	}
}

func TestEveryDialTunesOverItsWholeRange(t *testing.T) {
	m := newMatch(t)
	for _, d := range dials {
		for _, value := range []float64{d.Min, d.Max} {
			message, err := json.Marshal(amble.Values{d.Key: value})
			expect.OK(t, err)
			expect.OK(t, m.client.Send(message))
			m.play(60, view.Sample{})
			expect.OK(t, m.client.Err())
			values, err := m.client.World().Def(m.client.Character()).Values()
			expect.OK(t, err)
			if got := values[d.Key]; got != value && got != int64(value) {
				t.Errorf("%s is %v; want %v", d.Key, got, value)
			}
		}
	}
}

func TestTuningBeyondThePanelIsRefused(t *testing.T) {
	for message, want := range map[string]string{
		`{"walk_speed": 1000}`:                      "walk_speed: want a number from 1 to 12",
		`{"walk_speed": "fast"}`:                    "walk_speed: want a number",
		`{"untrusted": false}`:                      `"untrusted" cannot be tuned`,
		`{"restrict_rotation": {"restriction": 0}}`: "restriction",
		`{`: "unexpected end",
	} {
		m := newMatch(t)
		expect.OK(t, m.client.Send([]byte(message)))
		m.play(60, view.Sample{})
		if err := m.client.Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v; want one with %q", message, err, want)
		}
	}
}

func TestServesThePageAndTheCourse(t *testing.T) {
	site, err := New(fstest.MapFS{"index.html": {Data: []byte("the page")}}, slog.New(slog.DiscardHandler))
	expect.OK(t, err)
	for path, want := range map[string]string{"/": "the page", "/course.json": `"name":"Turntable"`, "/missing": "404"} {
		answer := httptest.NewRecorder()
		site.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil))
		body, err := io.ReadAll(answer.Body)
		expect.OK(t, err)
		if !strings.Contains(string(body), want) {
			t.Errorf("%s gives %q; want %q in it", path, body, want)
		}
	}
	expect.OK(t, site.Shutdown(t.Context()))
}
