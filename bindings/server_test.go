//go:build bindings

package bindings

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"log/slog"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/host"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/netsim"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
)

// hills are steep enough in places to slide on, and have a wall round them.
func hills(halfWidth int) *level.Level {
	var mesh level.Mesh
	side := uint32(2*halfWidth + 1)
	for i := range side * side {
		x, z := int(i%side)-halfWidth, int(i/side)-halfWidth
		y := 1.2 * geom.Sin(0.7*float64(x)) * geom.Cos(0.4*float64(z))
		if max(x, -x, z, -z) == halfWidth {
			y = 30
		}
		mesh.Vertices = append(mesh.Vertices, geom.Vec3{X: float64(x), Y: y, Z: float64(z)})
		if i%side > 0 && i/side > 0 {
			mesh.Triangles = append(mesh.Triangles, [3]uint32{i, i - side, i - 1}, [3]uint32{i - 1, i - side, i - side - 1})
		}
	}
	return expect.Must(level.New(mesh))
}

// newRoom has a swinging, spinning deck. It admits those who say "sesame", and echoes their messages.
func newRoom(string) (host.Room, error) {
	world := expect.Must(amble.NewWorld(hills(20), amble.DefaultSettings()))
	deck := amble.DefaultPlatform(expect.Must(level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: 4, Z: -4}, Max: geom.Vec3{X: 12, Y: 0.5, Z: 4}}))))
	deck.Swing, deck.Period, deck.Spin = geom.Vec3{Y: 1}, 5, 10
	expect.Must(world.AddPlatform(deck))
	def := amble.DefaultCharacter()
	def.Abilities = append(def.Abilities, ability.DefaultDash())

	net := netplay.DefaultServerConfig()
	net.Join = func(_ *netplay.Player, token []byte) (amble.ID, error) {
		if string(token) != "sesame" {
			return 0, errors.New("that token is forged")
		}
		return world.Spawn(def, geom.Vec3{Y: 0.1})
	}
	net.Message = func(p *netplay.Player, message []byte) {
		if string(message) == "kick me" {
			p.Kick("as you wish")
		} else {
			p.Send(message)
		}
	}
	return host.Room{World: world, Net: net}, nil
}

// The program plays a frame for each tick here, so time is simulated.
func TestTenMinutesAt100msNeedNoCorrection(t *testing.T) {
	const ticks, rate = 10 * 60 * 60, 60.0
	forEach(t, "C dotnet mono", func(t *testing.T, program string) {
		room := expect.Must(newRoom(""))
		server := expect.Must(netplay.NewServer(room.World, room.Net))
		conn, link := server.Accept(), netsim.Conditions{Delay: 0.05, Jitter: 0.01}
		up, down := netsim.NewPipe(link, 1), netsim.NewPipe(link, 2)

		cmd := command(t, program, "lockstep")
		toClient, fromClient := expect.Must(cmd.StdinPipe()), bufio.NewReader(expect.Must(cmd.StdoutPipe()))
		expect.OK(t, cmd.Start())
		var walked float64
		for tick := range ticks {
			now, frame := float64(tick)/rate, []byte(nil)
			down.Deliver(now, func(packet []byte) { frame = appendPart(frame, packet) })
			_, err := toClient.Write(appendPart(frame, nil))
			expect.OK(t, err)
			up.Deliver(now, conn.Receive)
			for packet := readPart(t, fromClient); len(packet) > 0; packet = readPart(t, fromClient) {
				up.Send(packet)
			}
			server.Step()
			conn.Flush(down.Send)
			expect.OK(t, conn.Err())
			for _, state := range room.World.States() {
				walked += state.Velocity.Across(state.Up).Len() / rate
			}
		}
		expect.OK(t, toClient.Close())
		report := string(expect.Must(io.ReadAll(fromClient)))
		expect.OK(t, cmd.Wait())
		stats := conn.Player().Stats()
		if report != "0 corrections\n" || stats.Corrections != 0 || walked < 1000 {
			t.Errorf("the client reports %q and the server %d, over %.0f m; want none, over a kilometre", report, stats.Corrections, walked)
		}
	})
}

func readPart(t *testing.T, from io.Reader) []byte {
	var size uint32
	expect.OK(t, binary.Read(from, binary.LittleEndian, &size))
	part := make([]byte, size)
	_, err := io.ReadFull(from, part)
	expect.OK(t, err)
	return part
}

func TestCSharpPlaysOverWebSocket(t *testing.T) {
	forEach(t, "dotnet mono", func(t *testing.T, program string) {
		config := host.DefaultConfig()
		config.Open, config.Logger = newRoom, slog.New(slog.DiscardHandler)
		server := httptest.NewServer(expect.Must(host.New(config)))
		defer server.Close()
		output(t, command(t, program, "online", "ws://"+server.Listener.Addr().String()+"/rooms/lobby"), nil)
	})
}

func TestTheExampleWalksAndJoins(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "udp")
	output(t, exec.Command("go", "build", "-o", binary, "../examples/udp"), nil)
	server := exec.CommandContext(t.Context(), binary, "-listen", "127.0.0.1:0")
	log := bufio.NewReader(expect.Must(server.StderrPipe()))
	expect.OK(t, server.Start())
	defer func() { _, _ = server.Process.Signal(os.Interrupt), server.Wait() }()
	_, port, _ := strings.Cut(strings.TrimSpace(expect.Must(log.ReadString('\n'))), "127.0.0.1:")

	for _, program := range []string{"example/walk", "example/walk++"} {
		const want = "climbed 1.6 m, and stands on stone\njoined, and walked 3 m\n"
		if got := output(t, exec.Command(built+program, "127.0.0.1", port), nil); got != want {
			t.Errorf("%s printed %q, want %q", program, got, want)
		}
	}
}
