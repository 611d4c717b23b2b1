//! `reckon affected`.

use insta::assert_snapshot;

use crate::support::Sandbox;

fn post_office() -> Sandbox {
    Sandbox::with_files(&[
        ("pyproject.toml", "[project]\nname = \"post\"\n"),
        ("uv.lock", "version = 1\n"),
        ("README.md", "Post\n"),
        ("post/rates.py", "BASE_RATE = 2\n\ndef gone():\n    return 0\n"),
        ("post/letter.html", "Dear {name}\n"),
        ("post/unnamed/stamp.svg", "<svg/>\n"),
        (
            "post/mail.py",
            "from post import rates\n\nclass Item:\n    def weight(self):\n        return 1\n\nclass Parcel(Item):\n    def weight(self):\n        return 9\n\ndef postage(item: Item):\n    # By weight.\n    return item.weight() * rates.BASE_RATE\n\ndef letter(name):\n    return open(\"letter.html\").read().format(name=name)\n",
        ),
        (
            "tests/conftest.py",
            "import pytest\n\n@pytest.fixture\ndef name():\n    return \"Ada\"\n",
        ),
        (
            "tests/test_postage.py",
            "from post.mail import Parcel, postage\n\ndef test_parcel():\n    assert postage(Parcel()) == 18\n",
        ),
        (
            "tests/test_letter.py",
            "from post.mail import letter\n\ndef test_greeting(name):\n    assert letter(name)\n",
        ),
        (
            "tests/test_old.py",
            "from post import rates\n\ndef test_old():\n    assert rates.gone() == 0\n",
        ),
    ])
}

