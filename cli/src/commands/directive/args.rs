//! The arguments of both directive commands, and the choice of a model from them.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use reckon_compress::directive::{Command, Config, Origin, Provider};

use crate::error::{CliError, CliResult};
use crate::model::{ApiKey, Endpoint, Settings};

const COMPACT_EXAMPLES: &str = r#"Examples:
  reckon compact-directive chat.json "keep the API decisions" --endpoint http://127.0.0.1:8080/v1 --model local --output short.json
  reckon compact-directive chat.json "keep the API decisions" --plan"#;

const TRIM_EXAMPLES: &str = r#"Examples:
  reckon trim-directive chat.json "drop the linker detour" --endpoint http://127.0.0.1:8080/v1 --model local --context-window 32768 --output short.json
  reckon trim-directive chat.json "drop the linker detour" --plan
  reckon trim-directive chat.json "drop the linker detour" --reply answers.json --output short.json"#;

/// Summarize the middle of an agent's conversation by a directive
///
/// The opening and the recent turns are copied as they are. The input is never changed. A key, if
/// the endpoint needs one, comes from RECKON_API_KEY.
#[derive(Debug, clap::Args)]
#[command(after_help = COMPACT_EXAMPLES)]
pub(crate) struct CompactArgs {
    #[command(flatten)]
    pub(super) args: Args,
}

/// Trim all of an agent's conversation by a directive
///
/// A model lists what to delete, rewrite or summarize; reckon checks the list and applies it. The
/// input is never changed. A key, if the endpoint needs one, comes from RECKON_API_KEY.
#[derive(Debug, clap::Args)]
#[command(after_help = TRIM_EXAMPLES)]
pub(crate) struct TrimArgs {
    #[command(flatten)]
    pub(super) args: Args,
}

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// OpenAI or Anthropic messages, a Claude Code session or a Codex rollout; - for stdin
    pub(super) file: PathBuf,
    /// What still matters, in any language
    pub(super) directive: String,
    /// Write to this new file, or to a new file in this folder, instead of stdout
    #[arg(long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
    /// Print the prompts instead of calling a model
    #[arg(long, conflicts_with_all = ["reply", "output"])]
    pub(super) plan: bool,
    /// Apply these answers to a plan instead of calling a model
    #[arg(long, value_name = "FILE")]
    pub(super) reply: Option<PathBuf>,
    /// The base URL of the model's API
    #[arg(long, value_name = "URL", env = "RECKON_ENDPOINT", hide_env_values = true)]
    endpoint: Option<String>,
    /// The protocol, openai or anthropic [default: the conversation's own]
    #[arg(long, value_name = "NAME")]
    provider: Option<Provider>,
    /// The model to ask [default: the conversation's own]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// The model's context window in tokens, which sizes a trim's chunks and replies
    #[arg(long, value_name = "N")]
    context_window: Option<NonZeroUsize>,
    /// The provider's limit on the tokens of one reply
    #[arg(long, value_name = "N")]
    max_reply_tokens: Option<NonZeroUsize>,
    /// How long one attempt may take
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = seconds)]
    timeout: Duration,
}

impl Args {
    /// The window that a transcript states holds only for the transcript's own model.
    pub(super) fn context_window(&self, config: &Config, origin: &Origin) -> Option<usize> {
        let asks_own_model = !self.plan
            && self.reply.is_none()
            && self.model_name(config, origin) == origin.model.as_deref();
        let own_window = origin.context_window.filter(|_| asks_own_model);
        self.context_window.map(NonZeroUsize::get).or(own_window)
    }

    pub(super) fn model_settings(
        &self,
        command: Command,
        config: &Config,
        origin: &Origin,
    ) -> CliResult<Settings> {
        let Some(endpoint) = self.endpoint.as_deref().filter(|url| !url.is_empty()) else {
            let hint =
                "Pass --endpoint URL or set RECKON_ENDPOINT, or be the model yourself with --plan.";
            return Err(CliError::usage("no endpoint is given, and there is no default", hint));
        };
        let Some(model) = self.model_name(config, origin) else {
            let hint = "Pass --model NAME, or set summarization_model in reckon.toml.";
            return Err(CliError::usage("the transcript does not name its model", hint));
        };
        if command == Command::Trim && self.context_window(config, origin).is_none() {
            let hint = "Pass --context-window N, in tokens.";
            return Err(CliError::usage(format!("the context window of {model} is unknown"), hint));
        }
        Ok(Settings {
            endpoint: Endpoint::parse(endpoint)?,
            key: ApiKey::from_env()?,
            provider: self.provider.or(config.summarization_provider).unwrap_or(origin.provider),
            model: model.to_owned(),
            max_reply_tokens: self.max_reply_tokens.map(NonZeroUsize::get),
            timeout: self.timeout,
        })
    }

    fn model_name<'a>(&'a self, config: &'a Config, origin: &'a Origin) -> Option<&'a str> {
        let names = [&self.model, &config.summarization_model, &origin.model];
        names.into_iter().flatten().map(|name| name.trim()).find(|name| !name.is_empty())
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number above 0 and at most 86400")
}
