//! The command that runs the affected tests. It is only ever printed.

use std::collections::BTreeMap;

use reckon_compress::log::{Runner, TestId, TestToRun, test_command};
use reckon_indexer::SymbolKind;

use super::Extent;
use super::mentions::family;
use super::selection::Selection;
use crate::project::{Definition, Project, extension, file_stem, folder_of};

/// A test, or all tests of a file or class.
struct Entry {
    id: TestId,
    is_one_test: bool,
    path: String,
}

/// Tests in other languages than the runner's are left out. Cargo gets a command for each target.
pub(super) fn write(
    project: &Project,
    selection: &Selection,
    runner: Runner,
    extent: Extent,
) -> Option<String> {
    let runs = |path: &str| family(extension(path)) == language(runner);
    let entries: Vec<_> = match extent {
        Extent::Tests => (selection.tests.iter().filter(|(test, _)| runs(test.path())))
            .map(|(test, _)| of_test(project, runner, test))
            .collect(),
        Extent::Files => (selection.files.iter().filter(|path| runs(path)))
            .flat_map(|path| of_file(project, runner, path))
            .collect(),
    };
    let mut by_target = BTreeMap::<_, Vec<_>>::new();
    for Entry { id, is_one_test, path } in &entries {
        let test = TestToRun { id, name: is_one_test.then_some(&id.name), file: Some(path) };
        by_target.entry(&id.target).or_default().push(test);
    }
    let commands: Option<Vec<_>> = by_target.values().map(|it| test_command(runner, it)).collect();
    commands.filter(|all| !all.is_empty()).map(|all| all.join(" && "))
}

fn language(runner: Runner) -> &'static str {
    match runner {
        Runner::Pytest => "py",
        Runner::Go => "go",
        Runner::Cargo => "rs",
        Runner::Maven | Runner::Gradle => "java",
        Runner::Dotnet => "cs",
        _ => "ts",
    }
}

fn of_test(project: &Project, runner: Runner, test: &Definition) -> Entry {
    let mut entry = entry(project, runner, test.path(), &test.name);
    let around = test.lineage().skip(1).filter(|it| match runner {
        Runner::Cargo => it.kind == SymbolKind::Module,
        _ => it.holds_methods(),
    });
    entry.id.suite = around.map(|it| it.name.clone()).collect();
    entry.id.suite.reverse();
    entry.is_one_test = true;
    entry
}

/// The runners of Java and C# select by class, and the others by path.
fn of_file(project: &Project, runner: Runner, path: &str) -> Vec<Entry> {
    if !matches!(runner, Runner::Maven | Runner::Gradle | Runner::Dotnet) {
        return vec![entry(project, runner, path, "")];
    }
    let symbols = project.graph.file(path).into_iter().flat_map(|it| project.graph.in_file(it));
    let tests = symbols.filter(Definition::is_test);
    let outermost = tests.filter_map(|it| it.lineage().filter(Definition::holds_methods).last());
    let mut classes: Vec<_> = outermost.map(|class| class.name.clone()).collect();
    classes.dedup();
    classes.iter().map(|class| entry(project, runner, path, class)).collect()
}

fn entry(project: &Project, runner: Runner, path: &str, name: &str) -> Entry {
    let mut id = TestId::default();
    id.name = name.to_owned();
    match runner {
        Runner::Go => id.package = Some(format!("./{}", folder_of(path))),
        Runner::Cargo => id.target = Some(cargo_target(project, path)),
        _ => {}
    }
    Entry { id, is_one_test: false, path: path.to_owned() }
}

fn cargo_target(project: &Project, path: &str) -> String {
    let Some(package) = project.package(path) else { return String::new() };
    let root = package.manifest.trim_end_matches("Cargo.toml");
    let parts: Vec<_> = path.strip_prefix(root).unwrap_or(path).split('/').collect();
    let has = |file: &str| project.snapshot.get(&format!("{root}{file}")).is_some();
    let target = match parts[..] {
        ["tests", file] if !has("tests/main.rs") => format!(" --test {}", file_stem(file)),
        ["tests", folder, ..] if has(&format!("tests/{folder}/main.rs")) => {
            format!(" --test {folder}")
        }
        ["src", ..] if has("src/lib.rs") && !has("src/main.rs") && parts[1] != "bin" => {
            " --lib".to_owned()
        }
        _ => String::new(),
    };
    package.name.map(|name| format!("-p {name}")).unwrap_or_default() + &target
}
