//! `reckon init`.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Outcome;
use crate::context::Context;
use crate::error::CliResult;
use crate::operations::init::{self, Action, Client, Goal, Request, Scope};

const EXAMPLES: &str = "\
Examples:
  reckon init claude
  reckon init codex --user --dry-run";

/// Set an agent up with the hook and the MCP server
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The agent's client
    #[arg(value_parser = client())]
    client: Client,
    /// Write your own settings, for every project, and not this project's
    #[arg(long)]
    user: bool,
    /// Have the hook replace a long failing output by the compressed one
    #[arg(long, conflicts_with = "remove")]
    replace: bool,
    /// Take reckon out of the settings
    #[arg(long)]
    remove: bool,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

fn client() -> impl TypedValueParser<Value = Client> {
    PossibleValuesParser::new(Client::ALL.map(Client::name)).try_map(|name| {
        Client::ALL.into_iter().find(|it| it.name() == name).ok_or("no such client")
    })
}

pub(crate) fn run(args: Args, context: &Context) -> CliResult<Outcome> {
    let request = Request {
        client: args.client,
        scope: if args.user { Scope::User } else { Scope::Project },
        goal: if args.remove { Goal::Remove } else { Goal::Add { replaces_output: args.replace } },
        is_dry_run: args.dry_run,
    };
    let result = init::run(request, context.root())?;
    if context.json {
        return context.print_json(&result).map(|()| Outcome::Done);
    }
    let mut text = String::new();
    for file in &result.files {
        let path = file.path.strip_prefix(context.root()).unwrap_or(&file.path).display();
        let (verb, preposition) = match (file.action, args.remove, result.dry_run) {
            (Action::Keep, ..) => {
                text += &format!("Nothing to change in {path}.\n");
                continue;
            }
            (_, true, true) => ("Would remove", "from"),
            (_, true, false) => ("Removed", "from"),
            (_, false, true) => ("Would write", "to"),
            (_, false, false) => ("Wrote", "to"),
        };
        text += &format!("{verb} {preposition} {path}: {}.\n", file.holds);
    }
    text.extend(result.next_steps.iter().map(|step| format!("Next: {step}\n")));
    context.print(&text).map(|()| Outcome::Done)
}
