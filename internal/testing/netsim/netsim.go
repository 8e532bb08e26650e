// Package netsim is a network in memory, with seeded delay, jitter, loss and duplication.
package netsim

import "math/rand/v2"

// Conditions describe one direction of a link.
type Conditions struct {
	Delay     float64 // seconds
	Jitter    float64 // each packet's delay is up to this much more or less, which reorders them
	Loss      float64 // share of packets
	Duplicate float64 // likewise
}

// Pipe carries packets one way. Once running it does not allocate.
type Pipe struct {
	Conditions
	random *rand.Rand
	now    float64
	flying []packet // in order of arrival
	spare  [][]byte
}

type packet struct {
	arrival float64
	data    []byte
}

// NewPipe returns an empty pipe at time 0.
func NewPipe(conditions Conditions, seed uint64) *Pipe {
	return &Pipe{Conditions: conditions, random: rand.New(rand.NewPCG(seed, 1))}
}

// Send copies a packet into the pipe, at the time of the last Deliver or SetTime.
func (p *Pipe) Send(data []byte) {
	if p.random.Float64() >= p.Loss {
		p.launch(data)
	}
	if p.random.Float64() < p.Duplicate {
		p.launch(data)
	}
}

func (p *Pipe) launch(data []byte) {
	var room []byte
	if last := len(p.spare) - 1; last >= 0 {
		room, p.spare = p.spare[last], p.spare[:last]
	}
	next := packet{p.now + p.Delay + p.Jitter*(2*p.random.Float64()-1), append(room[:0], data...)}
	p.flying = append(p.flying, next)
	i := len(p.flying) - 1
	for ; i > 0 && p.flying[i-1].arrival > next.arrival; i-- {
		p.flying[i] = p.flying[i-1]
	}
	p.flying[i] = next
}

// SetTime says what time it is, in seconds.
func (p *Pipe) SetTime(now float64) { p.now = now }

// Deliver sets the time, and calls receive with each packet that has arrived by then.
func (p *Pipe) Deliver(now float64, receive func([]byte)) {
	p.now = now
	arrived := 0
	for ; arrived < len(p.flying) && p.flying[arrived].arrival <= now; arrived++ {
		receive(p.flying[arrived].data)
		p.spare = append(p.spare, p.flying[arrived].data)
	}
	if arrived > 0 {
		p.flying = p.flying[:copy(p.flying, p.flying[arrived:])]
	}
}
