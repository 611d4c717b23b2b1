//! A CI log, a JSON list and a patch, each as close under a given size as whole parts allow.

use crate::random::Random;

pub(crate) const FIRST_FAILING_TEST: &str = "test_case_0";

/// A build with warnings, then pytest's progress, failures and summary, under CI timestamps.
pub(crate) fn log(bytes: usize) -> String {
    let stamped = |text: String| -> String {
        text.lines().map(|line| format!("2026-03-01T10:00:00.0000000Z {line}\n")).collect()
    };
    let heading = |title: &str| stamped(format!("{:=^80}", format!(" {title} ")));
    let build = fill(bytes / 5, |number, random| {
        let (name, line) = (random.name(), 1 + random.below(900));
        stamped(format!(
            "\x1b[1;32m   Compiling\x1b[0m {name} v0.{number}.0\n\
             warning: unused variable: `{name}`\n  --> src/{name}.rs:{line}:9\n   |\n\
             {line} |     let {name} = {number};\n   |\n"
        ))
    });
    let progress = fill(bytes * 3 / 5, |number, random| {
        stamped(format!("tests/test_{}.py::test_{}[{number}] PASSED", random.noun(), random.name()))
    });
    let mut failed = 0;
    let failures = fill((bytes / 5).saturating_sub(1000), |number, random| {
        let (noun, name, line) = (random.noun(), random.name(), 1 + random.below(900));
        failed = number;
        stamped(format!(
            "{:_^80}\n\n    def test_case_{number}():\n>       assert {name}() == {number}\n\n\
             tests/test_{noun}.py:{line}: \n_ _ _ _ _ _ _ _ _ _ _ _\n\n    def {name}():\n\
             >       raise ValueError(reason)\nE       ValueError: {}\n\n\
             shop/{noun}.py:{line}: ValueError\n",
            format!(" test_case_{number} "),
            random.sentence(2),
        ))
    });
    let summary =
        heading(&format!("{failed} failed, {} passed in 9.10s", progress.lines().count()));
    [build, heading("test session starts"), progress, heading("FAILURES"), failures, summary]
        .concat()
}

/// Job records with optional keys, nested values and escapes. One in twenty has a long cell.
pub(crate) fn list(bytes: usize) -> String {
    let rows = fill(bytes.saturating_sub(2), |number, random| {
        let words = if random.below(20) == 0 { 40 } else { 4 };
        let mut row = serde_json::json!({
            "id": number,
            "name": random.name(),
            "status": if random.below(200) == 0 { "failed" } else { "passed" },
            "seconds": random.below(100_000) as f64 / 100.0,
            "cached": random.below(2) == 0,
            "labels": { "team": random.noun(), "shards": [random.below(9), random.below(9)] },
            "output": format!("\"{}\"\n{}", random.noun(), random.sentence(words)),
        });
        if random.below(2) == 0 {
            row["retryOf"] = random.below(number + 1).into();
        }
        format!("{row},")
    });
    format!("[{}]", rows.trim_end_matches(','))
}

/// Files of 1 to 16 hunks with git's usual context. One hunk in ten only changes indentation.
pub(crate) fn patch(bytes: usize) -> String {
    fill(bytes, |number, random| {
        let path = format!("src/{}/{}_{number}.rs", random.noun(), random.name());
        let mut file = format!(
            "diff --git a/{path} b/{path}\nindex {number:07x}..{:07x} 100644\n\
             --- a/{path}\n+++ b/{path}\n",
            number + 1
        );
        for hunk in 0..=random.below(16) {
            let (start, changed) = (1 + 40 * hunk, 1 + random.below(5));
            let (count, function) = (changed + 6, random.name());
            file += &format!("@@ -{start},{count} +{start},{count} @@ fn {function}() {{\n");
            let removed = code("-", changed, random);
            let added = match random.below(10) {
                0 => removed.replace('-', "+    "),
                _ => code("+", changed, random),
            };
            file.extend([code(" ", 3, random), removed, added, code(" ", 3, random)]);
        }
        file
    })
}

fn code(prefix: &str, lines: usize, random: &mut Random) -> String {
    let line = |_| {
        let (variable, function, argument) = (random.noun(), random.name(), random.below(1000));
        format!("{prefix}    let {variable} = {function}({argument})?;\n")
    };
    (0..lines).map(line).collect()
}

fn fill(bytes: usize, mut part: impl FnMut(usize, &mut Random) -> String) -> String {
    let (mut text, mut random) = (String::with_capacity(bytes), Random::new(bytes));
    for number in 0.. {
        let part = part(number, &mut random);
        if text.len() + part.len() > bytes {
            break;
        }
        text += &part;
    }
    text
}
