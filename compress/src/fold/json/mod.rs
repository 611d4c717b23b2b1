//! Folds for JSON: the lossless table first, then crush as a last resort.

mod crush;
pub(super) mod decode;
mod list;
mod table;
pub(super) mod token;

use list::List;

use super::marker::{Marker, Markers, PieceKind, Pieces};
use super::{Rendering, Settings};

/// The smallest form of `source`, or `None` if none beats `minified`, its text without spaces.
pub(super) fn fold<'a>(
    source: &'a str,
    minified: &'a str,
    settings: &Settings,
    markers: Markers,
) -> Option<Rendering<'a>> {
    if minified.starts_with('[') {
        fold_list(source, minified, settings, markers)
    } else if minified.starts_with('{') && settings.wrapped_lists {
        fold_members(minified, settings, markers)
    } else {
        None
    }
}

fn fold_list<'a>(
    source: &'a str,
    array: &'a str,
    settings: &Settings,
    markers: Markers,
) -> Option<Rendering<'a>> {
    if !array.contains('{') {
        return None;
    }
    let list = List::new(token::elements(array));
    let table = table::fold(array, &list, settings, markers);
    let lossless_len = table.as_ref().map_or(array.len(), |table| table.text.len());
    settings
        .crush
        .as_ref()
        .filter(|crush| markers == Markers::Allowed && lossless_len > crush.size_threshold_bytes)
        .and_then(|crush| crush::kept_rows(&list, crush))
        .map(|kept| print_crushed(source, &kept, list.rows.len(), settings))
        .filter(|crushed| crushed.text.len() < lossless_len)
        .or(table)
}

fn print_crushed<'a>(
    source: &'a str,
    kept: &[&'a str],
    total: usize,
    settings: &Settings,
) -> Rendering<'a> {
    let marker = Marker::new(PieceKind::Rows, source);
    let dropped = total - kept.len();
    let note = format!(r#"{{"_crushed":"{marker}","dropped":{dropped},"total":{total}}}"#);
    let rows = kept.join(",");
    let list = List::new(kept.iter().copied());
    let mut crushed = match table::fold(&format!("[{rows}]"), &list, settings, Markers::Allowed) {
        Some(table) => Rendering { text: table.text + &note + "\n", pieces: table.pieces },
        None => Rendering { text: format!("[{rows},{note}]\n"), pieces: Pieces::default() },
    };
    crushed.pieces.add(marker, source);
    crushed
}

/// An object with one member a line, each list among them folded.
fn fold_members<'a>(
    object: &'a str,
    settings: &Settings,
    markers: Markers,
) -> Option<Rendering<'a>> {
    let mut folded = Rendering { text: "{\n".to_owned(), pieces: Pieces::default() };
    for (key, value) in token::members(object) {
        folded.text.extend([key, ":"]);
        match value.starts_with('[').then(|| fold_list(value, value, settings, markers)).flatten() {
            Some(list) => {
                folded.text += &list.text;
                folded.pieces.absorb(list.pieces);
            }
            None => folded.text.extend([value, "\n"]),
        }
    }
    folded.text += "}\n";
    (folded.text.len() < object.len()).then_some(folded)
}
