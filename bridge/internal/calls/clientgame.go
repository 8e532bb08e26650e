package calls

import (
	"errors"

	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
)

// ClientKeepLevel spares a level's download, whenever the server comes to use it. Call it before the first flush.
func ClientKeepLevel(client *Client, level *level.Level) error {
	if client.net.Stats().Sent > 0 {
		return errors.New("the client has begun to join")
	}
	config := client.config
	config.Levels = append(config.Levels, level)
	net, err := netplay.NewClient(config)
	if err == nil {
		client.net, client.config = net, config
	}
	return err
}

// ClientOthersEvents lists the events of other characters that the last [ClientAdvance] was the first to draw.
func ClientOthersEvents(client *Client, into []WorldEvent) []WorldEvent {
	return appendEvents(into, client.net.OthersEvents())
}

// ClientLostClaims lists the player's claims that the last [ClientAdvance] took back, since another got there first.
func ClientLostClaims(client *Client, into []WorldEvent) []WorldEvent {
	return appendEvents(into, client.net.LostClaims())
}

// ClientTimes are a client's three clocks on one frame, in ticks of the world and fractions of one.
type ClientTimes struct {
	Others    float64 // at which the other characters are drawn
	Server    float64 // that the server has reached, as nearly as the client can tell
	Predicted float64 // at which the player and the platforms are drawn; count down by this one
}

// ClientReadTimes returns the clocks, or zeros while a world is loading.
func ClientReadTimes(client *Client) ClientTimes { return ClientTimes(client.net.Times()) }

// ClientLoading says how far a client has got with what it must download.
type ClientLoading struct {
	Progress float64 // from 0 to 1
	Waiting  bool    // the player cannot be predicted yet, for want of the world or of the ground near it
	Worlds   uint32  // how many the client has played in; it rises when the server changes map
}

// ClientReadLoading returns that.
func ClientReadLoading(client *Client) ClientLoading {
	return ClientLoading{client.net.Progress(), client.net.World() == nil || client.net.Waiting(), client.world.count}
}
