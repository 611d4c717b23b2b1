use proptest::prelude::*;

use super::{Layout, Locator};
use crate::tests::{Project, seeded};
use crate::{Reference, Scope};

/// Each line of `log` is `states FOLDER`, or `PATH[:LINE][ | CONTEXT] => FILE or reason`.
#[track_caller]
fn check(files: &[&str], log: &[&str]) {
    check_in(&Project::new(files), log);
}

#[track_caller]
fn check_in(project: &Project, log: &[&str]) {
    let folders: Vec<String> =
        log.iter().filter_map(|line| line.strip_prefix("states ")).map(str::to_owned).collect();
    let cases: Vec<_> = log.iter().filter_map(|line| line.split_once(" => ")).collect();
    let locator =
        Locator::new(layout(project), &folders, cases.iter().map(|(text, _)| reference(text)));
    let outcome = |text| {
        locator
            .locate(&reference(text))
            .map_or_else(|refusal| refusal.reason.code(), |(file, _)| file)
    };
    assert_eq!(cases.iter().map(|&(text, _)| (text, outcome(text))).collect::<Vec<_>>(), cases);
}

fn layout(project: &Project) -> Layout<'_> {
    let paths = project.snapshot.files.iter().map(|file| file.path.as_str().into()).collect();
    Layout::new(&project.repo, &project.snapshot, paths)
}

fn reference(text: &str) -> Reference<'_> {
    let (place, context) = text.split_once(" | ").unwrap_or((text, ""));
    let with_line =
        place.rsplit_once(':').and_then(|(path, line)| Some((path, Some(line.parse().ok()?))));
    let (path, line) = with_line.unwrap_or((place, None));
    let mut reference = Reference { path, line, ..Reference::default() };
    for (kind, name) in context.split(", ").filter_map(|part| part.split_once(' ')) {
        match kind {
            "in" => reference.scope = Some(Scope::Folder(name)),
            "member" => reference.scope = Some(Scope::Workspace(name)),
            "go" => reference.scope = Some(Scope::GoPackage(name)),
            _ => reference.jvm_package = Some(name),
        }
    }
    reference
}

#[test]
fn every_spelling_of_a_path_is_the_same_file() {
    let project = Project::new(&["src/café au lait/Cart.ts"]);
    for path in [
        "./src//café au lait/./Cart.ts",
        r"src\café au lait\Cart.ts",
        r"D:\a\1\s\SRC\café au lait\cart.ts",
        r"\\?\C:\shop\src\café au lait\Cart.ts",
        r"\\server\share\src\café au lait\Cart.ts",
        "file:///ci/shop/src/caf%C3%A9%20au%20lait/Cart.ts?v=1",
        "file:///C:/shop/src/caf%C3%A9%20au%20lait/Cart.ts",
        "file://C:/shop/src/café au lait/Cart.ts",
        "file:/ci/src/café au lait/Cart.ts",
        "webpack://shop/./src/café au lait/Cart.ts",
        "webpack-internal:///(app)/./src/café au lait/Cart.ts",
        "http://localhost:5173/src/caf%C3%A9%20au%20lait/Cart.ts?t=1",
        "shop/src/café au lait/Cart.ts",
    ] {
        check_in(&project, &[&format!("{path} => src/café au lait/Cart.ts")]);
    }
    check_in(&project, &["https://cdn.test/src/café au lait/Cart.ts => external"]);
}

#[test]
fn a_suffix_must_be_unique_and_whole() {
    check(
        &["api/src/util.ts", "web/src/util.ts", "web/src/cart.ts"],
        &[
            "src/cart.ts => web/src/cart.ts",
            "src/util.ts => ambiguous",
            "rc/cart.ts => not-found",
            "art.ts => not-found",
        ],
    );
}

#[test]
fn the_root_that_explains_most_wins() {
    check(
        &["shop/util.py", "util.py", "tests/test_a.py"],
        &["/ci/shop/util.py => util.py", "/ci/shop/tests/test_a.py => tests/test_a.py"],
    );
    check(&["shop/util.py", "util.py"], &["/ci/shop/util.py => shop/util.py"]);
    check(&["shop/util.py", "util.py"], &["states /ci/shop", "/ci/shop/util.py => util.py"]);
    check(&["shop/util.py", "util.py"], &["/home/runner/work/shop/shop/util.py => util.py"]);
    check(&["app/src/a.py", "src/a.py"], &["/app/src/a.py => src/a.py"]);
    check(&["app/a.py"], &["/app/a.py => app/a.py"]);
    check(&["a.go"], &["/linux/shop/a.go => a.go", r"C:\windows\shop\a.go => a.go"]);
}

