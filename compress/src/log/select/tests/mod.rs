mod failures;
mod properties;
mod unexplained;

use crate::log::{Compression, Exit, Options, compress};

/// Compresses the log of a command that exited with 1.
fn cut(log: &str, lines: usize, bytes: usize) -> Compression {
    let exit = Exit { code: Some(1), signal: None };
    cut_with(log, &Options { lines, bytes, exit, ..Options::default() })
}

fn cut_with(log: &str, options: &Options) -> Compression {
    compress(&log.parse().unwrap(), options)
}

/// `pattern` once for each number, which stands in for `{n}`.
fn repeat(pattern: &str, count: usize) -> String {
    (1..=count).map(|n| pattern.replace("{n}", &n.to_string()) + "\n").collect()
}

fn buried(log: &str) -> String {
    [&repeat("warming cache {n}", 300), log, &repeat("warming cache {n}", 300)].concat()
}
