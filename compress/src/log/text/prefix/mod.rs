//! Learns from a log what its lines have before them: clocks, counters and the labels of tasks.
//!
//! A prefix is a stack of fields, as in `10:11:12 web-1  | `, and is peeled one layer at a time.
//! For each layer, `field` finds what the start of each line may be, and `proof` decides from the
//! other lines which of those are prefixes. Lines that lost a field go on to the next layer, so the
//! output behind a prefix is judged just as it would be alone.
//!
//! A label gives its lines a scope of their own and is shown. A stamp is dropped if it is the whole
//! log's; on fewer lines it may be evidence, so only the adapters do not see it.

mod clock;
mod field;
mod layout;
mod proof;
#[cfg(test)]
mod tests;
mod word;
mod workspace;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ci;
use super::lines::Lines;
use super::scope::Scopes;
use field::{Field, Form};
use layout::Layout;
use proof::{Candidate, Evidence, Role};

const MAX_LAYERS: usize = 16;

/// Takes the prefixes off a range of lines, and gives each line its scope.
pub(super) fn peel(lines: &mut Lines<'_>, range: Range<usize>, scopes: &mut Scopes) {
    let mut active: Vec<u32> = range.map(|line| line as u32).collect();
    let total = written(lines, &active);
    for depth in 0..MAX_LAYERS {
        let written = if depth == 0 { total } else { written(lines, &active) };
        let layer = Layer { lines, active: &active, written, total, depth };
        let mut cuts = layer.by_fields(scopes);
        if 5 * cuts.len() < 4 * layer.written {
            cuts = layer.by_words(scopes).unwrap_or(cuts);
        }
        if cuts.is_empty() {
            break;
        }
        for cut in &cuts {
            lines.extend_prefix(cut.line as usize, cut.len, cut.shown);
            lines.set_scope(cut.line as usize, cut.scope);
        }
        active = cuts.iter().map(|cut| cut.line).collect();
    }
}

fn written(lines: &Lines<'_>, active: &[u32]) -> usize {
    active.iter().filter(|&&line| !lines.body(line as usize).trim_ascii_end().is_empty()).count()
}

/// What one layer takes off one line.
struct Cut {
    line: u32,
    len: u16,
    /// How much of that is shown.
    shown: u16,
    scope: u16,
}

struct Layer<'a> {
    lines: &'a Lines<'a>,
    /// The lines that lost a field to each layer before.
    active: &'a [u32],
    /// How many of them are not blank.
    written: usize,
    /// The same for the whole log.
    total: usize,
    depth: usize,
}

/// The lines of one label, or of one shape of stamp.
#[derive(Default)]
struct Spread {
    lines: usize,
    layout: Layout,
}

impl<'a> Layer<'a> {
    fn by_fields(&self, scopes: &mut Scopes) -> Vec<Cut> {
        let evidence = self.evidence();
        let proved = proof::prove(&evidence);
        let mut candidates = evidence.candidates;
        candidates.retain(|it| proved.contains_key(&it.shape));
        let is_label = |it: &Candidate<'_>| proved[&it.shape] == Role::Label;
        // Not `""` for a stamp: comparing two of those makes `memcmp` a hundred times slower on some processors.
        let key = |it: &Candidate<'a>| (it.shape, is_label(it).then_some(it.field.name));

        let mut spreads: FxHashMap<_, Spread> = FxHashMap::default();
        let mut jobs = FxHashSet::default();
        for candidate in &candidates {
            let spread = spreads.entry(key(candidate)).or_default();
            spread.lines += 1;
            spread.layout.add(candidate.rest);
            jobs.extend((candidate.field.form == Form::Columns).then_some(candidate.field.name));
        }

        let mut cuts = Vec::with_capacity(candidates.len());
        for candidate in &candidates {
            let &Candidate { line, field, rest, .. } = candidate;
            let spread = &spreads[&key(candidate)];
            let mark = self.body(line).len() - rest.len() - field.text.len();
            let len = mark + field.text.len() + gap(rest, spread.layout);
            let mut scope = self.lines.scope(line as usize);
            if is_label(candidate) {
                scope = scopes.task(scope, field.name, || workspace::folder(field, rest));
            }
            let shown = match field.form {
                Form::Columns if jobs.len() > 1 => field.name.len() + 1,
                Form::Columns => 0,
                _ if is_label(candidate) || mark > 0 || !self.is_dropped(field, spread) => len,
                _ => 0,
            };
            cuts.push(Cut { line, len: len as u16, shown: shown as u16, scope });
        }
        cuts
    }

    fn evidence(&self) -> Evidence<'a> {
        let mut evidence = Evidence { written: self.written, ..Evidence::default() };
        evidence.candidates.reserve(self.written);
        let mut strays = 0;
        for &line in self.active {
            // A CI service marks the line of an error, prefix and all.
            let text = ci::without_mark(self.body(line));
            if let Some(field) = Field::at_start_of(text) {
                let rest = &text[field.text.len()..];
                evidence.candidates.push(Candidate::new(line, strays, field, rest));
            } else if !text.is_empty() {
                strays += 1;
                evidence.announced.extend(workspace::announced(text));
                evidence.has_corner =
                    evidence.has_corner || text.trim_ascii_start().starts_with("+-");
            }
        }
        evidence
    }

    fn is_dropped(&self, stamp: Field<'_>, spread: &Spread) -> bool {
        let is_wrappers = spread.layout.is_output() && 2 * spread.lines > self.total;
        match stamp.form {
            Form::Clock if self.depth == 0 && proof::is_machine_stamp(stamp.text) => true,
            Form::Clock => is_wrappers || spread.lines >= self.total.max(2),
            _ => is_wrappers,
        }
    }

    fn by_words(&self, scopes: &mut Scopes) -> Option<Vec<Cut>> {
        let groups = word::prove(self.active.iter().map(|&line| self.body(line)), self.written)?;
        let mut cuts = Vec::with_capacity(self.active.len());
        for &line in self.active {
            let body = self.body(line);
            let Some(word) = word::first_word(body) else { continue };
            let Some(group) = groups.get(&word::shape(word)) else { continue };
            let len = (word.len() + gap(&body[word.len()..], group.layout)) as u16;
            let mut scope = self.lines.scope(line as usize);
            if group.is_label() {
                scope = scopes.task(scope, word, || None);
            }
            let is_shown = group.is_label() || 2 * self.written <= self.total;
            cuts.push(Cut { line, len, shown: if is_shown { len } else { 0 }, scope });
        }
        Some(cuts)
    }

    fn body(&self, line: u32) -> &'a str {
        self.lines.body(line as usize)
    }
}

/// The length of what sets `rest` off from the field before it.
fn gap(rest: &str, layout: Layout) -> usize {
    // GitLab has a `+` in the place of the space, on a line that continues the one before.
    if rest.starts_with('+') {
        return 1;
    }
    let space = rest.bytes().take(layout.gap().into());
    space.take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}
