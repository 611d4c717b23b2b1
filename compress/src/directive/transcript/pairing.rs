//! Matches calls with their results by id, under the rules that the providers enforce.

use std::collections::{BTreeMap, HashMap, VecDeque};

use crate::directive::DirectiveError;
use crate::directive::node::{Node, Role};

/// A node whose calls and results are still only ids.
pub(super) struct Draft {
    pub(super) node: Node,
    pub(super) line: usize,
    pub(super) calls: Vec<(String, Due)>,
    pub(super) answers: Vec<String>,
}

/// Where a call's result must come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Due {
    /// Before anything but other results.
    Directly,
    /// The same, but neighbouring assistant messages count as one.
    AfterTheReply,
    /// Anywhere after it, and perhaps more than once.
    Later,
}

impl Draft {
    pub(super) fn new(line: usize, node: Node) -> Self {
        Self { node, line, calls: Vec::new(), answers: Vec::new() }
    }
}

/// The nodes, linked, and the line of a call that the conversation ends by waiting for.
pub(super) fn link(drafts: Vec<Draft>) -> Result<(Vec<Node>, Option<usize>), DirectiveError> {
    let mut calls = OpenCalls::default();
    let mut nodes: Vec<Node> = Vec::with_capacity(drafts.len());
    let mut last_result = vec![0; drafts.len()];
    for (position, Draft { mut node, line, calls: made, answers }) in drafts.into_iter().enumerate()
    {
        let continues_reply = node.role == Role::Assistant
            && nodes.last().is_some_and(|previous| previous.role == Role::Assistant);
        if let Some(call) = calls.urgent.values().next()
            && node.role != Role::Tool
            && !(continues_reply && call.due == Due::AfterTheReply)
        {
            return Err(call.unanswered());
        }
        for (id, due) in made {
            calls.open(Call { id, due, line, position });
        }
        for id in answers {
            let caller = calls.answer(&id).ok_or(DirectiveError::OrphanResult { line, id })?;
            // A node that answers its own call is not in `nodes` yet, and needs no link.
            if let Some(calling) = nodes.get(caller) {
                node.callers.push(calling.seq);
                last_result[caller] = position;
            }
        }
        nodes.push(node);
    }

    let mut reach = 0;
    for (position, (node, last_result)) in nodes.iter_mut().zip(last_result).enumerate() {
        reach = reach.max(last_result);
        node.awaits_result = reach > position;
    }
    let last_utterance = nodes.iter().rposition(|node| node.is_utterance).unwrap_or_default();
    match calls.urgent.values().chain(calls.patient.values()).min_by_key(|call| call.position) {
        Some(call) if call.position < last_utterance => Err(call.unanswered()),
        call => Ok((nodes, call.map(|call| call.line))),
    }
}

struct Call {
    id: String,
    due: Due,
    line: usize,
    position: usize,
}

impl Call {
    fn unanswered(&self) -> DirectiveError {
        DirectiveError::UnansweredCall { line: self.line, id: self.id.clone() }
    }
}

/// Calls without a result yet, keyed by the order in which they were made.
#[derive(Default)]
struct OpenCalls {
    made: usize,
    urgent: BTreeMap<usize, Call>,
    patient: BTreeMap<usize, Call>,
    /// Some servers give every call the same id, so one id may be open several times.
    by_id: HashMap<String, VecDeque<usize>>,
    /// The positions of answered calls that may be answered again.
    repeatable: HashMap<String, usize>,
}

impl OpenCalls {
    fn open(&mut self, call: Call) {
        self.made += 1;
        self.by_id.entry(call.id.clone()).or_default().push_back(self.made);
        let calls = if call.due == Due::Later { &mut self.patient } else { &mut self.urgent };
        calls.insert(self.made, call);
    }

    /// The position of the node that made the call.
    fn answer(&mut self, id: &str) -> Option<usize> {
        let Some(order) = self.by_id.get_mut(id)?.pop_front() else {
            return self.repeatable.get(id).copied();
        };
        if let Some(call) = self.patient.remove(&order) {
            self.repeatable.insert(call.id, call.position);
            return Some(call.position);
        }
        self.urgent.remove(&order).map(|call| call.position)
    }
}
