//! `reckon owner`.

use insta::assert_snapshot;

use crate::support::Sandbox;

#[test]
fn a_line_comes_with_its_context() {
    assert_snapshot!(Sandbox::broken_shop().reckon(&["owner", "src/shop/pricing.py:10", "--limit", "3"]), @r"
    src/shop/pricing.py:10  in bulk_discount
         9 │ def bulk_discount(amount: int, quantity: int) -> int:
      > 10 │     if quantity > BULK_QUANTITY:
        11 │         return amount * BULK_PERCENT // 100
        12 │     return 0
      called by  line_price  src/shop/pricing.py:17
      tested by  test_ten_items_earn_the_bulk_discount  tests/test_cart.py:16
                 test_small_order_pays_shipping  tests/test_cart.py:6
                 test_large_order_ships_free  tests/test_cart.py:11  and 1 more
      package    shop  pyproject.toml
      owners     @shop/billing
      history    190995fa 2026-01-01 Tidy the discount rules
                 1aec7a71 2026-01-01 Start the project
    ");
}

#[test]
fn any_spelling_of_a_location_works() {
    let sandbox = Sandbox::broken_shop();
    let absolute = format!("{}:10:5", sandbox.path("src/shop/pricing.py").display());
    for (folder, location) in [
        (".", absolute.as_str()),
        (".", "/home/runner/work/shop/shop/src/shop/pricing.py:10:5:"),
        (".", r"D:\a\shop\shop\src\shop\pricing.py:10"),
        ("src/shop", "pricing.py:10"),
        ("tests", "../src/shop/pricing.py:10"),
    ] {
        let answer = sandbox.reckon(&["-C", folder, "owner", location, "--json"]).success().json();
        assert_eq!(answer["location"]["owner"]["symbol"], "bulk_discount", "{location}");
    }
}

#[test]
fn a_refusal_is_a_negative_answer_and_a_malformed_location_is_an_error() {
    let sandbox = Sandbox::with_files(&[("a/util.py", "x = 1\n"), ("b/util.py", "y = 1\n")]);
    let answers = ["util.py:1", "a/util.py:9", "a/util.py:9-1"]
        .map(|it| sandbox.reckon(&["owner", it]).to_string());
    assert_snapshot!(answers.concat(), @r#"
    util.py:1  several tracked files fit (ambiguous)
      a/util.py
      b/util.py
    [exit 1]
    a/util.py:9  the file has no such line (line-out-of-range)
    [exit 1]
    [stderr]
    error: "a/util.py:9-1" is not a location
    hint: Give a name, a test's id, a file, PATH:LINE or PATH:LINE-LINE.
    [exit 2]
    "#);
}

#[test]
fn a_line_of_another_commit_is_carried_to_today() {
    let sandbox = Sandbox::broken_shop();
    sandbox.edit(
        "src/shop/pricing.py",
        "BULK_QUANTITY = 10",
        "# Prices are in cents.\nBULK_QUANTITY = 10",
    );
    let answer = sandbox.reckon(&["owner", "src/shop/pricing.py:10", "--at", "HEAD"]).success();
    assert_snapshot!(answer.stdout.lines().next().unwrap(), @"src/shop/pricing.py:11  in bulk_discount  (line 10 when the log was printed)");
}

#[test]
fn an_answer_from_a_stale_index_says_so() {
    let sandbox = Sandbox::with_files(&[("a.py", "def old():\n    pass\n")]);
    sandbox.reckon(&["index"]).success();
    sandbox.write("a.py", "def renamed():\n    pass\n");
    let answer = sandbox.reckon(&["owner", "a.py:2", "--no-refresh"]);
    assert!(answer.stdout.ends_with("stale or missing: run `reckon index`.\n"), "{answer}");
}

#[test]
fn the_history_is_that_of_the_symbols_own_lines() {
    let sandbox = Sandbox::with_files(&[("a.py", "def one():\n    return 1\n")]);
    sandbox.write("a.py", "def two():\n    return 2\n\ndef one():\n    return 1\n");
    sandbox.commit("Add two");
    sandbox.edit("a.py", "return 1", "return 11");
    sandbox.commit("Change one");
    sandbox.edit("a.py", "return 2", "total = 2\n    return total");
    sandbox.commit("Change two");
    sandbox.edit("a.py", "def two", "import os\n\ndef two");
    let history = |location| {
        let recent =
            sandbox.reckon(&["owner", location, "--json"]).json()["location"]["recent"].take();
        Vec::from_iter(
            recent.as_array().unwrap().iter().map(|it| it["subject"].as_str().unwrap().to_owned()),
        )
    };
    assert_eq!(history("a.py:4"), ["Change two", "Add two"]);
    assert_eq!(history("a.py:8"), ["Change one", "Start the project"]);
}

#[test]
fn a_symbol_is_found_by_any_name_for_it() {
    for (fixture, name, identity) in [
        ("python", "subtotal", "src/shop/cart.py::Cart.subtotal"),
        ("python", "shop.cart.Cart.total", "src/shop/cart.py::Cart.total"),
        ("python", "src/shop/cart.py::Cart.add", "src/shop/cart.py::Cart.add"),
        ("python", "src/shop/cart.py:11-12", "src/shop/cart.py::Cart.add"),
        (
            "python",
            "test_cart.py::test_large_order_ships_free[a.b]",
            "::test_large_order_ships_free",
        ),
        ("go", "TestRemove/an_unknown_item", "::TestRemove"),
        ("java", "StatementImporterTest#readsThousandsSeparators", "Test.readsThousandsSeparators"),
        ("typescript", "is locked after the last meeting", "> is locked after the last meeting"),
    ] {
        let answer = Sandbox::fixture(fixture).reckon(&["owner", name, "--json"]);
        let found = answer.json()["location"]["owner"]["identity"].take();
        assert!(found.as_str().is_some_and(|it| it.contains(identity)), "{name}: {answer}");
    }
}

#[test]
fn an_unclear_name_lists_what_it_may_mean() {
    let sandbox = Sandbox::with_files(&[
        ("a.py", "def total(): ...\nclass Cart:\n    def total(self): ...\n"),
        ("b.py", "def total(): ...\n"),
    ]);
    let answers = ["total", "totl", "Basket.total", "zebra"]
        .map(|it| sandbox.reckon(&["owner", it]).to_string());
    assert_snapshot!(answers.concat(), @r"
    total  several symbols have this name; give one of these
      a.py::Cart.total
      a.py::total
      b.py::total
    [exit 1]
    totl  no tracked file, symbol or test has this name; these are nearest
      a.py::total
      a.py::Cart.total
      b.py::total
    [exit 1]
    Basket.total  no tracked file, symbol or test has this name; these are nearest
      a.py::total
      a.py::Cart.total
      b.py::total
    [exit 1]
    zebra  no tracked file, symbol or test has this name
    [exit 1]
    ");
    sandbox.reckon(&["owner", "a.py::total"]).success();
}

#[test]
fn a_file_has_the_callers_of_all_it_holds_at_any_depth() {
    let args = ["owner", "src/shop/pricing.py", "--depth", "3", "--limit", "2"];
    assert_snapshot!(Sandbox::broken_shop().reckon(&args), @r"
    src/shop/pricing.py
      called by  Cart.subtotal  src/shop/cart.py:17
                   test_ten_items_earn_the_bulk_discount  tests/test_cart.py:16
                 Cart.total  src/shop/cart.py:21
                   render_receipt  src/shop/receipt.py:10
                     test_receipt_ends_with_the_total  tests/test_receipt.py:13
                   test_small_order_pays_shipping  tests/test_cart.py:6
      tested by  test_small_order_pays_shipping  tests/test_cart.py:6
                 test_large_order_ships_free  tests/test_cart.py:11  and at least 1 more
      package    shop  pyproject.toml
      owners     @shop/billing
      history    190995fa 2026-01-01 Tidy the discount rules
                 1aec7a71 2026-01-01 Start the project
      holds      bulk_discount  9-12
                 line_price  15-17
                 shipping_fee  20-21
    ");
}

#[test]
fn case_matters_where_git_says_that_it_does() {
    let sandbox = Sandbox::with_files(&[("Src/Cart.py", "x = 1\n")]);
    for (ignores_case, status) in [("false", 1), ("true", 0)] {
        sandbox.git(&["config", "core.ignoreCase", ignores_case]);
        assert_eq!(sandbox.reckon(&["owner", "src/cart.py:1"]).status, Some(status));
    }
}
