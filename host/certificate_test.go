package host

import (
	"crypto/x509"
	"testing"
	"time"

	"github.com/amble/amble/internal/testing/expect"
)

func TestAPublishedPairOfCertificatesLastsAndSuitsBrowsers(t *testing.T) {
	const day = 24 * time.Hour
	var own ownCertificates
	now := time.Now()
	for _, wait := range []time.Duration{day, 9 * day, 11 * day, 11 * day, 100 * day, 5 * day} {
		published := own.at(now)
		now = now.Add(wait)
		served := own.at(now)[0]
		if wait <= 11*day && served != published[0] && served != published[1] {
			t.Errorf("after %v the certificate is not one that was published", wait)
		}
		c := expect.Must(x509.ParseCertificate(served.Certificate[0]))
		if c.NotAfter.Sub(c.NotBefore) > 14*day || now.Sub(c.NotBefore) < day-time.Second || c.NotAfter.Sub(now) < day-time.Second {
			t.Errorf("at %v the certificate is valid from %v to %v", now, c.NotBefore, c.NotAfter)
		}
	}
}
