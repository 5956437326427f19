package navmesh

// queue is a binary heap of a search's steps, least priority first. Package container/heap would allocate for each
// entry, and call through an interface for each comparison.
type queue []queued

type queued struct {
	priority float64
	step     int32
}

func (q *queue) push(entry queued) {
	*q = append(*q, entry)
	heap := *q
	i := len(heap) - 1
	for i > 0 && entry.priority < heap[(i-1)/2].priority {
		heap[i] = heap[(i-1)/2]
		i = (i - 1) / 2
	}
	heap[i] = entry
}

func (q *queue) pop() queued {
	heap := *q
	first, last := heap[0], heap[len(heap)-1]
	heap = heap[:len(heap)-1]
	*q = heap
	i := 0
	for child := 1; child < len(heap); child = 2*i + 1 {
		if child+1 < len(heap) && heap[child+1].priority < heap[child].priority {
			child++
		}
		if last.priority <= heap[child].priority {
			break
		}
		heap[i] = heap[child]
		i = child
	}
	if len(heap) > 0 {
		heap[i] = last
	}
	return first
}
