//! Whatever a model says, only what it validly names is lost, and calls stay with their results.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use regex::Regex;

use super::*;
use crate::directive::manifest::{Fate, edits};
use crate::directive::node::Node;

fn settings() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() }
}

/// Every text is unique. A call and its result share an id that names their step, like `<3.1>`.
fn steps() -> impl Strategy<Value = Vec<Step>> {
    prop::collection::vec((0..6_usize, any::<bool>()), 3..12).prop_map(|kinds| {
        let step = |(n, (kind, is_hooked)): (usize, (usize, bool))| match kind {
            0..=1 => user(&format!("question {n}.\n{}", bulk())),
            2 => assistant(&format!("answer {n}.\n{}", bulk())),
            _ => {
                let ids = (2..kind).map(|call| format!("<{n}.{call}>"));
                let calls = ids.map(|id| (id.clone(), format!("{id}\n{}", bulk()))).collect();
                if is_hooked { Step::HookedCalls(calls) } else { Step::Calls(calls) }
            }
        };
        kinds.into_iter().enumerate().map(step).chain([assistant("The end.")]).collect()
    })
}

fn operation() -> impl Strategy<Value = String> {
    let text = select(&["noise", "gist", "é", "delete: 1", "[seq 1] [user] x", "<<NO_CHANGE>>"]);
    (0..6, 1..12_usize, 0..3_usize, text).prop_map(|(kind, first, more, text)| {
        let (last, block) = (first + more, |text| format!("---content---\n{text}\n---end---"));
        match kind {
            0 => format!("delete: {first}"),
            1 => format!("delete: {first}-{last}"),
            2 => format!("delete-text: {first}, \"{text}\""),
            3 => format!("rewrite: {first}\n{}", block(text)),
            4 => format!("rewrite: {first}\n{}", block(&bulk().repeat(2))),
            _ => format!("summarize: {first}-{last}\n{}", block(text)),
        }
    })
}

/// Operations, of which about half have had characters put in or taken out.
fn manifest() -> impl Strategy<Value = String> {
    let typo =
        (any::<Index>(), prop::option::of(select(&['\n', ' ', '-', ',', '"', '1', ':', 'é'])));
    let typos = prop_oneof![Just(vec![]), prop::collection::vec(typo, 1..4)];
    (prop::collection::vec(operation(), 1..4), typos).prop_map(|(operations, typos)| {
        let mut text: Vec<char> = operations.join("\n").chars().collect();
        for (at, typo) in typos {
            match typo {
                Some(typo) => text.insert(at.index(text.len()), typo),
                None => drop(text.remove(at.index(text.len()))),
            }
        }
        text.into_iter().collect()
    })
}

/// The nodes that a reply names, read without the parser under test.
fn named(reply: &str, nodes: &[Node]) -> BTreeSet<usize> {
    static HEAD: LazyLock<Regex> = LazyLock::new(|| {
        let content = r"(?ms)^---content--- *$.*?^---end--- *$";
        Regex::new(&format!(
            r"{content}|^(?:delete|summarize|rewrite):([0-9, -]+)$|^delete-text:([0-9 ]+),"
        ))
        .unwrap()
    });
    let lists = HEAD.captures_iter(reply).filter_map(|found| found.get(1).or(found.get(2)));
    let spans = lists.flat_map(|list| list.as_str().split(',')).filter_map(|span| {
        let (first, last) = span.split_once('-').unwrap_or((span, span));
        Some(first.trim().parse::<usize>().ok()?..=last.trim().parse().ok()?)
    });
    spans
        .flat_map(|span| nodes.iter().map(|node| node.seq).filter(move |n| span.contains(n)))
        .collect()
}

fn ids(node: &Node) -> Vec<&str> {
    node.body.split_whitespace().filter(|word| word.starts_with('<')).collect()
}

fn step_of_calls(node: &Node) -> Option<&str> {
    ids(node).first()?.split('.').next()
}

