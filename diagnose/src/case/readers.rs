//! Looks for an exact name in the code that the failures reach.

use memchr::memmem;

use super::Case;
use super::declared::constant_at;
use crate::project::Definition;

/// A name with more uses than this in one file is common enough for the first ones to do.
const MAX_USES_PER_FILE: usize = 30;
/// What a file's top level, or a function that no path leads to, gets of the file's own nearness.
const FILE_SHARE: f32 = 0.1;

/// Code that names something.
#[derive(Clone)]
pub(crate) struct Reader {
    pub(crate) symbol: Definition,
    line: u32,
    /// How directly a failure reaches it.
    pub(crate) reach: f32,
}

impl Case<'_> {
    /// If the reader is only the value of another constant, the function that reads that one.
    pub(crate) fn through_constant(&self, reader: Reader) -> Reader {
        let (path, text) = (reader.symbol.path(), self.project.text(reader.symbol.path()));
        let constant = constant_at(&text, reader.line).filter(|_| !reader.symbol.kind.is_code());
        let further = constant.and_then(|name| self.best_reader(name, |file, _| file != path));
        further.filter(|further| further.symbol.kind.is_code()).unwrap_or(reader)
    }

    /// Of the code that holds `name` as a whole word, that which the failures reach most directly.
    /// `is_left_out` is asked about each file and line that has it.
    pub(crate) fn best_reader(
        &self,
        name: &str,
        is_left_out: impl Fn(&str, u32) -> bool,
    ) -> Option<Reader> {
        let finder = memmem::Finder::new(name);
        let mut best: Option<Reader> = None;
        for file in &self.texts.files {
            let nearness = self.calls.nearness(file.id);
            if nearness <= best.as_ref().map_or(0.0, |best| best.reach) {
                continue;
            }
            let text = file.text.whole();
            let uses =
                finder.find_iter(text.as_bytes()).filter(|&at| stands_alone(text, at, name.len()));
            let lines =
                uses.map(|at| file.text.line_at(at)).filter(|&line| !is_left_out(&file.path, line));
            for line in lines.take(MAX_USES_PER_FILE) {
                let Some(symbol) = self.project.graph.owner(file.id, line) else { continue };
                let own = self.calls.best(symbol.id);
                // A test that did not fail is no reader, however near its file is.
                let reach = if symbol.is_test() { own } else { own.max(nearness * FILE_SHARE) };
                if reach > best.as_ref().map_or(0.0, |best| best.reach) {
                    best = Some(Reader { symbol, line, reach });
                }
            }
        }
        best
    }
}

/// Whether `text` holds `name`, and not just as a part of a longer identifier.
pub(crate) fn holds_word(text: &str, name: &str) -> bool {
    !name.is_empty() && text.match_indices(name).any(|(at, _)| stands_alone(text, at, name.len()))
}

pub(crate) fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

pub(crate) fn stands_alone(text: &str, start: usize, length: usize) -> bool {
    let beside = [start.checked_sub(1), Some(start + length)];
    let mut bytes = beside.into_iter().filter_map(|at| text.as_bytes().get(at?));
    !bytes.any(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
