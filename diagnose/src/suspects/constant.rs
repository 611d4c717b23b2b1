//! No call leads to a constant or a field, so a changed one stands where the code that reads it does.

use super::candidate::Candidate;
use super::model::{self, Signals};
use crate::project::{Project, Source};

const MAX_CONSTANTS: usize = 40;
/// How far above a changed line the name of a table is sought.
const MAX_TABLE_LINES: u32 = 200;

/// The best-placed code that names a changed constant.
pub(super) struct Reader {
    pub(super) constant: String,
    pub(super) line: u32,
    pub(super) name: String,
}

/// Gives each changed constant the graph's evidence on its reader.
pub(super) fn link(project: &Project, candidates: &mut [Candidate]) {
    let mut room = MAX_CONSTANTS;
    for number in 0..candidates.len() {
        let holder = &candidates[number];
        let Some(touch) = holder.touch.as_ref().filter(|_| holder.holds_definitions()) else {
            continue;
        };
        let source = project.source(&holder.path);
        let lines = touch.lines.iter().take(room);
        let constants: Vec<_> =
            lines.filter_map(|&it| Some((it, assigned(&source, it)?))).collect();
        room -= constants.len();
        let readers = constants.into_iter().flat_map(|(line, constant)| {
            let reads = move |it: &&Candidate| reads(project, it, constant, holder);
            candidates.iter().filter(reads).map(move |reader| (reader, constant, line))
        });
        let standing = |it: &Candidate| it.signals.iter().map(|it| placed(it).score()).sum::<f32>();
        let best = readers.max_by(|a, b| standing(a.0).total_cmp(&standing(b.0)));
        let Some((reader, constant, line)) = best else { continue };
        let name = reader.symbol.as_ref().map(|it| it.qualified_name.clone()).unwrap_or_default();
        let (node, baseline, borrowed) = (reader.node, reader.baseline, reader.signals.clone());
        let holder = &mut candidates[number];
        holder.reader = Some(Reader { constant: constant.to_owned(), line, name });
        (holder.node, holder.baseline) = (node, baseline);
        for (own, reader) in holder.signals.iter_mut().zip(&borrowed) {
            own.frame = own.frame.max(reader.frame * model::READER_FRAME);
            (own.reach, own.common) = (reader.reach, reader.common);
        }
    }
}

fn placed(signals: &Signals) -> Signals {
    let Signals { frame, reach, common, .. } = *signals;
    Signals { frame, reach, common, ..Signals::default() }
}

fn reads(project: &Project, candidate: &Candidate, constant: &str, holder: &Candidate) -> bool {
    // A lower-case name in another file is more likely some local variable.
    let is_visible = candidate.path == holder.path || constant.starts_with(char::is_uppercase);
    let code = candidate.symbol.as_ref().filter(|it| it.kind.is_code() && !it.is_test_code());
    code.filter(|_| is_visible && candidate.is_reached).is_some_and(|symbol| {
        let source = project.source(&candidate.path);
        let text = source.lines(symbol.start_line..=symbol.end_line);
        text.contains(constant) && identifiers(text).any(|word| word == constant)
    })
}

/// The name that `line` assigns, or that of the table which it is indented in.
fn assigned(source: &Source, line: u32) -> Option<&str> {
    let mut depth = usize::MAX;
    for line in (line.saturating_sub(MAX_TABLE_LINES).max(1)..=line).rev() {
        let text = source.lines(line..=line);
        let indent = text.len() - text.trim_start().len();
        if indent < depth && indent < text.len() {
            depth = indent;
            let target = text.split_once('=').map(|(target, _)| target);
            if let Some(target) = target.filter(|it| !it.contains(['(', '"', '\'', '#', '/'])) {
                return identifiers(target.split(':').next()?).last();
            }
        }
    }
    None
}

fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_line_belongs_to_a_name() {
        for (text, expected) in [
            ("LIMIT = 10", Some("LIMIT")),
            ("pub const LIMIT: u32 = 10;", Some("LIMIT")),
            ("class A {\n  static final int limit = 10;", Some("limit")),
            ("RATES = {\n  'a=b': 1,\n\n  'c': [\n    2,", Some("RATES")),
            ("LIMIT = 10\nimport os", None),
            ("# limit = 10", None),
        ] {
            let source = Source::new(text.to_owned());
            assert_eq!(assigned(&source, text.lines().count() as u32), expected, "{text}");
        }
    }
}
