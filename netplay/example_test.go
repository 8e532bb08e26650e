package netplay_test

import (
	"fmt"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/view"
)

// A server and a client, joined by function calls in place of a network.
func Example() {
	floor, _ := level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -50, Y: -1, Z: -50}, Max: geom.Vec3{X: 50, Z: 50}}))
	world, _ := amble.NewWorld(floor, amble.DefaultSettings())

	config := netplay.DefaultServerConfig()
	config.Join = func(p *netplay.Player, token []byte) (amble.ID, error) {
		p.Send(append([]byte("welcome, "), token...))
		return world.Spawn(amble.DefaultCharacter(), geom.Vec3{})
	}
	server, _ := netplay.NewServer(world, config)
	conn := server.Accept()

	client, _ := netplay.NewClient(netplay.ClientConfig{
		Token:   []byte("Ada"),
		Message: func(message []byte) { fmt.Println(string(message)) },
	})
	for range 120 {
		for range client.Advance(1.0 / 60) {
			client.Step(amble.Input{Move: geom.Vec2{Y: 1}})
		}
		client.Flush(conn.Receive)

		server.Step()
		conn.Flush(client.Receive)
	}
	self, _ := client.Self()
	fmt.Println("ahead of the server:", self.Body.Position.Z < world.State(self.ID).Position.Z)
	fmt.Println("corrections:", client.Stats().Corrections)
	// Output:
	// welcome, Ada
	// ahead of the server: true
	// corrections: 0
}

// One frame of a game with devices and a renderer.
func ExampleClient_frame() {
	client, _ := netplay.NewClient(netplay.ClientConfig{})
	var (
		controls view.Controls
		seconds  float64     // since the last frame
		sample   view.Sample // from the devices

		send      = func([]byte) {}
		setCamera = func(geom.Pose) {}
		draw      = func(netplay.Avatar) {}
	)

	ticks := client.Advance(seconds)
	controls.World, controls.Character = client.World(), client.Character()
	controls.Update(sample)
	for range ticks {
		input, _ := controls.Next()
		client.Step(input)
	}
	client.Flush(send)

	if self, ok := client.Self(); ok {
		setCamera(controls.Eyes(self.Figure))
	}
	for _, other := range client.Others() {
		draw(other)
	}
}

// A player whose connection breaks goes on with its character over a new one.
func ExampleClient_Reconnect() {
	floor, _ := level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -50, Y: -1, Z: -50}, Max: geom.Vec3{X: 50, Z: 50}}))
	world, _ := amble.NewWorld(floor, amble.DefaultSettings())
	config := netplay.DefaultServerConfig()
	config.Join = func(*netplay.Player, []byte) (amble.ID, error) {
		return world.Spawn(amble.DefaultCharacter(), geom.Vec3{})
	}
	server, _ := netplay.NewServer(world, config)
	client, _ := netplay.NewClient(netplay.ClientConfig{
		Message: func(message []byte) { fmt.Println(string(message)) },
	})
	playOver := func(conn *netplay.Conn) {
		for range 60 {
			for range client.Advance(1.0 / 60) {
				client.Step(amble.Input{})
			}
			client.Flush(conn.Receive)
			server.Step()
			conn.Flush(client.Receive)
		}
	}

	first := server.Accept()
	playOver(first)
	hero := client.Character()

	first.Close() // the transport has gone
	server.Broadcast([]byte("sent while it was away"))

	client.Reconnect()
	playOver(server.Accept())
	fmt.Println("the same character:", client.Character() == hero)
	// Output:
	// sent while it was away
	// the same character: true
}

// A client shoots at a runner, and the server judges the shot by where the client drew it.
func ExamplePlayer_Seen() {
	floor, _ := level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -50, Y: -1, Z: -50}, Max: geom.Vec3{X: 50, Z: 50}}))
	world, _ := amble.NewWorld(floor, amble.DefaultSettings())
	runner, _ := world.Spawn(amble.DefaultCharacter(), geom.Vec3{X: -8, Z: -10})

	config := netplay.DefaultServerConfig()
	config.Join = func(*netplay.Player, []byte) (amble.ID, error) {
		return world.Spawn(amble.DefaultCharacter(), geom.Vec3{})
	}
	config.Message = func(p *netplay.Player, _ []byte) {
		shot, reach, filter := level.Ray(geom.Vec3{Y: 1, Z: -1}), geom.Vec3{Z: -20}, level.Filter{Characters: true}
		_, asSeen := p.Seen().Cast(shot, reach, filter)
		_, asItIs := world.Cast(shot, reach, filter)
		fmt.Println("a hit as seen:", asSeen)
		fmt.Println("a hit by now:", asItIs)
	}
	server, _ := netplay.NewServer(world, config)
	conn := server.Accept()
	client, _ := netplay.NewClient(netplay.ClientConfig{})

	fired := false
	for range 120 {
		for range client.Advance(1.0 / 60) {
			client.Step(amble.Input{})
		}
		if others := client.Others(); !fired && len(others) > 0 && others[0].Body.Position.X > 0 {
			fired = client.Send([]byte("fire")) == nil
		}
		client.Flush(conn.Receive)

		world.SetInput(runner, amble.Input{Move: geom.Vec2{X: 1}, Held: amble.ButtonRun})
		server.Step()
		conn.Flush(client.Receive)
	}
	// Output:
	// a hit as seen: true
	// a hit by now: false
}
