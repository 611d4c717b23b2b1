use crate::languages::check;

#[test]
fn symbols_and_tests() {
    let text = r#"
package cart
type Store interface { Load() error }
type Cart[T any] struct { items []T }
func (c *Cart[T]) Total() (sum int) { return }
var hook = func() {}
func Testify() {}
func TestTotal(t *testing.T) {
    t.Run("is empty", func(t *testing.T) {})
    t.Run(name, func(t *testing.T) {})
}
"#;
    insta::assert_snapshot!(check::outline("cart_test.go", text), @r#"
    2-2 interface Store | Store interface { Load() error }
    2-2 method Store.Load | Load() error
    3-3 struct Cart | Cart[T any] struct { items []T }
    4-4 method Cart.Total | func (c *Cart[T]) Total() (sum int)
    5-5 variable hook | hook = func() {}
    6-6 function Testify | func Testify()
    7-10 function TestTotal [Case] | func TestTotal(t *testing.T)
    8-8 test TestTotal > is empty [Subtest] | t.Run("is empty", func(t *testing.T) {})
    "#);
}

#[test]
fn packages_and_receivers() {
    check::edges(
        r#"
//- go.mod
module example.com/shop/v2
//- shop.go
package shop
type Priced interface { Cost() int }
type Base struct{}
type Item struct { *Base; Parts map[string][]Item }
func Load() (*Item, error) { native(); return nil, nil } // ==> ~os_other:native
//- item.go
package shop
func (b *Base) Close() {}
func (i Item) Cost() int { i.Close(); return 0 } // ==> Base.Close ^Priced.Cost
//- os_windows.go
package shop
func native() {}
//- os_other.go
//go:build !windows
package shop
func native() {}
//- cmd/tool/main.go
package main
import ("os"; "example.com/shop/v2")
func main() {
    item, _ := shop.Load() // ==> Load
    for _, part := range item.Parts["a"] { part.Cost() } // ==> Item.Cost
    var priced shop.Priced = &shop.Item{}
    priced.Cost() // ==> Priced.Cost
    switch it := priced.(type) {
    case shop.Item: it.Close() // ==> Base.Close
    }
    file, _ := os.Open("x")
    defer file.Close()
    for _, row := range []struct{ item shop.Item }{} { row.item.Cost() } // ==> Item.Cost
    run(shop.Load) // ==> &Load
}
"#,
    );
}

#[test]
fn constants_of_an_iota_list_share_its_type() {
    check::edges(
        r"
//- level.go
package level
type Level int
type Unit int
func (l Level) Name() {}
func (u Unit) Name() {}
const (
    Low Level = iota
    High
    Metre Unit = iota
    Mile
)
func show() {
    High.Name() // ==> Level.Name
    Mile.Name() // ==> Unit.Name
}
",
    );
}