#[test]
fn a_namesake_outside_the_root_or_in_build_output_is_refused() {
    check(
        &["index.js", "src/a.js", "src/b.js"],
        &[
            "/ci/shop/src/a.js => src/a.js",
            "/ci/shop/src/b.js => src/b.js",
            "/ci/shop/staging/src/a.js => not-found",
            "/opt/tool/index.js => external",
        ],
    );
    check(&["index.js"], &["/ci/shop/dist/index.js => not-found", "dist/index.js => not-found"]);
    check(
        &["packages/a/package.json", "packages/a/src/index.ts", "src/index.ts"],
        &["packages/b/src/index.ts => not-found"],
    );
    check(
        &["packages/a/package.json", "packages/a/src/index.ts"],
        &["/ci/shop/packages/b/src/index.ts => not-found"],
    );
}

#[test]
fn a_container_may_hold_one_service() {
    let project = Project::new(&[
        "api/pyproject.toml",
        "api/main.py",
        "api/src/cart.py",
        "api/src/util.py",
        "jobs/pyproject.toml",
        "jobs/src/util.py",
    ]);
    check_in(&project, &["/app/main.py => api/main.py"]);
    check_in(&project, &["/app/src/util.py => ambiguous"]);
    check_in(
        &project,
        &["/app/src/util.py => api/src/util.py", "/app/src/cart.py => api/src/cart.py"],
    );
    check_in(&project, &["/opt/tool/bin/main.py => not-found"]);
}

#[test]
fn dependencies_never_land_on_the_project() {
    check(
        &[
            "src/index.ts",
            "src/lib.rs",
            "src/fmt/print.go",
            "lib/testing/testing.go",
            "json/decoder.py",
            "flag.go",
            "vendor/x/x.go",
        ],
        &[
            "node_modules/x/src/index.ts => external",
            "/ci/shop/node_modules/.pnpm/x@1/node_modules/x/src/index.ts => external",
            "/home/ci/.cargo/registry/src/index/x-1.0.0/src/lib.rs => external",
            "/rustc/0123abcd/library/test/src/lib.rs => external",
            "/usr/local/go/src/fmt/print.go => external",
            "/opt/go/1.22.0/libexec/src/fmt/print.go => external",
            "testing/testing.go => external",
            "github.com/x/flags@v1.0.5/flag.go => external",
            "/opt/conda/lib/python3.12/json/decoder.py => external",
            r"C:\Python312\Lib\json\decoder.py => external",
            "../../usr/lib/python3.12/json/decoder.py => external",
            "/cache/bazel/execroot/_main/external/x/src/lib.rs => external",
            "/usr/bin/../include/c++/12/bits/invoke.h => external",
            "node:internal/process => external",
            "/ci/shop/vendor/x/x.go => vendor/x/x.go",
        ],
    );
}

#[test]
fn an_installed_copy_maps_back_only_for_the_projects_own_package() {
    check(
        &[
            "pyproject.toml = project.name = 'shop'",
            "src/shop/cart.py",
            "src/shop/_vendor/six.py",
            "tests/stubs/requests/api.py",
            "redis/client.py",
            "util.py",
        ],
        &[
            "/venv/lib/python3.12/site-packages/shop/cart.py => src/shop/cart.py",
            ".tox/py/lib/python3.12/site-packages/shop/cart.py => src/shop/cart.py",
            "/venv/lib/python3.12/site-packages/six.py => external",
            "/venv/lib/python3.12/site-packages/requests/api.py => external",
            "/venv/lib/python3.12/site-packages/redis/client.py => external",
            "/venv/lib/python3.12/site-packages/other/util.py => external",
            "/venv/lib/python3.12/site-packages/other/shop/cart.py => external",
        ],
    );
}

