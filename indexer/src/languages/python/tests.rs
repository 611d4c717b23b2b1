use crate::languages::check;

#[test]
fn symbols_and_tests() {
    let text = r#"
class Cart:
    def __init__(self): ...
    @property
    def total(self) -> int:
        def inner(): ...
@pytest.fixture
def cart(): ...
class TestCart:
    def setUp(self): ...
    @pytest.mark.parametrize("n", [1])
    async def test_total(self,
                         n): ...
def broken(:
    pass
def after(): ...
"#;
    insta::assert_snapshot!(check::outline("test_cart.py", text), @r"
    1-5 class Cart | class Cart
    2-2 constructor Cart.__init__ | def __init__(self)
    3-5 property Cart.total | def total(self) -> int
    5-5 function Cart.total.inner | def inner()
    6-7 function cart [Fixture] | def cart()
    8-12 class TestCart | class TestCart
    9-9 method TestCart.setUp [Setup] | def setUp(self)
    10-12 method TestCart.test_total [Case] | async def test_total(self, n)
    13-14 function broken | def broken(
    15-15 function after | def after()
    ");
}

#[test]
fn imports_and_layouts() {
    check::edges(
        r#"
//- app/src/shop/__init__.py
from .pricing import *
from .cart import Cart as Basket
//- app/src/shop/pricing.py
def price(): ...
//- app/src/shop/json.py
def loads(): ...
//- app/src/shop/cart.py
import json
from . import pricing
class Cart:
    def total(self, price=None):
        json.loads("")
        price()
        return pricing.price()  # ==> price
//- tools/spaced/inner.py
def helper(): ...
//- checks/test_shop.py
import shop, shop.json as own
from tools.spaced import inner
shop.price()  # ==> price
shop.Basket().total()  # ==> Cart Cart.total
own.loads()  # ==> loads
inner.helper()  # ==> helper
"#,
    );
}

#[test]
fn receivers() {
    check::edges(
        r#"
//- a.py
from typing import Generic, Iterator, Optional, TypeVar
T = TypeVar("T")
class Item:
    def cost(self): ...
    def append(self): ...
    def __add__(self, other): ...
class Fee:
    def cost(self): ...
    def waive(self): ...
class Box(Generic[T]):
    def __init__(self, held: T):
        self.held = held
    def open(self) -> "Optional[T]": ...
    @property
    def fee(self):
        return Fee()  # ==> Fee
    @classmethod
    def empty(cls):
        return cls(None)  # ==> Box.__init__
class Gift(Box[Item]):
    def open(self):  # ==> ^Box.open
        return super().open().cost()  # ==> Box.open Item.cost
def each() -> Iterator[tuple[int, Item]]: ...
def use(box: Box[Fee], fees: dict[str, Fee], unknown):
    box.open().cost()  # ==> Box.open Fee.cost
    box.fee.cost()  # ==> &Box.fee Fee.cost
    Box(Item()).held.cost()  # ==> Box.__init__ Item Item.cost
    Gift(None)  # ==> Gift &Box.__init__
    for _, item in each():  # ==> each
        (item + item).cost()  # ==> &Item.__add__ Item.cost
    [fee.cost() for fee in fees.values()]  # ==> Fee.cost
    if isinstance(unknown, Item):
        unknown.cost()  # ==> Item.cost
    unknown.cost()  # ==> ?Item.cost ?Fee.cost
    unknown.waive()  # ==> ~Fee.waive
    unknown.append(1)
    open("x").waive()
    TABLE[unknown]()  # ==> ?each ?use ?retry
    map(each, [])  # ==> &each
def retry(action=each):
    action()  # ==> ~each
TABLE = {1: each, 2: use, 3: retry}
"#,
    );
}

#[test]
fn fixtures_and_decorators() {
    check::edges(
        r#"
//- lib.py
class Db:
    def query(self): ...
class Other:
    def query(self): ...
def logged(function): ...
@logged  # ==> @logged
def work(): ...
//- tests/conftest.py
from lib import Db
@pytest.fixture
def db():
    yield Db()  # ==> Db
@pytest.fixture(name="alias")
def make(db):  # ==> +db
    return db
//- tests/unit/test_db.py
def test_query(db, alias, tmp_path):  # ==> +db +make
    db.query()  # ==> Db.query
    alias.query()  # ==> Db.query
"#,
    );
}

#[test]
fn cycles_end() {
    check::edges(
        r#"
//- a.py
from b import *
class A(B):
    def own(self): ...
x = y
//- b.py
from a import *
class B(A): ...
y = x
def loop():
    return loop().more()  # ==> loop
B().own()  # ==> B A.own
x.missing(missing())
"#,
    );
}
