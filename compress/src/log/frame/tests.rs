use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Frame, frames_in};

/// Each row is `line => locations`, where a location reads `path|line|column|function|package`.
#[track_caller]
fn check(table: &str) {
    let mut wrong = Vec::new();
    for row in table.lines().filter(|row| !row.trim().is_empty()) {
        let (line, expected) = row.rsplit_once(" =>").unwrap();
        let found = frames_in(line).map(show).collect::<Vec<_>>().join(" & ");
        if found != expected.trim() {
            wrong.push(format!("{row}\n    found {found}"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

fn show(frame: Frame) -> String {
    let number = |number: Option<u32>| number.map(|it| it.to_string());
    let fields =
        [Some(frame.path), number(frame.line), number(frame.column), frame.function, frame.package];
    fields.map(Option::unwrap_or_default).join("|").trim_end_matches('|').to_owned()
}

#[test]
fn python() {
    check(
        r#"
        File "/srv/my shop/café.py", line 18, in <module> => /srv/my shop/café.py|18||<module>
        E     File "C:\shop\cart.py", line 2 => C:\shop\cart.py|2
        File "bin/serve", line 7 in main => bin/serve|7||main
        File "<frozen importlib._bootstrap>", line 241, in _call =>
        tests/test_cart.py:32: in test_total => tests/test_cart.py|32||test_total
        tests/unit tests/test_cart.py:32: AssertionError => tests/unit tests/test_cart.py|32
        ../venv/lib/python3.12/json/decoder.py:9: in loads => ../venv/lib/python3.12/json/decoder.py|9||loads
        SKIPPED [16] tests/test_ui.py:329: needs a terminal => tests/test_ui.py|329
        cart.pyi:4:1: error: Name "x" is not defined  [name-defined] => cart.pyi|4|1
        --> shop/cart.py:1:8 => shop/cart.py|1|8
        ::error title=Ruff,file=shop/my cart.py,line=3,col=8,endLine=3::unused => shop/my cart.py|3|8
        WARNING  shop:cart.py:12 low stock => cart.py|12
        "#,
    );
}

#[test]
fn javascript() {
    check(
        r"
        at Cart.sum [as total] (src/cart.ts:40:22) => src/cart.ts|40|22|Cart.sum
        at async load (/srv/my shop (old)/a.js:1:2) => /srv/my shop (old)/a.js|1|2|load
        at new Cart (my shop/a.js:1:2) => my shop/a.js|1|2|Cart
        at C:\Users\Zoë Ng\shop\a.js:1:2 => C:\Users\Zoë Ng\shop\a.js|1|2
        at file:///C:/my%20shop/a.mjs?t=17:3:9 => file:///C:/my%20shop/a.mjs|3|9
        at run (node:internal/main/run:28:49) => node:internal/main/run|28|49|run
        at main (/srv/shop/bin/serve:3:1) => /srv/shop/bin/serve|3|1|main
        at Page (webpack-internal:///(rsc)/./app/page.tsx:9:3) => app/page.tsx|9|3|Page
        total@http://localhost:5173/src/cart.ts?v=1a:4:2 => src/cart.ts|4|2
        at eval (eval at run (/srv/a.js:1:2), <anonymous>:3:4) => /srv/a.js|1|2
        ❯ Cart.total src/cart.ts:226:18 => src/cart.ts|226|18|Cart.total
        ❯ Cart.total src/my shop/cart.ts:2:1 => src/my shop/cart.ts|2|1|Cart.total
        app/(shop)/[id]/page.tsx(19,8): error TS2339: no => app/(shop)/[id]/page.tsx|19|8
        ##[error]src\till.ts(8,3): error TS2322: no => src\till.ts|8|3
        packages/@shop/a+b/$id.ts:30:7 - error TS2741: no => packages/@shop/a+b/$id.ts|30|7
        Found 1 error in src/types.ts:31 => src/types.ts|31
        /srv/a.js: line 3, col 5, Error - no => /srv/a.js|3|5
        ╭─[src/a.ts:3:5] => src/a.ts|3|5
        ",
    );
}

#[test]
fn rust_and_go() {
    check(
        r"
        thread 'a' (81) panicked at tests/req.rs:205:5: => tests/req.rs|205|5
        thread 'a' panicked at 'no', src/lib.rs:2:5 => src/lib.rs|2|5
        at ./src/parse.rs:174:49 => ./src/parse.rs|174|49
        --> crates/my shop/src/lib.rs:6:1 => crates/my shop/src/lib.rs|6|1
        [src/main.rs:2:5] total = 3 => src/main.rs|2|5
        at \\?\C:\shop\src\lib.rs:4 => \\?\C:\shop\src\lib.rs|4
        /Users/Zoë Ng/shop/cart.go:573 +0x12 => /Users/Zoë Ng/shop/cart.go|573
        C:/shop/cart.go:5 +0x12 => C:/shop/cart.go|5
        cart_test.go:14: see a.go:1 and b.go:2 => cart_test.go|14 & a.go|1 & b.go|2
        vet: ./cart.go:3:2: undefined: x => ./cart.go|3|2
        Error Trace: /srv/shop@v1.2.0/cart_test.go:21 => /srv/shop@v1.2.0/cart_test.go|21
        ",
    );
}

#[test]
fn jvm() {
    check(
        r"
        at app//shop.till.Cart$Line.lambda$sum$0(Cart.java:37) => Cart.java|37||Cart$Line.lambda$sum$0|shop.till
        at java.base@21.0.1/java.util.List.get(List.java:4) ~[na:na] => List.java|4||List.get|java.util
        at org.apache.maven.Cli.main (Cli.java:3) => Cli.java|3||Cli.main|org.apache.maven
        at shop.CartTest.adds up at once(CartTest.kt:12) => CartTest.kt|12||CartTest.adds up at once|shop
        shop.Cart.<init>(Cart.java:5) => Cart.java|5||Cart.<init>|shop
        at Main.main(Main.java:3) => Main.java|3||Main.main
        org.opentest4j.AssertionFailedError at CartTest.java:221 => CartTest.java|221
        [ERROR] /ci/my shop@2/Route.java:[44,17] cannot find symbol => /ci/my shop@2/Route.java|44|17
        [ERROR] /C:/shop/Route.java:[44] no => C:/shop/Route.java|44
        e: file:///srv/Cart.kt:3:9 Unresolved reference => file:///srv/Cart.kt|3|9
        e: /srv/Cart.kt: (3, 9): Unresolved reference => /srv/Cart.kt|3|9
        Build file '/srv/my shop/build.gradle' line: 12 => /srv/my shop/build.gradle|12
        ",
    );
}

#[test]
fn dotnet_in_any_language() {
    check(
        r"
        at Till.Drawer.Open(Int32 n) in D:\a\Till Core\Drawer.cs:line 19 => D:\a\Till Core\Drawer.cs|19||Till.Drawer.Open
        bei Till.Drawer.Open() in C:\Program Files (x86)\D.cs:Zeile 19. => C:\Program Files (x86)\D.cs|19||Till.Drawer.Open
        à Till.Drawer.Open() dans /_/Drawer.cs:ligne 19 => /_/Drawer.cs|19||Till.Drawer.Open
        в Till.Drawer.Open() в C:\касса\Drawer.cs:строка 19 => C:\касса\Drawer.cs|19||Till.Drawer.Open
        場所 Till.Drawer.Open() 場所 C:\a\Drawer.cs:行 19 => C:\a\Drawer.cs|19||Till.Drawer.Open
        at Till.Drawer.Open() in /_/my till/Drawer.cs:61 => /_/my till/Drawer.cs|61||Till.Drawer.Open
        1>C:\my till\A.cs(17,13,17,20): error CS0103: no [C:\my till\A.csproj] => C:\my till\A.cs|17|13
        /srv/Tests.cs(34,0): at Till.Tests.Rounds() => /srv/Tests.cs|34|0
        A.csproj(4): error MSB4025: no => A.csproj|4
        ",
    );
}

#[test]
fn other_tools() {
    check(
        r"
        make: *** [Makefile:12: test] Error 1 => Makefile|12
        ERROR: /ci/route/BUILD.bazel:3:11: failed => /ci/route/BUILD.bazel|3|11
        ./spec/cart_spec.rb:4:in `total' => ./spec/cart_spec.rb|4||total
        Died at lib/Cart.pm line 9. => lib/Cart.pm|9
        Parse error in /srv/cart.php on line 3 => /srv/cart.php|3
        ./ci/run.sh: line 4: tsc: command not found => ./ci/run.sh|4
        /usr/bin/tool failed to read src/a.c:3 => src/a.c|3
        ",
    );
}

#[test]
fn lookalikes_are_not_locations() {
    check(
        r"
        10:11:12.345 took 0:00:03 on 10.0.0.1:8080 =>
        connect to registry.example.com:443 or https://example.com:8443/a =>
        see https://example.com/shop/src/index.ts:12 =>
        pulled docker.io/library/python:3 and org.shop:cart.api:1.2.3 =>
        postgres://db.example.sh:5432/shop =>
        expect(grid.at(1,2)).toBe(items.get(3)) =>
        if cart.total(1, 2): =>
        ✓ src/cart.test.ts (5 tests) 75ms =>
        cart.py:0 cart.py:99999999999 =>
        ",
    );
}

#[test]
fn library_frames_are_told_from_the_projects() {
    let is_external = |line| frames_in(line).next().unwrap().looks_external();
    for line in [
        r"C:\venv\Lib\site-packages\a\b.py:1",
        "/opt/python/lib/python3.12/json/decoder.py:1",
        "at f (node_modules/a/index.js:1:1)",
        "at f (node:fs:1:1)",
        "at /rustc/5980/library/std/src/rt.rs:1:1",
        "/home/a/.cargo/registry/src/x/serde-1.0.0/src/de.rs:1",
        "/opt/go/1.26.0/x64/src/testing/testing.go:1 +0x1",
        "at org.junit.platform.Node.run(Node.java:1)",
    ] {
        assert!(is_external(line), "{line}");
    }
    for line in [
        "/home/a/go/src/example.test/shop/cart.go:1",
        "src/runtime/cart.go:1",
        "internal/cart.go:1",
        "/usr/src/app/lib/cart.js:1",
        "at javanese.Cart.total(Cart.java:1)",
    ] {
        assert!(!is_external(line), "{line}");
    }
}

/// Lines made of the pieces that the scanner gives a meaning to.
fn hostile_line() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    const PIECES: [&str; 44] = [
        "a", "é", "行", "❯ ", "\u{a0}", " ", " ", ".py", ".java", ".cs", ".", "/", "\\", ":", ":", "(", ")", "[", "]", "1",
        "23", ",", "\"", "'", "at ", " in ", ") ", ", line ", ":line ", "file://", "http://", "localhost", "webpack://",
        "C:", "?", "=", "file=", ",line=", "node:", "./", "[ERROR", ": ", "a.py:1", "Makefile",
    ];
    prop::collection::vec(prop::sample::select(&PIECES[..]), 0..24)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_path_is_text_of_its_line(line in hostile_line()) {
        for frame in frames_in(&line) {
            prop_assert!(!frame.path.is_empty() && line.contains(&frame.path));
            prop_assert!(frame.line > Some(0));
        }
    }

    #[test]
    fn a_printed_location_is_read_back(
        path in r"(/|C:\\)[a-zé]{3}x( [A-Z][a-z]{3})?[/\\][a-z_]{1,8}\.(ts|cs|py)",
        number in 1u32..100_000,
        spelling in prop::sample::select(&[
            "P:N:1: error", "P(N,1): error", "  at f (P:N:1)", "  at P:N:1", "File \"P\", line N", "[ERROR] P:[N,1] no",
            "  em A.B() na P:linha N",
        ][..]),
    ) {
        let line = spelling.replace('N', &number.to_string()).replace('P', &path);
        let found: Vec<_> = frames_in(&line).map(|frame| (frame.path, frame.line)).collect();
        prop_assert_eq!(found, [(path, Some(number))], "{}", line);
    }
}
