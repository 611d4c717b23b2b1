//! Prints the bytes and `o200k_base` tokens of each file, and what it saves against the first.
//!
//! ```sh
//! cargo run --release -p reckon-compress --features tokens --example tokens -- plain folded
//! ```

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let tokenizer = tiktoken_rs::o200k_base()?;
    let mut first = None;
    for path in std::env::args().skip(1) {
        let text = std::fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?;
        let (bytes, tokens) = (text.len(), tokenizer.encode_ordinary(&text).len());
        let (first_bytes, first_tokens) = *first.get_or_insert((bytes, tokens));
        println!(
            "{bytes:>9} bytes ({:+6.1}%) {tokens:>8} tokens ({:+6.1}%)  {path}",
            change(first_bytes, bytes),
            change(first_tokens, tokens),
        );
    }
    first.map(drop).ok_or_else(|| "name the plain file, then the files to compare with it".into())
}

fn change(before: usize, after: usize) -> f64 {
    100.0 * (after as f64 / before as f64 - 1.0)
}
