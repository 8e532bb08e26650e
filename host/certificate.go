package host

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/hex"
	"sync"
	"time"
)

// A browser trusts a certificate by its hash only if it is on the curve P-256 and valid for at most 14 days.
const (
	certificateTurn = 11 * 24 * time.Hour
	clockLeeway     = 24 * time.Hour // before and after its turn
)

// ownCertificates are signed by no authority. The next is known a turn ahead, so an address with both hashes lasts.
type ownCertificates struct {
	mutex    sync.Mutex
	pair     [2]*tls.Certificate
	nextTurn time.Time
}

// at returns the one whose turn it is, and the next.
func (c *ownCertificates) at(now time.Time) [2]*tls.Certificate {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if now = now.Round(0); c.nextTurn.IsZero() { // by the wall clock, which goes on while a machine sleeps
		c.pair[1], c.nextTurn = newCertificate(now), now
	}
	for !now.Before(c.nextTurn) {
		c.nextTurn = c.nextTurn.Add(certificateTurn)
		c.pair = [2]*tls.Certificate{c.pair[1], newCertificate(c.nextTurn)}
	}
	return c.pair
}

// newCertificate ignores errors that only another curve or template could give.
func newCertificate(turn time.Time) *tls.Certificate {
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "amble"}, NotBefore: turn.Add(-clockLeeway), NotAfter: turn.Add(certificateTurn + clockLeeway),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}, // Chromium wants extensions
	}
	encoded, _ := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return &tls.Certificate{Certificate: [][]byte{encoded}, PrivateKey: key}
}

func hashOf(encodedCertificate []byte) string {
	hash := sha256.Sum256(encodedCertificate)
	return hex.EncodeToString(hash[:])
}
