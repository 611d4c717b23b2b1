//! Exports, in other clones and in later releases.

use serde_json::json;

use super::{edges, shop, work};
use crate::support::{Sandbox, project_root};

fn exported(sandbox: &Sandbox) -> Vec<u8> {
    work(sandbox, &["--export", "shop.index"]);
    std::fs::read(sandbox.path("shop.index")).unwrap()
}

#[test]
fn another_clone_parses_only_what_differs() {
    let original = shop();
    let export = exported(&original);
    let root = original.root().to_str().unwrap().as_bytes();
    assert!(!export.windows(root.len()).any(|window| window == root));

    let clone = shop();
    clone.git(&["mv", "cart.py", "basket.py"]);
    clone.edit("other.py", "...", "pass");
    clone.commit("Move on");
    clone.git(&["checkout", "-q", "--detach"]);
    clone.write("shop.index", export);
    assert_eq!(work(&clone, &["--import", "shop.index"]), json!([1, 2, 3]));
    assert_eq!(edges(&clone), edges(&original).replace("cart.py", "basket.py"));
}

#[test]
fn a_damaged_export_is_refused_and_the_index_stays() {
    let sandbox = shop();
    let export = exported(&sandbox);
    let mut flipped = export.clone();
    flipped[export.len() / 2] ^= 1;
    let newer = [b"reckon-index 2\n", &export[15..]].concat();
    let refusals =
        [&flipped, &export[..export.len() - 1], &newer, b"", b"PK\x03\x04"].map(|bytes| {
            sandbox.write("bad.index", bytes);
            let error = sandbox.reckon(&["index", "--import", "bad.index", "--json"]).json();
            sandbox.reckon(&["index", "--check"]).success();
            error["error"]["message"].as_str().unwrap().to_owned()
        });
    insta::assert_snapshot!(refusals.join("\n"), @r"
    cannot import the index: the export is damaged or cut off
    cannot import the index: the export is damaged or cut off
    cannot import the index: the export is damaged, or a newer reckon wrote it
    cannot import the index: the file is not an export of reckon
    cannot import the index: the file is not an export of reckon
    ");
}

#[test]
fn an_export_replaces_only_an_earlier_one() {
    let sandbox = shop();
    let export = exported(&sandbox);
    sandbox.write("shop.index", &export[..5]);
    assert!(exported(&sandbox) == export);

    let source = std::fs::read(sandbox.path("cart.py")).unwrap();
    let error = sandbox.reckon(&["index", "--export", "cart.py", "--json"]).json();
    assert_eq!(error["error"]["message"], "cart.py exists, and is not an export of reckon");
    assert_eq!(std::fs::read(sandbox.path("cart.py")).unwrap(), source);
}

/// The file is what the first release exported for this project. Never write it again.
#[test]
fn an_export_of_format_1_still_imports() {
    let sandbox = shop();
    let released = project_root().join("tests/index/format-1.index");
    work(&sandbox, &["--import", released.to_str().unwrap()]);
    assert_eq!(edges(&sandbox), edges(&shop()));
    assert!(exported(&sandbox) == exported(&shop()), "the facts have changed: raise FORMAT");
}

/// Facts of one format must be alike, or an upgrade would take old ones for fresh. If a checksum
/// changes while its fixture has not, raise `FORMAT`, which is the first number.
#[test]
fn facts_change_only_with_their_format() {
    let stamps = ["python", "typescript", "rust", "go", "java", "csharp"].map(|fixture| {
        let export = exported(&Sandbox::fixture(fixture));
        format!(
            "{} {fixture} {:016x}",
            export[15],
            u64::from_le_bytes(*export.last_chunk().unwrap())
        )
    });
    insta::assert_snapshot!(stamps.join("\n"), @r"
    4 python f33c413e63361a92
    4 typescript 8195af4b0404cff5
    4 rust 7469d5a1ec4e5055
    4 go 4bbe045b88a95334
    4 java 3e1b65b19ff93f63
    4 csharp 7f48f2fe549f795b
    ");
}
