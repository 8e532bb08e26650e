package collide

// search returns the slots of the triangles whose bounds reach into a zone. They are valid until the next call.
//
// It goes breadth first, so any two triangles come in the same order from every search.
// It has no branch on any box, so the processor can fetch many nodes at once.
func (f *Finder) search(t *Tree, z *zone) []uint32 {
	if f.queue == nil {
		const roomy = 4096 // so that ordinary levels never make a later search allocate
		f.makeLists(f.share(roomy))
	}
	if len(t.faces) == 0 {
		return f.slots[:0]
	}
	for {
		if found := t.walk(z, f.queue, f.slots); found >= 0 {
			return f.slots[:found]
		}
		f.makeLists(2 * len(f.slots))
	}
}

func (f *Finder) makeLists(length int) {
	f.queue, f.slots = make([]uint32, length, length+maxChildren), make([]uint32, length, length+maxChildren)
}

// search returns how many slots it has found, or -1 if they or the nodes on the way did
// not fit. It may write one group of children past the length of either list.
func (t *Tree) search(z *zone, queue, slots []uint32) (found int) {
	outline, n := z.outline(), t.root
	for next, queued := 0, 0; ; next++ {
		if n.isLeaf() {
			found += outline.among(t.boxes[n.first():n.end()], n.first(), slots[found:found+maxChildren])
		} else {
			queued += outline.among(t.nodeBoxes[n.first():n.end()], n.first(), queue[queued:queued+maxChildren])
		}
		if found > len(slots) || queued > len(queue) {
			return -1
		}
		for next < queued && z.reaching(t.nodeBoxes[queue[next]]) == 0 {
			next++
		}
		if next == queued {
			return len(z.keep(slots[:found], t.boxes))
		}
		n = t.nodes[queue[next]]
	}
}

// among lists the boxes that overlap, numbered from first, and returns how many do.
func (o outline) among(boxes []cells, first uint32, list []uint32) (n int) {
	for i, box := range boxes {
		list[n] = first + uint32(i)
		n += o.overlapping(box)
	}
	return n
}

// keep drops the slots whose boxes do not reach into the zone.
func (z *zone) keep(slots []uint32, boxes []cells) []uint32 {
	n := 0
	for _, slot := range slots {
		slots[n] = slot
		n += z.reaching(boxes[slot])
	}
	return slots[:n]
}
