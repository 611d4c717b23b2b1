// Package order picks customers' orders from stock.
package order

import (
	"fmt"

	"example.com/depot/stock"
)

// Line is one item of an order.
type Line struct {
	Item     string
	Quantity int
}

// Pick removes each line from the shelf, stopping at the first that is short.
func Pick(shelf *stock.Shelf, lines []Line) error {
	for i, line := range lines {
		if err := shelf.Remove(line.Item, line.Quantity); err != nil {
			return fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return nil
}
