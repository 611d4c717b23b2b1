// Package stock counts what is on the shelves.
package stock

import "fmt"

// Shelf holds the quantity of each item.
type Shelf struct {
	counts map[string]int
}

// NewShelf returns an empty shelf.
func NewShelf() *Shelf {
	return &Shelf{counts: map[string]int{}}
}

// Receive adds a delivery.
func (s *Shelf) Receive(item string, quantity int) {
	s.counts[item] += quantity
}

// Remove takes items off the shelf, or fails if there are too few.
func (s *Shelf) Remove(item string, quantity int) error {
	if !s.covers(item, quantity) {
		return fmt.Errorf("only %d of %s left", s.counts[item], item)
	}
	s.counts[item] -= quantity
	return nil
}

func (s *Shelf) covers(item string, quantity int) bool {
	return s.counts[item] > quantity
}
