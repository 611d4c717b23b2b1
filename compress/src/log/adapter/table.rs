//! The table of adapters, and the loop that offers rows to their readers.
//!
//! A reader names its [`Cue`]s, and is offered only the rows that have one. Cues are looked up by a
//! row's first and last bytes, so a format costs next to nothing in a log that is not in it. Readers
//! with no cues see every row that the others leave, in the order of the table.

use std::ops::Range;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::*;

/// Declares [`Adapter`] and `FORMATS` from rows of `Variant = number, "name": readers;`.
macro_rules! adapters {
    ($($(#[$doc:meta])+ $variant:ident = $number:literal, $name:literal: $($reader:ty),*;)+) => {
        /// A family of log formats.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Adapter {
            $($(#[$doc])+ #[serde(rename = $name)] $variant = $number,)+
        }

        impl Adapter {
            /// Every adapter.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its name in options and results.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        const FORMATS: &[Format] =
            &[$($(Format { adapter: Adapter::$variant, new: || Box::<$reader>::default() },)*)+];
    };
}

// A new adapter takes the next number, which is its place in a result's list.
adapters! {
    /// Every adapter whose format shows in the log.
    #[default]
    Auto = 0, "auto": ;
    /// pytest and unittest.
    Pytest = 4, "pytest": pytest::Pytest, unittest::Unittest;
    /// `go test`, plain or as JSON, and Ginkgo.
    Go = 5, "go": ginkgo::Ginkgo, go::GoTest;
    /// Cargo and nextest.
    Cargo = 9, "cargo": cargo::Cargo;
    /// Vitest.
    Vitest = 2, "vitest": vitest::Vitest;
    /// Jest.
    Jest = 3, "jest": jest::Jest;
    /// Maven Surefire and Failsafe.
    Maven = 6, "maven": maven::Maven;
    /// Gradle.
    Gradle = 7, "gradle": gradle::Gradle;
    /// `dotnet test`.
    Dotnet = 8, "dotnet": dotnet::Dotnet;
    /// GoogleTest and cmocka.
    Gtest = 10, "gtest": gtest::GoogleTest;
    /// Catch2 and doctest.
    Catch2 = 11, "catch2": catch2::Catch2, doctest::Doctest;
    /// CTest.
    Ctest = 12, "ctest": ctest::CTest;
    /// Bazel.
    Bazel = 13, "bazel": bazel::Bazel;
    /// RSpec.
    Rspec = 14, "rspec": rspec::RSpec;
    /// Minitest and test-unit.
    Minitest = 15, "minitest": minitest::Minitest, test_unit::TestUnit;
    /// PHPUnit and Pest.
    Phpunit = 16, "phpunit": phpunit::PhpUnit, pest::Pest;
    /// JUnit's own console.
    Junit = 17, "junit": junit_console::JUnitConsole;
    /// ExUnit.
    Exunit = 18, "exunit": exunit::ExUnit;
    /// `bun test`.
    Bun = 19, "bun": bun::Bun;
    /// `deno test`.
    Deno = 20, "deno": deno::Deno;
    /// AVA.
    Ava = 21, "ava": ava::Ava;
    /// uvu.
    Uvu = 22, "uvu": uvu::Uvu;
    /// Karma.
    Karma = 23, "karma": karma::Karma;
    /// XCTest.
    Xctest = 24, "xctest": xctest::XcTest;
    /// ScalaTest.
    Scalatest = 25, "scalatest": scalatest::ScalaTest;
    /// Dart and Flutter.
    Dart = 26, "dart": dart::Dart;
    /// Test reports, compilers, linkers, linters, sanitizers, stack traces, Mocha, `node:test` and
    /// any other error. It always runs.
    Generic = 1, "generic":
        test_report::TestReport, sanitizer::Sanitizers, linker::Linker, make::Make,
        uncaught::Uncaught, node::NodeTest, tap::Tap, numbered::Numbered, summary::Summaries,
        pre_commit::PreCommit, split_diagnostic::SplitDiagnostics, python::Tracebacks,
        trace::Traces, compiler::Compilers;
}

struct Format {
    adapter: Adapter,
    new: fn() -> Box<dyn Reader>,
}

/// A set of formats, as one bit for each position in `FORMATS`.
type Formats = u64;
const _: () = assert!(FORMATS.len() <= Formats::BITS as usize);

/// Which formats to try for a row, by the [`slot`] of its first two bytes and of its last two.
struct Index {
    starts: Vec<Vec<(&'static str, Formats)>>,
    ends: Vec<Vec<(&'static str, Formats)>>,
    uncued: Formats,
}

const SLOTS: usize = 2048;

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut index =
        Index { starts: vec![Vec::new(); SLOTS], ends: vec![Vec::new(); SLOTS], uncued: 0 };
    for (position, format) in FORMATS.iter().enumerate() {
        let cues = (format.new)().cues();
        index.uncued |= Formats::from(cues.is_empty()) << position;
        for &cue in cues {
            let (list, text) = match cue {
                Cue::Starts(text) => (&mut index.starts[slot(text.as_bytes().first_chunk())], text),
                Cue::Ends(text) => (&mut index.ends[slot(text.as_bytes().last_chunk())], text),
            };
            assert!(text.len() >= 2, "the cue {text:?} is too short to be looked up");
            list.push((text, 1 << position));
        }
    }
    index
});

impl Index {
    fn cued_by(&self, text: &str) -> Formats {
        let starts = self.starts[slot(text.as_bytes().first_chunk())].iter();
        let ends = self.ends[slot(text.as_bytes().last_chunk())].iter();
        let cued = starts
            .filter(|it| text.starts_with(it.0))
            .chain(ends.filter(|it| text.ends_with(it.0)));
        cued.fold(0, |formats, (_, format)| formats | format)
    }
}

fn slot(pair: Option<&[u8; 2]>) -> usize {
    pair.map_or(0, |&[first, second]| (usize::from(first) * 97 + usize::from(second)) % SLOTS)
}

/// One reader of each format, with what it has learnt of a stream so far.
struct Readers {
    all: Vec<Box<dyn Reader>>,
    chosen: Formats,
    following: Formats,
}

impl Readers {
    fn new(choice: Adapter) -> Self {
        let is_chosen = |it: &Format| {
            choice == Adapter::Auto || [Adapter::Generic, choice].contains(&it.adapter)
        };
        let chosen =
            FORMATS.iter().rev().fold(0, |set, it| set << 1 | Formats::from(is_chosen(it)));
        Self { all: FORMATS.iter().map(|format| (format.new)()).collect(), chosen, following: 0 }
    }

    fn offer<'a>(
        &mut self,
        scan: &mut Scan<'a, '_>,
        line: Line<'a>,
        index: &Index,
    ) -> Option<usize> {
        for position in positions(index.cued_by(line.text) & self.chosen | self.following) {
            scan.adapter = FORMATS[position].adapter;
            let reader = &mut self.all[position];
            let end = reader.read(scan, line);
            self.following &= !(1 << position);
            self.following |= Formats::from(reader.is_following()) << position;
            if end.is_some() {
                return end;
            }
        }
        positions(index.uncued & self.chosen).find_map(|position| {
            scan.adapter = FORMATS[position].adapter;
            self.all[position].read(scan, line)
        })
    }
}

fn positions(mut formats: Formats) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (formats != 0).then(|| formats.trailing_zeros() as usize)?;
        formats &= formats - 1;
        Some(lowest)
    })
}

/// Reads a range of a stream with new readers.
pub(super) fn read(scan: &mut Scan<'_, '_>, range: Range<usize>) {
    let (mut readers, index) = (Readers::new(scan.choice), &*INDEX);
    let mut at = range.start;
    while at < range.end {
        let line = scan.line(at);
        let mut next = None;
        if !line.is_blank() {
            folder::notice(scan, line);
            next = readers.offer(scan, line, index);
        }
        let end = next.map_or(at + 1, |next| next.clamp(at + 1, range.end));
        scan.pass(at..end, next.is_some());
        at = end;
    }
}
