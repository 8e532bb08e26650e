package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/signal"
	"strconv"
	"syscall"
)

// listen also returns an address to show, which a client on this machine can connect to.
func listen(address string) (_ net.Listener, shown string, err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, "", fmt.Errorf("%w (choose another address with --listen)", err)
	}
	return listener, reachable(listener.Addr().(*net.TCPAddr)), nil
}

func reachable(bound *net.TCPAddr) string {
	if bound.IP.IsUnspecified() {
		return net.JoinHostPort("localhost", strconv.Itoa(bound.Port))
	}
	return bound.String()
}

// interruptible returns a context that an interrupt ends. A second interrupt ends the process. Tests replace it.
var interruptible = func() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
