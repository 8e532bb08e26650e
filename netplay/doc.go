// Package netplay plays a world over a network: a [Server] owns it, and each
// [Client] predicts its own character with the same bits.
//
// Both are state machines with no socket and no clock. Give them the packets that
// arrive, tell them of time, and send the packets that they hand back. Packets may
// be lost, doubled or reordered, and are at most [MaxPacket] bytes. Package host
// does all that over WebTransport and WebSocket.
//
// On the server:
//
//   - Carry a connection: [Server.Accept], [Conn.Receive], [Conn.Flush].
//   - Run the game: [ServerConfig], [Server.Step], [Player.Input], [Server.ChangeWorld].
//   - Judge a shot as its shooter saw it: [Player.Seen].
//
// On a client:
//
//   - Carry the connection: [Client.Receive], [Client.Flush], [Client.Reconnect].
//   - Play: [Client.Advance], [Client.Step], [Client.Events].
//   - Draw: [Client.Self], [Client.Others], [Client.Platform], [Client.OthersEvents], [Client.Times].
//
// Nothing here is safe for concurrent use.
package netplay
