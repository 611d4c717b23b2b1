//! Valid TypeScript that the grammar misreads, sometimes losing the rest of the file.

/// What a line ends with when the next one goes on with the same declaration or expression.
const CONTINUED: [&str; 11] = ["{", "(", "[", ",", ";", "=", "=>", ":", "|", "&", "?"];

/// Ends the member before each generic call signature with a semicolon, and blanks out variance
/// annotations and the `type` of `export type *`.
pub(super) fn respell(source: &str) -> Option<Vec<u8>> {
    let mut respelled = Vec::with_capacity(source.len());
    let mut previous = "{";
    for line in source.split_inclusive('\n') {
        let code = line.trim();
        let mut line = line.replace("export type *", "export      *");
        if line.contains('<') || previous.ends_with(['<', ',']) {
            for variance in ["in out ", "out ", "in "] {
                line = without_variance(&line, variance);
            }
        }
        if code.starts_with('<')
            && line.starts_with([' ', '\t'])
            && !CONTINUED.iter().any(|end| previous.ends_with(end))
        {
            line.replace_range(..1, ";");
        }
        if !code.is_empty() && !code.starts_with(['/', '*']) {
            previous = code.split(" //").next().unwrap_or(code).trim_end();
        }
        respelled.extend(line.bytes());
    }
    (respelled != source.as_bytes()).then_some(respelled)
}

/// A variance opens a type parameter, so it follows `<` or `,` or starts the line.
fn without_variance(line: &str, variance: &str) -> String {
    let mut plain = line.to_owned();
    for (at, _) in line.match_indices(variance) {
        let (before, after) = (
            line.get(..at).unwrap_or_default().trim_end(),
            line.get(at + variance.len()..).unwrap_or_default(),
        );
        if (before.is_empty() || before.ends_with(['<', ',']))
            && after.starts_with(char::is_uppercase)
        {
            plain.replace_range(at..at + variance.len(), &" ".repeat(variance.len()));
        }
    }
    plain
}
