//! Which whitespace a kind of file ignores. A kind that is not listed ignores none.

/// Signs, in any language, of a string that spans lines and may hold quotes.
const LONG_STRING_MARKS: [&str; 4] = ["\"\"\"", "'''", "#\"", "\"#"];

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) free_indentation: bool,
    pub(super) free_line_ends: bool,
    pub(super) spacing: Spacing,
    /// Signs of the language's other literals, such as a heredoc.
    literal_marks: &'static [&'static str],
}

/// What may happen to a gap within a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    Exact,
    /// It may grow or shrink, but not come or go: in CSS, `a .b` is not `a.b`.
    AnyWidth,
    /// `a=b` and `a = b` are the same.
    Free,
}

impl Layout {
    const EXACT: Self = Self {
        free_indentation: false,
        free_line_ends: false,
        spacing: Spacing::Exact,
        literal_marks: &[],
    };

    pub(super) fn of(path: &str) -> Self {
        let code = |spacing, literal_marks| Self {
            free_indentation: true,
            free_line_ends: true,
            spacing,
            literal_marks,
        };
        let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
        match extension.to_ascii_lowercase().as_str() {
            "c" | "cc" | "cjs" | "cpp" | "cs" | "cts" | "cxx" | "dart" | "go" | "gradle"
            | "groovy" | "h" | "hpp" | "java" | "js" | "json" | "jsonc" | "kt" | "kts" | "mjs"
            | "mts" | "proto" | "rs" | "toml" | "ts" => code(Spacing::Free, &[]),
            "lua" => code(Spacing::Free, &["[[", "]]", "[=", "=]"]),
            "php" => code(Spacing::Free, &["<<<", "'"]),
            "sql" => code(Spacing::Free, &["$$", "'"]),
            "tf" => code(Spacing::Free, &["<<"]),
            "zig" => code(Spacing::Free, &["\\\\"]),
            "py" | "pyi" => Self { free_indentation: false, ..code(Spacing::Free, &[]) },
            "css" | "less" | "scss" | "swift" => code(Spacing::AnyWidth, &[]),
            "rb" => code(Spacing::AnyWidth, &["<<", "%", "'"]),
            "csproj" | "htm" | "html" | "jsx" | "svg" | "tsx" | "xml" => {
                code(Spacing::Exact, &["<pre", "</pre", "textarea", "CDATA", "xml:space"])
            }
            _ => Self::EXACT,
        }
    }

    /// What is left of its freedoms in `lines`. They may start or end inside a string, so one sign
    /// of a string that spans lines puts all of them in doubt.
    pub(super) fn within(self, lines: &str) -> Self {
        let mut marks = LONG_STRING_MARKS.iter().chain(self.literal_marks);
        if marks.any(|mark| lines.contains(mark)) || lines.lines().any(leaves_string_open) {
            Self::EXACT
        } else if lines.contains("</") || lines.contains("/>") {
            // Markup has text outside any quotes, and turns up in `.js` and `.php` files too.
            Self { spacing: Spacing::Exact, ..self }
        } else {
            self
        }
    }
}

/// A lone `'` is an apostrophe or a lifetime, unless a backslash continues the line.
fn leaves_string_open(line: &str) -> bool {
    let is_unpaired = |quote: u8| {
        let (mut bytes, mut is_open) = (line.bytes(), false);
        while let Some(byte) = bytes.next() {
            is_open ^= byte == quote;
            if byte == b'\\' {
                bytes.next();
            }
        }
        is_open
    };
    is_unpaired(b'"') || is_unpaired(b'`') || line.ends_with('\\') && is_unpaired(b'\'')
}