proptest! {
    #![proptest_config(settings())]

    #[test]
    fn a_trim_loses_only_named_nodes_and_their_call_groups(
        format in select(&FORMATS),
        steps in steps(),
        reply in prop_oneof![9 => manifest(), 1 => ".*"],
        prose in "[A-Za-z ,.'\n]{0,40}",
    ) {
        let job = job(Command::Trim, &transcript(format, &steps), None).unwrap();
        prop_assert!(job.transcript.nodes.is_sorted_by(|a, b| a.seq < b.seq));
        let replies = [("manifest-1", reply.as_str()), ("fallback-1", &prose)];
        let outcome = run_job(&job, &Script::saying(&replies)).unwrap();
        let Some(written) = outcome.transcript else { return Ok(()) };
        let checkpoint = &Transcript::parse(written.as_bytes()).unwrap().nodes[0].body;

        let nodes = &job.transcript.nodes;
        let named = named(&reply, nodes);
        let groups: BTreeSet<_> =
            nodes.iter().filter(|node| named.contains(&node.seq)).filter_map(step_of_calls).collect();
        let mut rest = checkpoint.as_str();
        for node in nodes.iter().filter(|node| !named.contains(&node.seq)) {
            match rest.split_once(&node.render()) {
                Some((_, after)) => rest = after,
                None => prop_assert!(step_of_calls(node).is_some_and(|step| groups.contains(step))),
            }
        }
        prop_assert!(outcome.tokens_after <= outcome.tokens_before && !checkpoint.contains("[seq "));
    }

    #[test]
    fn no_manifest_parts_a_call_from_its_result(
        format in select(&FORMATS),
        steps in steps(),
        reply in manifest(),
    ) {
        let nodes = Transcript::parse(transcript(format, &steps).as_bytes()).unwrap().nodes;
        let Ok(edits) = edits(&reply, &nodes) else { return Ok(()) };
        let (mut calls, mut results) = (BTreeSet::new(), BTreeSet::new());
        for (node, fate) in nodes.iter().zip(&edits.fates) {
            let is_result = node.role == node::Role::Tool;
            let stays = match fate {
                Fate::Kept => true,
                // Deleting text from a calling node leaves its calls, and rewriting it does not.
                Fate::Edited(body) => is_result || body.contains('>'),
                Fate::Removed | Fate::Summary(_) => false,
            };
            if stays {
                if is_result { &mut results } else { &mut calls }.extend(ids(node));
            }
        }
        prop_assert_eq!(calls, results);
    }

    #[test]
    fn one_bad_line_voids_every_operation(
        steps in steps(),
        mut lines in prop::collection::vec(operation(), 1..4),
        bad in select(&["Done!", " delete: 1", "---end---", "delete: 2-1", "delete: 999", "rewrite: 1"]),
        at: Index,
    ) {
        lines.insert(at.index(lines.len() + 1), bad.to_owned());
        let reply = lines.join("\n");
        let replies = [("manifest-1", reply.as_str()), ("fallback-1", &format!("{reply}\n."))];
        let outcome = run(Command::Trim, &transcript(Format::OpenAi, &steps), &replies);
        prop_assert_eq!(outcome.transcript, None);
    }

    #[test]
    fn compaction_keeps_both_ends_and_whole_call_groups(
        format in select(&FORMATS),
        steps in steps(),
        summary in "[a-z].{0,20}",
    ) {
        let one = NonZeroUsize::MIN;
        let config = Config { keep_head_users: one, keep_tail_users: one, ..Config::default() };
        let input = Transcript::parse(transcript(format, &steps).as_bytes()).unwrap();
        let job = Job::new(Command::Compact, input, Directive::new("less").unwrap(), &config, None).unwrap();
        let outcome = run_job(&job, &Script::saying(&[("summary", &summary)])).unwrap();

        let turns: Vec<_> = (0..steps.len()).filter(|&n| matches!(steps[n], Step::User(_))).collect();
        let [_, second, .., last] = turns[..] else {
            prop_assert_eq!(outcome.transcript, None);
            return Ok(());
        };
        let rendered = |text: &str| -> Vec<_> {
            let nodes = Transcript::parse(text.as_bytes()).unwrap().nodes;
            nodes.iter().filter(|node| node.role != node::Role::Checkpoint).map(Node::render).collect()
        };
        let ends = [&steps[..second], &steps[last..]].concat();
        prop_assert_eq!(rendered(&outcome.transcript.unwrap()), rendered(&transcript(format, &ends)));
    }
}
