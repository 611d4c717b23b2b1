//! Turns a ranked candidate into a suspect: its line, its reasons in plain words, and its call path.

use reckon_compress::log::FailureKind;
use reckon_indexer::git::Origin;

use super::candidate::{Candidate, Survey};
use super::change::Touch;
use super::constant::Reader;
use super::resemblance;
use super::symptom::Symptom;
use crate::graph::Definition;
use crate::project::Project;
use crate::{Evidence, EvidenceKind, Step, Strength, Suspect};

/// A fainter path is too much of a guess to be given as a reason.
const MIN_REACH: f32 = 0.002;

/// One group of failures.
pub(super) struct Case<'a> {
    pub(super) project: &'a Project<'a>,
    pub(super) survey: &'a Survey<'a>,
    pub(super) symptoms: &'a [Symptom<'a>],
    pub(super) group: &'a [usize],
}

/// A call path, each symbol with the line at which it leads on.
type Path = Vec<(Definition, Option<u32>)>;

impl Case<'_> {
    /// `share` is the candidate's part of the likelihood of all.
    pub(super) fn suspect(&self, candidate: &Candidate, share: f32, group: u32) -> Suspect {
        let project = self.project;
        let stop = self.stop(candidate);
        let line = self.line(candidate, stop.map(|(_, line)| line));
        let path = self.path(candidate);
        let link = stop.map(|(symptom, line)| self.frame_reason(candidate, symptom, line));
        let link = link.or_else(|| self.reach_reason(candidate, &path));
        // Names and call paths alone often favour a caller of the fault.
        let is_innermost =
            |it: &Symptom| it.frames.first().is_some_and(|it| it.symbol == candidate.id);
        let is_pinpointed = candidate.touch.is_some()
            || self.group.iter().any(|&it| is_innermost(&self.symptoms[it]));
        let strength = match share {
            _ if link.is_none() => Strength::Weak,
            0.5.. if is_pinpointed => Strength::Strong,
            0.15.. => Strength::Moderate,
            _ => Strength::Weak,
        };
        let changed = candidate.touch.as_ref().map(|touch| change_reason(touch, line));
        let reasons =
            [changed, link, self.specific_reason(candidate), self.words_reason(candidate)];
        let reasons = reasons
            .into_iter()
            .flatten()
            .map(|(kind, detail)| Evidence { kind, detail: project.clean(&detail) });
        let step = |(symbol, line): &(Definition, Option<u32>)| Step {
            name: project.clean(&symbol.qualified_name),
            file: symbol.path().to_owned(),
            line: line.unwrap_or(symbol.name_line),
        };
        Suspect {
            file: candidate.path.clone(),
            line,
            owner: candidate.symbol.as_ref().map(|symbol| project.owner(symbol)),
            strength,
            reasons: reasons.collect(),
            via: path.iter().map(|(symbol, _)| project.clean(&symbol.identity)).collect(),
            via_steps: path.iter().map(step).collect(),
            commit: candidate
                .touch
                .as_ref()
                .and_then(|it| Some(project.clean_commit(it.change.commit.as_ref()?))),
            text: project.line_text(&candidate.path, line),
            group,
        }
    }

    /// The failure in which the candidate is nearest to the point of failure, and its line there.
    fn stop(&self, candidate: &Candidate) -> Option<(usize, u32)> {
        let stops = self.group.iter().filter_map(|&symptom| {
            let frames = &self.symptoms[symptom].frames;
            let depth = frames.iter().position(|stop| stop.symbol == candidate.id)?;
            Some((depth, symptom, frames[depth].line))
        });
        stops.min().map(|(_, symptom, line)| (symptom, line))
    }

    /// The last changed line that had run by the frame's, else the first changed, the frame's or the definition's.
    fn line(&self, candidate: &Candidate, stop: Option<u32>) -> u32 {
        let changed = candidate.touch.as_ref().map_or(&[][..], |touch| &touch.lines);
        let before_stop = stop.and_then(|stop| changed.iter().rfind(|&&line| line <= stop));
        let constant = candidate.reader.as_ref().map(|reader| &reader.line);
        let changed = constant.or(before_stop).or(changed.first()).copied();
        changed.or(stop).or(candidate.symbol.as_ref().map(|symbol| symbol.name_line)).unwrap_or(1)
    }

    /// The stack down to a frame, then the graph's best path from there.
    fn path(&self, candidate: &Candidate) -> Path {
        let weight = |symptom: usize| self.survey.reaches[symptom].weight(candidate.node);
        let best =
            self.group.iter().rev().copied().max_by(|&a, &b| weight(a).total_cmp(&weight(b)));
        let Some(best) = best.filter(|&it| weight(it) >= MIN_REACH) else { return Vec::new() };
        let walked = self.survey.reaches[best].path_to(candidate.node);
        let walked: Vec<_> = walked
            .into_iter()
            .map(|(node, line)| (self.survey.walker.symbol(node), line))
            .collect();

        let symptom = &self.symptoms[best];
        let on_stack = |symbol| symptom.frames.iter().rposition(|stop| stop.symbol == symbol);
        let last_frame =
            walked.iter().enumerate().rev().find_map(|(at, step)| Some((at, on_stack(step.0)?)));
        let (from, depth) = last_frame.unwrap_or((0, symptom.frames.len()));
        let stack = symptom.frames.iter().skip(depth + 1).rev().filter(|_| !symptom.is_static());
        let steps =
            stack.map(|stop| (stop.symbol, Some(stop.line))).chain(walked[from..].iter().copied());
        let mut path: Path =
            steps.filter_map(|(id, line)| Some((self.project.graph.get(id)?, line))).collect();
        // A truncated or asynchronous stack does not go back to its test.
        if let Some(test) =
            symptom.test.as_ref().filter(|test| path.iter().all(|(it, _)| it.id != test.id))
        {
            path.insert(0, (test.clone(), None));
        }
        path.dedup_by_key(|(symbol, _)| symbol.id);
        if path.len() > 1 { path } else { Vec::new() }
    }

    fn frame_reason(
        &self,
        candidate: &Candidate,
        symptom: usize,
        line: u32,
    ) -> (EvidenceKind, String) {
        let symptom = &self.symptoms[symptom];
        let is_innermost = symptom.frames.first().is_some_and(|stop| stop.symbol == candidate.id);
        let count = self
            .share(|it| self.symptoms[it].frames.iter().any(|stop| stop.symbol == candidate.id));
        match (symptom.kind, is_innermost) {
            (FailureKind::Compile, true) => {
                (EvidenceKind::Reported, format!("the compiler reports an error at line {line}"))
            }
            (FailureKind::Lint, true) => {
                (EvidenceKind::Reported, format!("a linter reports line {line}"))
            }
            (FailureKind::Compile | FailureKind::Lint | FailureKind::Other, _) => {
                (EvidenceKind::Frame, format!("the log names line {line}"))
            }
            (_, true) => (
                EvidenceKind::Frame,
                format!("the innermost frame in the project, at line {line}, of {count}"),
            ),
            (_, false) => {
                (EvidenceKind::Frame, format!("on the stack, at line {line}, of {count}"))
            }
        }
    }

    fn reach_reason(&self, candidate: &Candidate, path: &Path) -> Option<(EvidenceKind, String)> {
        let [.., (before, line), (last, _)] = path.as_slice() else { return None };
        let count = self.share(|it| self.survey.reaches[it].weight(candidate.node) >= MIN_REACH);
        if let Some(Reader { constant, name, .. }) = &candidate.reader {
            let detail = format!("`{constant}` is read by {name}, which is reached from {count}");
            return Some((EvidenceKind::Reached, detail));
        }
        let how = match line {
            Some(_) if path.len() == 2 => "directly".to_owned(),
            Some(_) => format!("through {}", before.qualified_name),
            None if before.parent == Some(last.id) || last.id == before.id.file().top_level() => {
                format!("as the code around {}", before.qualified_name)
            }
            None if before.kind.is_code() => format!("as an override of {}", before.qualified_name),
            None => format!("as a member of {}, though no call is in sight", before.qualified_name),
        };
        Some((EvidenceKind::Reached, format!("reached from {count}, {how}")))
    }

    fn specific_reason(&self, candidate: &Candidate) -> Option<(EvidenceKind, String)> {
        let reach = self
            .group
            .iter()
            .map(|&it| self.survey.reaches[it].weight(candidate.node))
            .fold(0.0, f32::max);
        let is_test_code = candidate.symbol.as_ref().is_some_and(Definition::is_test_code);
        let stands_out = reach >= 0.05 && candidate.baseline < reach / 10.0;
        (stands_out && self.survey.baseline_tests >= 3 && !is_test_code)
            .then(|| (EvidenceKind::Specific, "the other tests hardly reach it".to_owned()))
    }

    fn words_reason(&self, candidate: &Candidate) -> Option<(EvidenceKind, String)> {
        let shared = self.group.iter().filter(|&&it| !self.symptoms[it].is_static());
        let shared = shared.filter_map(|&it| candidate.shared_words.get(it));
        let mut cited = shared.map(|words| resemblance::cite(&self.survey.vocabulary, words));
        let words = cited.find(|words| !words.is_empty())?;
        let words: Vec<_> = words.iter().map(|word| format!("`{word}`")).collect();
        Some((EvidenceKind::Mentioned, format!("shares {} with the failure", words.join(", "))))
    }

    /// For how many of the group's failures something holds, in words.
    fn share(&self, holds: impl Fn(usize) -> bool) -> String {
        let (count, total) = (self.group.iter().filter(|&&it| holds(it)).count(), self.group.len());
        match (count, total) {
            (_, 1) => "the failure".to_owned(),
            (2, 2) => "both failures".to_owned(),
            _ if count == total => format!("all {total} failures examined"),
            _ => format!("{count} of {total} failures examined"),
        }
    }
}

fn change_reason(touch: &Touch, line: u32) -> (EvidenceKind, String) {
    let what = match (touch.lines.len(), touch.only_removes) {
        (0, _) => "its file changed".to_owned(),
        (_, true) => format!("lines were removed after line {line}"),
        (1, false) => format!("line {line} changed"),
        (count, false) => format!("{count} lines changed"),
    };
    let when = match (touch.change.origin, touch.change.age) {
        (Origin::Uncommitted, _) => "in the working tree".to_owned(),
        (_, 0) => "in the last commit".to_owned(),
        (Origin::Branch, _) => "on this branch".to_owned(),
        (Origin::Recent, age) => format!("{} commits ago", age + 1),
    };
    (EvidenceKind::Changed, format!("{what} {when}"))
}