#[test]
fn dots_resolve_only_from_a_proven_folder_and_inside_the_repository() {
    let project = Project::new(&["lib/a.c", "web/package.json", "web/b.ts"]);
    check_in(
        &project,
        &[
            "../lib/a.c => traversal",
            "web/../lib/a.c => traversal",
            "/ci/x/../lib/a.c => traversal",
        ],
    );
    check_in(
        &project,
        &["states /ci/shop/web", "../lib/a.c => lib/a.c", "../../shop/lib/a.c => traversal"],
    );
    check_in(
        &project,
        &["/ci/shop/web/b.ts => web/b.ts", "../lib/a.c | in /ci/shop/build => lib/a.c"],
    );
    check_in(
        &project,
        &[
            "states /ci/shop",
            "/ci/shop/web/../lib/a.c => lib/a.c",
            "/ci/shop/../../etc/passwd => traversal",
        ],
    );
    check_in(&project, &["../lib/a.c | in web => lib/a.c", "../../lib/a.c | in web => traversal"]);
}

#[test]
fn a_stated_folder_comes_before_the_root() {
    check(
        &["tests/test_a.py", "api/pyproject.toml", "api/tests/test_a.py", "tools/b.py"],
        &[
            "states /ci/shop/api",
            "tests/test_a.py => api/tests/test_a.py",
            "tools/b.py => tools/b.py",
        ],
    );
}

#[test]
fn a_workspace_prefix_chooses_the_member() {
    check(
        &[
            "packages/pay/package.json = {\"name\": \"@shop/billing\"}",
            "packages/pay/src/index.ts",
            "libs/audit/project.json = {\"name\": \"trail\"}",
            "libs/audit/src/index.ts",
            "libs/audit/src/only.ts",
            "src/index.ts",
        ],
        &[
            "src/index.ts | member @shop/billing => packages/pay/src/index.ts",
            "src/index.ts | member packages/pay => packages/pay/src/index.ts",
            "src/index.ts | member trail => libs/audit/src/index.ts",
            "src/index.ts | member audit => libs/audit/src/index.ts",
            "src/index.ts | member // => src/index.ts",
            "libs/audit/src/index.ts | member trail => libs/audit/src/index.ts",
            "../../libs/audit/src/only.ts | member @shop/billing => libs/audit/src/only.ts",
            "src/only.ts | member @shop/billing => not-found",
            "src/only.ts | member web-1 => libs/audit/src/only.ts",
        ],
    );
}

#[test]
fn a_go_package_names_its_folder() {
    check(
        &[
            "go.mod = module shop.test/depot/v2",
            "db_test.go",
            "stock/db_test.go",
            "stock/only.go",
            "tools/go.mod = module shop.test/tools",
            "tools/stock/db_test.go",
        ],
        &[
            "db_test.go | go shop.test/depot/v2 => db_test.go",
            "db_test.go | go shop.test/depot/v2/stock => stock/db_test.go",
            "./db_test.go | go shop.test/depot/v2/stock_test [shop.test/depot/v2/stock.test] => stock/db_test.go",
            "stock/db_test.go | go shop.test/tools/stock => tools/stock/db_test.go",
            "shop.test/tools/stock/db_test.go => tools/stock/db_test.go",
            "only.go | go shop.test/tools/stock => not-found",
            "only.go | go shop.test/depot/v2 => stock/only.go",
        ],
    );
}

#[test]
fn a_jvm_frame_resolves_by_its_declared_package() {
    check(
        &[
            "a/src/shop/Node.java = /* package old;\n */\npackage shop;",
            "b/pom.xml = <project><artifactId>b-core</artifactId></project>",
            "b/src/shop/Node.java = package shop;",
            "a/src/shaded/org/junit/Assert.java = package shaded.org.junit;",
            "a/src/Cart.kt = @file:JvmName(\"X\")\npackage shop.cart",
        ],
        &[
            "Node.java | jvm org.junit.engine => external",
            "Assert.java | jvm org.junit => external",
            "Cart.kt | jvm shop.cart => a/src/Cart.kt",
            "Node.java:1 | jvm shop => ambiguous",
            "Node.java:2 | jvm shop, member b-core => b/src/shop/Node.java",
            "Node.java:3 | jvm shop, member :a => a/src/shop/Node.java",
        ],
    );
}

