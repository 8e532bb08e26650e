//go:build playground

package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/amble/amble/internal/playground"
)

type playgroundCommands struct {
	Play playCommand `cmd:"" help:"Serve the playground, to try amble in a browser."`
}

type playCommand struct {
	Listen string `default:"127.0.0.1:7780" placeholder:"HOST:PORT" help:"Where to listen (${default}). Port 0 picks a free one."`
}

func (p *playCommand) Run(c *console) error {
	const patience = 10 * time.Second
	page, err := playground.Page()
	if err != nil {
		return err
	}
	site, err := playground.New(page, slog.New(slog.NewTextHandler(c.err, &slog.HandlerOptions{Level: slog.LevelWarn})))
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", p.Listen)
	if err != nil {
		return fmt.Errorf("%w (choose another address with --listen)", err)
	}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	fmt.Fprintf(c.out, "The playground is at http://%s/ (Ctrl-C stops it)\n", listener.Addr())

	server, failed := &http.Server{Handler: site, ReadHeaderTimeout: patience}, make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err = <-failed:
	case <-interrupted.Done():
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return errors.Join(err, site.Shutdown(ctx), server.Close())
}