#[test]
fn each_sort_of_edit_leads_to_its_tests() {
    let sandbox = post_office();
    let mut told = String::new();
    for (file, old, new) in [
        ("post/mail.py", "return 9", "return 8"),
        ("post/mail.py", "By weight", "By its weight"),
        ("post/rates.py", "= 2", "= 3"),
        ("post/rates.py", "def gone", "def kept"),
        ("post/letter.html", "Dear", "Hello"),
        ("post/unnamed/stamp.svg", "svg", "g"),
        ("tests/conftest.py", "Ada", "Bo"),
        ("tests/test_old.py", "== 0", "== 1"),
        ("uv.lock", "1", "2"),
        ("README.md", "Post", "The post"),
    ] {
        sandbox.edit(file, old, new);
        let answer = sandbox.reckon(&["affected", "--json"]).success().json();
        let (first, count) = (&answer["tests"][0], answer["files"].as_array().unwrap().len());
        told += &format!("{file} {new:?}: {count} files, {} {}\n", first["name"], first["reason"]);
        sandbox.git(&["checkout", "-q", "."]);
    }
    assert_snapshot!(told, @r#"
    post/mail.py "return 8": 1 files, "test_parcel" "postage → Item.weight → Parcel.weight, which changed"
    post/mail.py "By its weight": 0 files, null null
    post/rates.py "= 3": 3 files, "test_parcel" "postage, which uses `BASE_RATE`"
    post/rates.py "def kept": 1 files, "test_old" "the test itself, which uses `gone`"
    post/letter.html "Hello": 1 files, "test_greeting" "letter, which names post/letter.html"
    post/unnamed/stamp.svg "g": 3 files, "test_greeting" "its package has post/unnamed/stamp.svg"
    tests/conftest.py "Bo": 1 files, "test_greeting" "name, which changed"
    tests/test_old.py "== 1": 1 files, "test_old" "the test itself, which changed"
    uv.lock "2": 3 files, "test_greeting" "its package has uv.lock"
    README.md "The post": 0 files, null null
    "#);
}

#[test]
fn the_change_is_the_branch_or_the_paths_given() {
    let sandbox = post_office();
    sandbox.git(&["switch", "-qc", "work"]);
    sandbox.edit("post/mail.py", "return 9", "return 8");
    sandbox.commit("Lighten parcels");
    sandbox.edit("uv.lock", "1", "2");
    sandbox.write("tests/test_new.py", "def test_new(): ...\n");
    assert_snapshot!(sandbox.reckon(&["affected", "--limit", "2"]), @r"
    3 of 3 test files may be affected

    test_parcel  tests/test_postage.py:3  postage → Item.weight → Parcel.weight, which changed
    test_greeting  tests/test_letter.py:3  its package has uv.lock

    There is no telling which tests depend on uv.lock, so all tests of the package are named.
    Files  tests/test_letter.py, tests/test_old.py, tests/test_postage.py
    Compared  1 commit since main, and uncommitted edits
    Untracked, so not followed  tests/test_new.py
    ");
    assert_snapshot!(sandbox.reckon(&["-C", "tests", "affected", "../post/letter.html"]), @r"
    1 of 3 test files may be affected

    test_greeting  tests/test_letter.py:3  letter, which names post/letter.html

    Files  tests/test_letter.py
    ");
    assert_snapshot!(sandbox.reckon(&["affected", "post/missing.py"]), @r#"
    [stderr]
    error: git tracks no file at "post/missing.py"
    hint: Check the path, or track a new file with `git add -N`.
    [exit 2]
    "#);
}

#[test]
fn each_runner_gets_a_command_in_its_own_syntax() {
    let mut told = String::new();
    for (fixture, runners) in [
        ("python", &["pytest", "go"][..]),
        ("typescript", &["vitest", "jest"]),
        ("go", &["go"]),
        ("rust", &["cargo"]),
        ("java", &["maven", "gradle"]),
        ("csharp", &["dotnet"]),
    ] {
        let sandbox = Sandbox::fixture(fixture);
        sandbox.write("Tests/Frost.cs", "class FrostTests { [Fact] public void Warns() {} }\n");
        sandbox.git(&["add", "."]);
        for runner in runners {
            for limit in [&[][..], &["--limit", "1"]] {
                let args = [&["affected", ".", "--runner", runner], limit].concat();
                told += &sandbox.reckon(&args).success().stdout;
            }
        }
    }
    assert_snapshot!(told, @r"
    pytest tests/test_cart.py tests/test_receipt.py
    pytest tests/test_cart.py::test_ten_items_earn_the_bulk_discount
    npx vitest run packages/rooms/test/room.test.ts packages/calendar/test/slot.test.ts
    npx vitest run '--testNamePattern=is locked after the last meeting' packages/rooms/test/room.test.ts
    npx jest packages/rooms/test/room.test.ts packages/calendar/test/slot.test.ts
    npx jest '--testNamePattern=is locked after the last meeting' packages/rooms/test/room.test.ts
    go test ./order ./stock
    go test ./order -run '^(TestPickUnknownItem)$'
    cargo test -p throttle --lib && cargo test -p throttle --test limiter
    cargo test -p throttle --test limiter -- survives_a_clock_that_steps_back
    mvn test -Dsurefire.failIfNoSpecifiedTests=false -Dtest=StatementImporterTest
    mvn test -Dsurefire.failIfNoSpecifiedTests=false '-Dtest=StatementImporterTest#addsDepositsAndWithdrawals'
    ./gradlew test --tests=StatementImporterTest
    ./gradlew test --tests=StatementImporterTest.addsDepositsAndWithdrawals
    dotnet test --filter 'FullyQualifiedName~FrostTests'
    dotnet test --filter 'FullyQualifiedName~FrostTests.Warns'
    ");
}

#[test]
fn a_files_name_stays_text_in_a_command() {
    let sandbox = Sandbox::with_files(&[("tests/test_$(id) it's.py", "def test_a(): ...\n")]);
    let command = sandbox.reckon(&["affected", "tests", "--runner", "pytest"]).success().stdout;
    assert_eq!(command, "pytest 'tests/test_$(id) it'\\''s.py'\n");
}
