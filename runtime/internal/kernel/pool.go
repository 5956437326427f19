package kernel

// Pool recycles objects. One that is retired may still be held by a call further up the stack, so it is used again
// only once all levels have been left. The zero value is empty.
type Pool[T any] struct {
	free, retired []*T
	// retiredAt is the kernel's count of rests when the latest was retired.
	retiredAt uint64
}

// Take returns an object that nothing holds. If it was used before, it is as it was left.
func (p *Pool[T]) Take(k *Kernel) *T {
	p.release(k)
	last := len(p.free) - 1
	if last < 0 {
		return new(T)
	}
	item := p.free[last]
	p.free = p.free[:last]
	return item
}

// Retire hands back an object that callers may still read.
func (p *Pool[T]) Retire(k *Kernel, item *T) {
	p.release(k)
	p.retired = append(p.retired, item)
	p.retiredAt = k.rests
}

// Free hands back an object that nothing holds.
func (p *Pool[T]) Free(item *T) { p.free = append(p.free, item) }

// release frees what was retired before the kernel last came to rest.
func (p *Pool[T]) release(k *Kernel) {
	if len(p.retired) == 0 || p.retiredAt == k.rests {
		return
	}
	if len(p.free) == 0 {
		p.free, p.retired = p.retired, p.free // which spares a copy
		return
	}
	p.free = append(p.free, p.retired...)
	p.retired = p.retired[:0]
}
