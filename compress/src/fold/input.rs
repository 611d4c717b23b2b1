//! Tells JSON from a patch from other text, and sends each through its folds.

use std::borrow::Cow;

use serde::Serialize;

use super::diff::{self, NotPatch, Patch};
use super::json::{self, token};
use super::marker::{Markers, Pieces};
use super::{Rendering, Settings, repeat};

/// What some input was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum InputKind {
    /// One JSON value.
    Json,
    /// A unified diff, perhaps with other text around it.
    Diff,
    /// Anything else.
    Text,
    /// JSON or a patch that is damaged, or JSON that is nested too deeply. It is never folded.
    Broken,
}

pub(super) struct Input<'a> {
    pub(super) text: &'a str,
    pub(super) shape: Shape<'a>,
}

pub(super) enum Shape<'a> {
    Json { minified: Cow<'a, str> },
    Patch(Patch<'a>),
    Text,
    Broken,
}

impl<'a> Input<'a> {
    pub(super) fn parse(text: &'a str) -> Self {
        let content = without_byte_order_mark(text);
        let shape = match token::minify(content) {
            Ok(minified) => Shape::Json { minified },
            Err(token::NotJson::Broken) => Shape::Broken,
            Err(token::NotJson::OtherText) => match Patch::parse(content) {
                Ok(patch) => Shape::Patch(patch),
                Err(NotPatch::Broken) => Shape::Broken,
                Err(NotPatch::OtherText) => Shape::Text,
            },
        };
        Self { text, shape }
    }

    pub(super) fn kind(&self) -> InputKind {
        match self.shape {
            Shape::Json { .. } => InputKind::Json,
            Shape::Patch(_) => InputKind::Diff,
            Shape::Text => InputKind::Text,
            Shape::Broken => InputKind::Broken,
        }
    }

    pub(super) fn patch(&self) -> Option<&Patch<'a>> {
        if let Shape::Patch(patch) = &self.shape { Some(patch) } else { None }
    }

    /// `None` if no fold makes it smaller.
    pub(super) fn fold(&self, settings: &Settings, markers: Markers) -> Option<Rendering<'_>> {
        let structured = self.fold_structure(settings, markers);
        let text = structured.as_ref().map_or(self.text, |folded| &folded.text);
        let Some(text) = self.collapse_repeats(text, settings) else { return structured };
        Some(Rendering { text, pieces: structured.map_or_else(Pieces::default, |it| it.pieces) })
    }

    /// Every fold but the collapse of repeats.
    pub(super) fn fold_structure(
        &self,
        settings: &Settings,
        markers: Markers,
    ) -> Option<Rendering<'_>> {
        match &self.shape {
            Shape::Json { minified } => {
                json::fold(without_byte_order_mark(self.text), minified, settings, markers)
            }
            Shape::Patch(patch) => diff::fold(patch, settings, markers),
            Shape::Text | Shape::Broken => None,
        }
    }

    pub(super) fn collapse_repeats(&self, text: &str, settings: &Settings) -> Option<String> {
        match self.shape {
            Shape::Patch(_) | Shape::Text => repeat::collapse(text, settings.repeat_min),
            Shape::Json { .. } | Shape::Broken => None,
        }
    }
}

pub(super) fn without_byte_order_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}
