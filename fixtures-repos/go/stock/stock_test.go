package stock

import "testing"

func TestRemove(t *testing.T) {
	cases := []struct {
		name     string
		quantity int
		wantErr  bool
	}{
		{"some", 2, false},
		{"the last one", 5, false},
		{"too many", 6, true},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			shelf := NewShelf()
			shelf.Receive("bolt", 5)
			if err := shelf.Remove("bolt", c.quantity); (err != nil) != c.wantErr {
				t.Errorf("Remove(%d) = %v, want error: %t", c.quantity, err, c.wantErr)
			}
		})
	}
}
