package main

import (
	"strings"
	"testing"
)

func TestBothTransportsUseTheCertificateFiles(t *testing.T) {
	inFolderWith(t, map[string]string{"floor.obj": floorOBJ})
	writeCertificate(t)
	for flag, transport := range map[string]string{"": "webtransport", "--no-webtransport": "websocket"} {
		address, stop := serving(t, "floor.obj --tls-cert cert.pem --tls-key key.pem "+flag)
		line := "bots " + address + " --count 1 --duration 100ms"
		if _, _, err := try(line); err == nil || !strings.Contains(err.Error(), "certificate") {
			t.Errorf("%s: a client that does not trust the certificate got %v", transport, err)
		}
		trusting, said := process(t, line)
		trusting.Env = append(trusting.Env, "SSL_CERT_FILE=cert.pem")
		out, _ := trusting.Output()
		wantIn(t, string(out)+said.String(), "over "+transport, "of work per room")
		stop()
	}
}