#[test]
fn rust_prints_from_the_workspace_but_backtraces_from_the_package() {
    let project = Project::new(&[
        "Cargo.toml",
        "src/lib.rs",
        "pay/Cargo.toml",
        "pay/src/lib.rs",
        "pay/tests/fees.rs",
    ]);
    check_in(&project, &["states /ci/shop/pay", "src/lib.rs => src/lib.rs"]);
    check_in(&project, &["pay/src/lib.rs:4 => pay/src/lib.rs", "./src/lib.rs:4 => pay/src/lib.rs"]);
    check_in(
        &project,
        &["./tests/fees.rs => pay/tests/fees.rs", "./src/lib.rs:9 => pay/src/lib.rs"],
    );
    check_in(&project, &["./src/lib.rs:9 => src/lib.rs"]);
}

#[test]
fn the_same_line_named_in_full_settles_a_short_path() {
    check(
        &["api/src/util.ts", "web/src/util.ts"],
        &[
            "/ci/web/src/util.ts:7 => web/src/util.ts",
            "src/util.ts:7 => web/src/util.ts",
            "src/util.ts:8 => ambiguous",
        ],
    );
}

#[test]
fn an_untracked_file_hides_a_tracked_namesake() {
    let project = Project::new(&["old/new.py", "a.py"]);
    std::fs::write(project.repo.root().join("new.py"), "").unwrap();
    let local = |name: &str| project.repo.root().join(name).display().to_string();
    check_in(
        &project,
        &[
            "new.py => untracked",
            &format!("{} => untracked", local("new.py")),
            &format!("{} => not-found", local("x/a.py")),
        ],
    );
}

#[test]
fn a_flood_of_a_common_name_ends_the_search_but_not_what_needs_none() {
    let project = Project::new(&[]);
    let mut paths: Vec<String> = (1000..2000).map(|number| format!("p/{number}/a.ts")).collect();
    paths.push("src/rare.ts".to_owned());
    let paths = paths.into_iter().map(Into::into).collect();
    let layout = Layout::new(&project.repo, &project.snapshot, paths);
    let locator = Locator::new(layout, &[], [reference("/ci/src/rare.ts")]);
    let outcome = |text| locator.locate(&reference(text)).map(|(file, _)| file).ok();
    assert_eq!(outcome("1500/a.ts"), Some("p/1500/a.ts"));
    while locator.layout.files.compared() <= super::MAX_COMPARISONS {
        drop(locator.layout.files.named("a.ts"));
    }
    assert_eq!(outcome("1500/a.ts"), None);
    for text in ["p/1500/a.ts", "/ci/p/1500/a.ts", "a.ts | in p/1500"] {
        assert_eq!(outcome(text), Some("p/1500/a.ts"));
    }
    assert_eq!(outcome("rare.ts"), Some("src/rare.ts"));
}

#[test]
fn any_log_resolves_to_a_namesake_or_is_refused() {
    let project = Project::new(&[
        "a.go",
        "é/go.mod = module a",
        "é/a.go",
        "é/src/a.rs",
        "src/a.rs",
        "src/é/a.py",
    ]);
    let parts = [
        "/",
        "/",
        "\\",
        "..",
        ".",
        "é",
        "É",
        "src",
        "a",
        "a.go",
        "a.rs",
        "a.py",
        "C:",
        "file:",
        "%",
        "site-packages",
    ];
    let text = prop::collection::vec(prop::sample::select(parts.to_vec()), 0..9)
        .prop_map(|parts| parts.concat());
    let log = (
        prop::collection::vec((text.clone(), text.clone(), 0..5_usize), 1..6),
        prop::collection::vec(text, 0..3),
    );
    let run = seeded().run(&log, |(places, folders)| {
        let references = places.iter().map(|(path, name, kind)| Reference {
            path,
            scope: [Scope::Folder(name), Scope::Workspace(name), Scope::GoPackage(name)]
                .get(*kind)
                .copied(),
            jvm_package: (*kind == 3).then_some(name),
            ..Reference::default()
        });
        let locator = Locator::new(layout(&project), &folders, references.clone());
        for reference in references {
            if let Ok((file, _)) = locator.locate(&reference) {
                prop_assert!(reference.path.contains(crate::path::file_name(file)));
            }
        }
        Ok(())
    });
    run.unwrap();
}
