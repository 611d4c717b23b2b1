//! The `[directive]` table of `reckon.toml`.

use std::num::NonZeroUsize;
use std::str::FromStr;

use serde::{Deserialize, Deserializer};

/// What a repository may decide about directives.
///
/// The endpoint and the key are absent on purpose: a cloned file must never be able to redirect
/// a transcript.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Config {
    /// Opening turns that compaction leaves alone.
    pub keep_head_users: NonZeroUsize,
    /// Recent turns that compaction leaves alone.
    pub keep_tail_users: NonZeroUsize,
    /// The reply cap of the summary call. Trimming works out its own.
    pub max_tokens: NonZeroUsize,
    /// The protocol to speak; `None` means the conversation's own.
    #[serde(deserialize_with = "empty_as_none")]
    pub summarization_provider: Option<Provider>,
    /// The model to ask; `None` means the conversation's own.
    #[serde(deserialize_with = "empty_as_none")]
    pub summarization_model: Option<String>,
}

/// The protocol over which a model is reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Provider {
    /// OpenAI's chat completions, which llama.cpp, Ollama and vLLM speak too.
    #[default]
    OpenAi,
    /// Anthropic's messages.
    Anthropic,
}

impl Default for Config {
    fn default() -> Self {
        const THREE_TURNS: NonZeroUsize = NonZeroUsize::new(3).unwrap();
        const SUMMARY_TOKENS: NonZeroUsize = NonZeroUsize::new(8192).unwrap();
        Self {
            keep_head_users: THREE_TURNS,
            keep_tail_users: THREE_TURNS,
            max_tokens: SUMMARY_TOKENS,
            summarization_provider: None,
            summarization_model: None,
        }
    }
}

impl FromStr for Provider {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "openai" => Ok(Self::OpenAi),
            "anthropic" => Ok(Self::Anthropic),
            _ => Err(format!("unknown provider {name:?}, expected `openai` or `anthropic`")),
        }
    }
}

fn empty_as_none<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err: std::fmt::Display>,
{
    let text = String::deserialize(deserializer)?;
    (!text.is_empty()).then(|| text.parse()).transpose().map_err(serde::de::Error::custom)
}
