//! Lines that were drawn over, as progress bars are.

/// Splits a line wherever the cursor jumps: at a carriage return, or a sequence that moves it up,
/// down or back.
pub(super) fn drafts(line: &str) -> impl Iterator<Item = &str> {
    let bytes = line.as_bytes();
    let jumps = memchr::memchr2_iter(b'\r', 0x1b, bytes).filter_map(move |at| match &bytes[at..] {
        [b'\r', ..] => Some(at..at + 1),
        [_, b'[', rest @ ..] => {
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            matches!(rest.get(digits), Some(b'A' | b'B' | b'D' | b'G')).then(|| at..at + digits + 3)
        }
        _ => None,
    });
    let mut start = 0;
    jumps.chain(std::iter::once(line.len()..line.len())).map(move |jump| {
        let draft = &line[start..jump.start];
        start = jump.end;
        draft
    })
}
