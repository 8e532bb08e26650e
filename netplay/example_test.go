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

	client := netplay.NewClient(netplay.ClientConfig{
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
	var (
		client   = netplay.NewClient(netplay.ClientConfig{})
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
