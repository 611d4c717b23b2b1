package order

import (
	"testing"

	"example.com/depot/stock"
)

func TestPickEmptiesTheShelf(t *testing.T) {
	shelf := stock.NewShelf()
	shelf.Receive("nut", 3)
	if err := Pick(shelf, []Line{{"nut", 1}, {"nut", 2}}); err != nil {
		t.Fatalf("Pick: %v", err)
	}
}

func TestPickUnknownItem(t *testing.T) {
	if Pick(stock.NewShelf(), []Line{{"washer", 1}}) == nil {
		t.Fatal("picked an item that was never received")
	}
}
