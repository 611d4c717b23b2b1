//! A command that runs some tests again, in their runner's own syntax. It is only ever printed.

use super::{Runner, TestId};

/// With more tests than this the command names their files or packages, where the runner can.
const MAX_NAMED_TESTS: usize = 3;
const MAX_COMMAND_BYTES: usize = 600;

/// A test as its runner printed it, with what the repository knows better.
#[doc(hidden)]
#[derive(Debug, Clone, Copy)]
pub struct TestToRun<'a> {
    pub id: &'a TestId,
    /// Its function's name or its title. `None` if a whole file or class failed.
    pub name: Option<&'a str>,
    /// Its file, from the repository's root.
    pub file: Option<&'a str>,
}

/// The command, for a POSIX shell, that runs the first few of `tests` that share the first one's
/// runner. `None` if the runner is unknown, or the log lacks what it needs.
#[doc(hidden)]
pub fn rerun_command(tests: &[TestToRun]) -> Option<String> {
    let first = tests.iter().find(|test| test.id.runner.is_some())?;
    let mut chosen: Vec<TestToRun> = Vec::new();
    for test in
        tests.iter().filter(|it| it.id.runner == first.id.runner && it.id.target == first.id.target)
    {
        let is_known = chosen
            .iter()
            .any(|it| (it.name, it.file, &it.id.suite) == (test.name, test.file, &test.id.suite));
        if !is_known
            && chosen.len() < MAX_NAMED_TESTS
            && test.name.is_some() == first.name.is_some()
        {
            chosen.push(*test);
        }
    }
    test_command(first.id.runner?, &chosen).filter(|command| command.len() <= MAX_COMMAND_BYTES)
}

/// The command, for a POSIX shell, that runs all of `tests`, which must share their target.
#[doc(hidden)]
pub fn test_command(runner: Runner, tests: &[TestToRun]) -> Option<String> {
    let command = Vec::from_iter(words(runner, tests)?.iter().map(|word| quoted(word))).join(" ");
    (!command.contains(char::is_control)).then_some(command)
}

fn words(runner: Runner, tests: &[TestToRun]) -> Option<Vec<String>> {
    let first = tests.first()?;
    let each = |word: fn(&TestToRun) -> Option<String>| distinct(tests.iter().map(word));
    let titled = |program: &str, option: &str| {
        let pattern = each(|it| Some(escaped(it.name?)))
            .map(|titles| format!("{option}={}", titles.join("|")));
        Some([command(program), Vec::from_iter(pattern), each(path).unwrap_or_default()].concat())
    };
    match runner {
        Runner::Pytest => Some([command("pytest"), each(node_id)?].concat()),
        Runner::Unittest => {
            Some([command("python -m unittest"), each(|it| operand(dotted(it, ".")))?].concat())
        }
        Runner::Jest => titled("npx jest", "--testNamePattern"),
        Runner::Vitest => titled("npx vitest run", "--testNamePattern"),
        Runner::Mocha => titled("npx mocha", "--grep"),
        Runner::NodeTest => titled("node --test", "--test-name-pattern"),
        Runner::Playwright => titled("npx playwright test", "--grep"),
        Runner::Bun => titled("bun test", "--test-name-pattern"),
        Runner::Deno => Some([command("deno test"), each(path)?].concat()),
        Runner::Exunit => Some([command("mix test"), each(path)?].concat()),
        Runner::Ava => {
            let titles = each(|it| Some(format!("--match={}", it.name?))).unwrap_or_default();
            Some([command("npx ava"), titles, each(path).unwrap_or_default()].concat())
        }
        Runner::Rspec => {
            let titles = each(|it| Some(format!("--example={}", it.name?))).unwrap_or_default();
            Some([command("bundle exec rspec"), titles, each(path).unwrap_or_default()].concat())
        }
        Runner::Phpunit => {
            let names = each(|it| Some(escaped(it.name?)))?.join("|");
            Some([command("vendor/bin/phpunit"), vec![format!("--filter={names}")]].concat())
        }
        Runner::Ctest => {
            let names = each(|it| Some(escaped(&dotted(it, "."))))?.join("|");
            Some([command("ctest --output-on-failure -R"), vec![format!("^({names})$")]].concat())
        }
        Runner::Go => {
            let names = each(|it| Some(escaped(it.name?)));
            let filter = names.map(|names| ["-run".to_owned(), format!("^({})$", names.join("|"))]);
            let packages =
                each(|it| operand(it.id.package.clone()?)).unwrap_or_else(|| command("./..."));
            Some([command("go test"), packages, filter.map(Vec::from).unwrap_or_default()].concat())
        }
        Runner::Cargo => {
            let target = command(
                first.id.target.as_deref().filter(|it| is_cargo_target(it)).unwrap_or_default(),
            );
            // A doctest's name is a path and a line, which the filter does not take.
            let names = each(|it| operand(rust_path(it)?).filter(|name| !name.contains(' ')))
                .unwrap_or_default();
            Some(
                [
                    command("cargo test"),
                    target,
                    command(if names.is_empty() { "" } else { "--" }),
                    names,
                ]
                .concat(),
            )
        }
        Runner::Nextest => {
            Some([command("cargo nextest run"), each(|it| operand(rust_path(it)?))?].concat())
        }
        Runner::Maven => {
            let names = each(|it| Some(dotted(it, "#")))?.join(",");
            Some(
                [
                    command("mvn test -Dsurefire.failIfNoSpecifiedTests=false"),
                    vec![format!("-Dtest={names}")],
                ]
                .concat(),
            )
        }
        Runner::Gradle => {
            let task = first
                .id
                .target
                .clone()
                .filter(|task| task.starts_with(':'))
                .unwrap_or_else(|| "test".to_owned());
            Some(
                [
                    command("./gradlew"),
                    vec![task],
                    each(|it| Some(format!("--tests={}", dotted(it, "."))))?,
                ]
                .concat(),
            )
        }
        Runner::Dotnet => {
            let filter =
                each(|it| Some(format!("FullyQualifiedName~{}", dotted(it, "."))))?.join("|");
            Some([command("dotnet test --filter"), vec![filter]].concat())
        }
    }
}

