package main

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/amble/amble/internal/format/textfile"
)

// renewingTLS serves a certificate from files, which it reads again now and then, since a server outlives one.
func renewingTLS(certFile, keyFile string, log *slog.Logger) (*tls.Config, error) {
	const rereadAfter = 10 * time.Second
	current, err := readKeyPair(certFile, keyFile)
	if err != nil {
		return nil, err
	}
	var mutex sync.Mutex
	read := time.Now()
	return &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		mutex.Lock()
		defer mutex.Unlock()
		if time.Since(read) > rereadAfter {
			read = time.Now()
			if renewed, err := readKeyPair(certFile, keyFile); err == nil {
				current = renewed
			} else {
				log.Warn("certificate not read again; the last one stays", "cause", err)
			}
		}
		return new(current), nil
	}}, nil
}

func readKeyPair(certFile, keyFile string) (tls.Certificate, error) {
	chain, chainErr := textfile.Read(nil, certFile)
	key, keyErr := textfile.Read(nil, keyFile)
	if err := cmp.Or(chainErr, keyErr); err != nil {
		return tls.Certificate{}, err
	}
	pair, err := tls.X509KeyPair(chain, key)
	if err != nil {
		err = fmt.Errorf("%s and %s: %w", certFile, keyFile, err)
	}
	return pair, err
}
