//go:build playground

package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/amble/amble/cmd/amble/internal/playground"
)

func (cmd *playCommand) Run(c *console) error {
	const patience = 10 * time.Second
	page, err := playground.Page()
	if err != nil {
		return err
	}
	log := slog.New(slog.NewTextHandler(c.err, &slog.HandlerOptions{Level: slog.LevelWarn}))
	site, err := playground.New(page, log)
	if err != nil {
		return err
	}
	listener, address, err := listen(cmd.Listen)
	if err != nil {
		return err
	}
	if err := site.ListenWebTransport(listener.Addr().String()); err != nil {
		log.Warn("pages will use WebSocket alone", "cause", err)
	}
	interrupted, stop := interruptible()
	defer stop()
	fmt.Fprintf(c.out, "The playground is at http://%s/ (Ctrl-C stops it)\n", address)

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