fn command(words: &str) -> Vec<String> {
    words.split_ascii_whitespace().map(str::to_owned).collect()
}

/// The words that could be made, each once. `None` if there are none.
fn distinct(words: impl Iterator<Item = Option<String>>) -> Option<Vec<String>> {
    let mut found = Vec::new();
    for word in words.flatten() {
        if !found.contains(&word) {
            found.push(word);
        }
    }
    (!found.is_empty()).then_some(found)
}

/// A word from a log must not pass for an option.
fn operand(word: String) -> Option<String> {
    (!word.is_empty() && !word.starts_with(['-', '@'])).then_some(word)
}

fn path(test: &TestToRun) -> Option<String> {
    operand(test.file.or(test.id.file.as_deref())?.to_owned())
}

fn node_id(test: &TestToRun) -> Option<String> {
    let inner = test.name.map(|name| test.id.suite.iter().map(String::as_str).chain([name]));
    Some(inner.into_iter().flatten().fold(path(test)?, |id, part| id + "::" + part))
}

/// `package.Suite`, then the separator and the name.
fn dotted(test: &TestToRun, separator: &str) -> String {
    let class: Vec<_> = test.id.package.iter().chain(&test.id.suite).map(String::as_str).collect();
    let name = test.name.unwrap_or(&test.id.name);
    match (class.join("."), test.name) {
        (class, _) if class.is_empty() => name.to_owned(),
        (class, Some(_)) => [&class, separator, name].concat(),
        (class, None) => [&class, ".", name].concat(),
    }
}

fn rust_path(test: &TestToRun) -> Option<String> {
    Some(
        test.id.suite.iter().map(String::as_str).chain([test.name?]).collect::<Vec<_>>().join("::"),
    )
}

/// Cargo prints these options after a failure. Any other one came from somewhere else.
fn is_cargo_target(options: &str) -> bool {
    const KNOWN: [&str; 7] = ["-p", "--lib", "--bin", "--test", "--doc", "--example", "--bench"];
    options.split_ascii_whitespace().all(|word| !word.starts_with('-') || KNOWN.contains(&word))
}

/// As a regular expression that matches the text itself.
fn escaped(text: &str) -> String {
    let mut pattern = String::new();
    for character in text.chars() {
        if r"\^$.|?*+()[]{}".contains(character) {
            pattern.push('\\');
        }
        pattern.push(character);
    }
    pattern
}

fn quoted(word: &str) -> String {
    let is_plain =
        word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-./:=,".contains(&byte));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(runner: Runner, names: &[&str], file: &str, expected: Option<&str>) {
        let id = TestId {
            suite: vec!["Cart".to_owned()],
            package: Some("shop".to_owned()),
            runner: Some(runner),
            ..TestId::default()
        };
        let tests =
            names.iter().map(|name| TestToRun { id: &id, name: Some(name), file: Some(file) });
        assert_eq!(rerun_command(&Vec::from_iter(tests)).as_deref(), expected);
    }

    #[test]
    fn each_runner_gets_its_own_syntax() {
        for (runner, expected) in [
            (Runner::Pytest, "pytest t/a::Cart::one t/a::Cart::two"),
            (Runner::Unittest, "python -m unittest shop.Cart.one shop.Cart.two"),
            (Runner::Vitest, "npx vitest run '--testNamePattern=one|two' t/a"),
            (Runner::Rspec, "bundle exec rspec --example=one --example=two t/a"),
            (Runner::Phpunit, "vendor/bin/phpunit '--filter=one|two'"),
            (Runner::Go, "go test shop -run '^(one|two)$'"),
            (Runner::Cargo, "cargo test -- Cart::one Cart::two"),
            (
                Runner::Maven,
                "mvn test -Dsurefire.failIfNoSpecifiedTests=false '-Dtest=shop.Cart#one,shop.Cart#two'",
            ),
            (Runner::Gradle, "./gradlew test --tests=shop.Cart.one --tests=shop.Cart.two"),
            (
                Runner::Dotnet,
                "dotnet test --filter 'FullyQualifiedName~shop.Cart.one|FullyQualifiedName~shop.Cart.two'",
            ),
        ] {
            check(runner, &["one", "two", "one"], "t/a", Some(expected));
        }
    }

    #[test]
    fn a_name_stays_text() {
        let expected = r"npx jest '--testNamePattern=it'\''s \$\(id\) `id`' 'a b.js'";
        check(Runner::Jest, &["it's $(id) `id`"], "a b.js", Some(expected));
        check(Runner::Pytest, &["one"], "--basetemp=x", None);
        check(Runner::Jest, &["one\ntwo"], "a.js", None);
    }
}
