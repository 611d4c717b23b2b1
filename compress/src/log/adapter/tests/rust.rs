use insta::assert_snapshot;

use super::check;

#[test]
fn a_panic_with_its_backtrace() {
    let log = r"
     Running tests/fares.rs (target/debug/deps/fares-0a1b2c3d4e5f6a7b)

running 2 tests
test refuses_minus - should panic ... ok
test child ... FAILED

failures:

---- child stdout ----

thread 'child' (41) panicked at src/band.rs:9:5:
assertion `left == right` failed
  left: 8
 right: 4
stack backtrace:
   0: core::panicking::panic_fmt
             at /rustc/0a1b/library/core/src/panicking.rs:80:14
   1: fares::child
             at ./tests/fares.rs:6:5

failures:
    child

test result: FAILED. 1 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s
";
    assert_snapshot!(check(log), @r"
    Failed (cargo)
    Test fares > tests/fares.rs > child
      | assertion `left == right` failed
      | left: 8
      | right: 4
      at src/band.rs:9
      at /rustc/0a1b/library/core/src/panicking.rs:80
      at ./tests/fares.rs:6
    ");
}

#[test]
fn a_stack_overflow_aborts_the_run() {
    let log = r"
running 3 tests
test deck::tests::empty ... ok

thread 'deck::tests::nested' has overflowed its stack
fatal runtime error: stack overflow
error: test failed, to rerun pass `--lib`

Caused by:
  process didn't exit successfully: `target/debug/deps/ferry-0a1b` (signal: 6, SIGABRT: process abort signal)
";
    assert_snapshot!(check(log), @r"
    Failed (cargo)
    Crash deck > tests > nested
      | thread 'deck::tests::nested' has overflowed its stack
      | fatal runtime error: stack overflow
    ");
}

#[test]
fn nextest_lists_each_failure_twice() {
    let log = r"
        PASS [   0.004s] (1/3) ferry band::tests::adult
        FAIL [   0.005s] (2/3) ferry::fares child
  stderr ───
    thread 'child' panicked at tests/fares.rs:6:5:
    no band for age 7

     TIMEOUT [  60.002s] (3/3) ferry::fares queue
────────────
     Summary [  60.010s] 3 tests run: 1 passed, 1 failed, 1 timed out, 0 skipped
        FAIL [   0.005s] (2/3) ferry::fares child
     TIMEOUT [  60.002s] (3/3) ferry::fares queue
error: test run failed
";
    assert_snapshot!(check(log), @r"
    Failed (cargo)
    Test ferry::fares > child
      | no band for age 7
      at tests/fares.rs:6
    Timeout ferry::fares > queue
    ");
}

#[test]
fn a_warning_is_no_failure_but_an_error_is() {
    let log = r#"
warning: unused variable: `tide`
 --> src/dock.rs:3:9
  |
3 |     let tide = 1;
  |         ^^^^

error[E0308]: mismatched types
  --> src/band.rs:12:5
   |
12 |     "four"
   |     ^^^^^^ expected `u32`, found `&str`

error: could not compile `ferry` (lib) due to 1 previous error; 1 warning emitted
"#;
    assert_snapshot!(check(log), @r"
    Failed (cargo)
    Compile
      | error[E0308]: mismatched types
      | expected `u32`, found `&str`
      at src/band.rs:12
    ");
}

#[test]
fn json_messages_are_read_as_their_text() {
    let log = r#"
{"reason":"compiler-artifact","package_id":"anyerror 1.0.0","fresh":true}
{"reason":"compiler-message","message":{"rendered":"error[E0432]: unresolved import `tide`\n --> src/lib.rs:1:5\n"}}
{"reason":"build-finished","success":false}
"#;
    assert_snapshot!(check(log), @r"
    Failed (cargo)
    Compile
      | error[E0432]: unresolved import `tide`
      at src/lib.rs:1
    ");
}

#[test]
fn a_line_of_a_generated_doctest_is_not_the_files() {
    let log = "---- src/lib.rs - fare (line 672) stdout ----\nthread 'main' panicked at src/lib.rs:7:1:\nno band\n\nfailures:\n";
    assert_snapshot!(check(log), @r"
    Failed (cargo)
    Test src/lib.rs > src/lib.rs - fare (line 672)
      | no band
      at src/lib.rs:672
      at src/lib.rs:672
    ");
}

#[test]
fn a_doctest_has_its_line_and_a_wrong_panic_its_expectation() {
    let log = r#"
---- src/lib.rs - fare (line 3) stdout ----
thread 'main' panicked at /srv/ferry/target/rustdoctestAb12/doctest_bundle_2024.rs:6:1:
assertion failed: fare(7) == 4

---- refuses stdout ----
thread 'refuses' panicked at src/lib.rs:9:5:
no band
note: panic did not contain expected string
      panic message: "no band"
 expected substring: "too old"

failures:
"#;
    assert_snapshot!(check(log), @r#"
    Failed (cargo)
    Test src/lib.rs > src/lib.rs - fare (line 3)
      | assertion failed: fare(7) == 4
      at /srv/ferry/target/rustdoctestAb12/doctest_bundle_2024.rs:6
      at src/lib.rs:3
    Test refuses
      | note: panic did not contain expected string
      | panic message: "no band"
      | expected substring: "too old"
      at src/lib.rs:9
    "#);
}
