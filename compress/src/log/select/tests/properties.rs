//! What holds for any input and any budget.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::log::{
    Adapter, InputLimit, Log, Options, Position, ReadOptions, Source, Status,
    Strategy as Selection, View, analyze, compress, read, seeded,
};

/// The adapters' own tests are a store of real-looking lines.
const SAMPLES: [&str; 8] = [
    include_str!("../../adapter/tests/compilers.rs"),
    include_str!("../../adapter/tests/dotnet.rs"),
    include_str!("../../adapter/tests/go.rs"),
    include_str!("../../adapter/tests/javascript.rs"),
    include_str!("../../adapter/tests/jobs.rs"),
    include_str!("../../adapter/tests/jvm.rs"),
    include_str!("../../adapter/tests/python.rs"),
    include_str!("../../adapter/tests/rust.rs"),
];

/// Stretches of real logs, which start and end anywhere, mixed with controls and arbitrary bytes.
fn source() -> impl Strategy<Value = Source> {
    let stretch =
        (select(&SAMPLES[..]), any::<Index>(), 0..900usize).prop_map(|(sample, start, len)| {
            sample.bytes().skip(start.index(sample.len())).take(len).collect()
        });
    let controls = &["\n", "\r", "\r\n", "\x1b[", "\x1b[2A", "\u{feff}", "é", "travis_fold:"][..];
    let piece = prop_oneof![
        5 => stretch,
        2 => select(controls).prop_map(Vec::from),
        1 => prop::collection::vec(any::<u8>(), 0..40),
    ];
    let mark = select(vec![&b""[..], b"", b"", b"", b"", b"", b"\xff\xfe", b"\xfe\xff"]);
    (mark, prop::collection::vec(piece, 0..12)).prop_map(|(mark, pieces)| {
        Source::new([mark, &pieces.concat()].concat(), InputLimit::DEFAULT).unwrap()
    })
}

fn options() -> impl Strategy<Value = Options> {
    let (lines, bytes) =
        (prop_oneof![1..4usize, 1..80usize], prop_oneof![1..99usize, 1..5000usize]);
    let choices = (select(Selection::ALL), prop::option::of(0..4usize), prop::option::of(0..2i64));
    (lines, bytes, choices).prop_map(|(lines, bytes, (strategy, context, code))| {
        let mut options = Options { lines, bytes, strategy, context, ..Options::default() };
        options.exit.code = code;
        options
    })
}

fn read_all(source: &Source, lines: (u32, u32), bytes: usize, view: View) -> Vec<u8> {
    let (mut content, mut next) = (Vec::new(), Some(Position { line: lines.0, offset: 0 }));
    while let Some(start) = next {
        let excerpt =
            read(source, ReadOptions { start, end_line: Some(lines.1), bytes, view }).unwrap();
        assert!(excerpt.content.len() <= bytes);
        content.extend(excerpt.content);
        next = excerpt.next;
    }
    content
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn budgets_hold_and_the_result_never_varies(source in source(), options in options()) {
        let result = compress(&Log::new(&source), &options);
        let content = &result.content;
        prop_assert!(content.len() <= options.bytes && content.lines().count() <= options.lines);
        prop_assert_eq!(result.budget.used_lines, content.lines().count());
        prop_assert!(!content.contains(|c: char| c.is_control() && c != '\n' && c != '\t'));
        prop_assert_eq!(compress(&Log::new(&source), &options), result);
    }

    #[test]
    fn what_is_not_omitted_is_shown(source in source(), options in options()) {
        let log = Log::new(&source);
        let result = compress(&log, &options);
        let (mut kept, mut next) = (Vec::new(), 1);
        for gap in &result.omitted {
            prop_assert!(next <= gap.start_line && gap.start_line <= gap.end_line);
            let hidden = read_all(&source, (gap.start_line, gap.end_line), usize::MAX, View::Raw);
            prop_assert_eq!(hidden.len(), gap.bytes as usize);
            kept.extend(next..gap.start_line);
            next = gap.end_line + 1;
        }
        kept.extend(next..=result.source.lines);
        let kept_bytes: usize = kept.iter().map(|&line| log.source_span(line..=line).len()).sum();
        let omitted_bytes: usize = result.omitted.iter().map(|gap| gap.bytes as usize).sum();
        prop_assert_eq!(kept_bytes + omitted_bytes, source.bytes().len());
        prop_assert!(result.status != Status::Complete || result.omitted.is_empty());
        for rows in kept.into_iter().map(|line| log.rows_of(line..=line)) {
            let is_shown = |row| shows(&result.content, &log.shown(row, true).text);
            prop_assert!(rows.is_empty() || rows.clone().any(is_shown));
        }
    }

    #[test]
    fn a_preserved_signal_is_shown_or_listed(source in source(), options in options()) {
        let log = Log::new(&source);
        let options = Options { redact: false, ..options };
        let result = compress(&log, &options);
        // With no budget, every signal is lost, and so the result names them.
        let all = compress(&log, &Options { lines: 0, ..options }).fidelity;
        prop_assert_eq!(all.detected, result.fidelity.detected);
        let failures = analyze(&log, Adapter::Auto).failures;
        let lists: Vec<_> = result.content.lines().filter(|line| is_list(line)).collect();
        let is_preserved = |signal: &&_| !result.fidelity.unpreserved.contains(signal);
        for signal in all.unpreserved.iter().filter(is_preserved) {
            let line = signal.start_line;
            let is_shown = log.lines(line..=line).any(|text| shows(&result.content, text));
            let is_listed = failures.iter().any(|failure| {
                let name = failure.test.as_ref().map_or("", |test| test.name.trim());
                let name = &name[..name.floor_char_boundary(40)];
                // tape names a test once, above all of its results.
                let names_it = !name.is_empty() && log.lines(line..=line).any(|it| it.contains(name));
                (names_it || (failure.first_line..=failure.last_line).contains(&line))
                    && lists.iter().any(|list| list.contains(name))
            });
            prop_assert!(is_shown || is_listed, "{signal:?} in\n{}", result.content);
        }
    }

    #[test]
    fn reading_in_pieces_gives_the_whole(source in source(), bytes in 200..2000usize) {
        let all = (1, u32::MAX);
        prop_assert_eq!(read_all(&source, all, bytes, View::Raw), source.bytes());
        let whole = read_all(&source, all, usize::MAX, View::Redacted);
        prop_assert_eq!(read_all(&source, all, bytes, View::Redacted), whole);
    }

    #[test]
    fn analysis_names_only_lines_of_the_log(source in source(), adapter in select(Adapter::ALL)) {
        let log = Log::new(&source);
        let (analysis, lines) = (analyze(&log, adapter), 1..=log.size().lines);
        for failure in &analysis.failures {
            prop_assert!(lines.contains(&failure.first_line) && lines.contains(&failure.last_line));
        }
        for mention in analysis.failures.iter().flat_map(|it| &it.frames).chain(&analysis.mentions) {
            prop_assert!(lines.contains(&mention.log_line) && !log.evidence(mention, true).is_empty());
        }
    }
}

/// Whether a line of `content` is `row`, or a cut of it.
fn shows(content: &str, row: &str) -> bool {
    content.lines().any(|line| match line.split_once(" bytes cut]") {
        Some((start, _)) => {
            row.starts_with(start.rsplit_once('[').map_or(start, |(start, _)| start))
        }
        None => line == row,
    })
}

fn is_list(line: &str) -> bool {
    line.starts_with('[')
        && [" failed", "[failed", "[same", "[and:"].iter().any(|it| line.contains(it))
}
