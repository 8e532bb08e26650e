package main

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"sync"
	"time"
)

// renewingTLS serves a certificate from files, which it reads again now and then, since a server outlives one.
func renewingTLS(certFile, keyFile string, log *slog.Logger) (*tls.Config, error) {
	const rereadAfter = 10 * time.Second
	current, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return nil, fmt.Errorf("%s and %s: %w", certFile, keyFile, err)
	}
	var mutex sync.Mutex
	read := time.Now()
	return &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		mutex.Lock()
		defer mutex.Unlock()
		if time.Since(read) > rereadAfter {
			read = time.Now()
			if renewed, err := tls.LoadX509KeyPair(certFile, keyFile); err == nil {
				current = renewed
			} else {
				log.Warn("certificate not read again; the last one stays", "cause", err)
			}
		}
		return new(current), nil
	}}, nil
}
