package main

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"log/slog"
	"net"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/amble/amble/internal/testing/expect"
)

// writeCertificate makes cert.pem and key.pem for loopback, and returns the certificate.
func writeCertificate(t *testing.T) []byte {
	key := expect.Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{IPAddresses: []net.IP{{127, 0, 0, 1}}, NotAfter: time.Now().Add(time.Hour)}
	certificate := expect.Must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	for name, block := range map[string]*pem.Block{
		"cert.pem": {Type: "CERTIFICATE", Bytes: certificate}, "key.pem": {Type: "PRIVATE KEY", Bytes: expect.Must(x509.MarshalPKCS8PrivateKey(key))},
	} {
		if err := os.WriteFile(name, pem.EncodeToMemory(block), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return certificate
}

func TestARenewedCertificateIsServedAndHalfOfOneIsNot(t *testing.T) {
	inFolderWith(t, nil)
	synctest.Test(t, func(t *testing.T) {
		writeCertificate(t)
		config := expect.Must(renewingTLS("cert.pem", "key.pem", slog.New(slog.DiscardHandler)))
		renewed := writeCertificate(t)
		asOnWindows := "\ufeff" + strings.ReplaceAll(readText(t, "cert.pem"), "\n", "\r\n")
		_ = os.WriteFile("cert.pem", []byte(asOnWindows), 0o600)
		for _, when := range []string{"after a renewal", "while the key is missing"} {
			time.Sleep(time.Minute)
			if !bytes.Equal(expect.Must(config.GetCertificate(nil)).Certificate[0], renewed) {
				t.Error("another certificate is served " + when)
			}
			_ = os.Remove("key.pem")
		}
	})
}
