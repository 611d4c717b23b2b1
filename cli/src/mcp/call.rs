//! Turns a call's arguments into the request of an operation, and its result into the reply.

use std::path::{Path, PathBuf};

use reckon_compress::log::intake::Oversize;
use reckon_compress::log::{self, Exit, InputLimit, Position, ReadOptions, View};
use reckon_indexer::{Progress, Refresh};
use serde::Deserialize;
use serde_json::{Value, json};

use super::arguments::Arguments;
use super::{pages, tuples};
use crate::error::CliResult;
use crate::operations::baseline::Baseline;
use crate::operations::diagnose::{self, ExcerptBudget, Subject};
use crate::operations::input::{Bounds, Input};
use crate::operations::{affected, compact, compress, directive, files, index, owner, retained};
use crate::render::{self, Drill, Editor};

/// How many unparsed files a compact report of the index names. Its counts stay whole.
const FIRST_SKIPPED: usize = 10;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Operation {
    Diagnose,
    Read,
    Affected,
    Compress,
    Owner,
    Index,
    Compact,
    Retrieve,
    Directive,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum CompressionAction {
    Diagnose,
    Read,
    Delete,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum DetailLevel {
    #[default]
    Compact,
    Standard,
}

#[derive(Clone, Copy)]
enum Reply {
    Text,
    Json,
}

/// Each method checks all of its arguments before it reads or writes anything.
struct Call<'a> {
    arguments: Arguments,
    root: &'a Path,
    detail: DetailLevel,
    progress: &'a dyn Progress,
}

/// The reply, which is one JSON text for all but the operation `diagnose`.
pub(super) fn run(
    mut arguments: Arguments,
    root: &Path,
    progress: &dyn Progress,
) -> CliResult<String> {
    let operation = arguments.required("operation")?;
    let detail = arguments.optional("detailLevel")?.unwrap_or_default();
    let mut call = Call { arguments, root, detail, progress };
    match operation {
        Operation::Diagnose => call.diagnose(Reply::Text),
        Operation::Read => call.read(),
        Operation::Affected => call.affected(),
        Operation::Compress => match call.arguments.optional("compressionAction")? {
            None => call.compress(),
            Some(CompressionAction::Diagnose) => call.diagnose(Reply::Json),
            Some(CompressionAction::Read) => call.read(),
            Some(CompressionAction::Delete) => call.delete(),
        },
        Operation::Owner => call.owner(),
        Operation::Index => call.index(),
        Operation::Compact => call.compact(),
        Operation::Retrieve => call.retrieve(),
        Operation::Directive => call.directive(),
    }
}

impl Call<'_> {
    fn compress(mut self) -> CliResult<String> {
        let (given, bounds) = (self.source()?, self.bounds()?);
        let (mut options, budget) = (log::Options::default(), self.budget()?);
        options.lines = budget.lines.unwrap_or(options.lines);
        options.bytes = budget.bytes.unwrap_or(options.bytes);
        options.strategy = budget.strategy.unwrap_or_default();
        options.context = self.arguments.optional("contextLines")?;
        options.adapter = self.arguments.optional("adapter")?.unwrap_or_default();
        options.redact = self.on_by_default("redactSecrets")?;
        options.exit = self.exit()?;
        let (retain, baseline) =
            (self.on_by_default("retain")?, self.arguments.optional("baseline")?);
        self.arguments.finish()?;
        let baseline = read_baseline(baseline, self.root)?;
        let source = given.read_logs(bounds, self.root)?;
        let request = compress::Request { source, options, baseline, retain };
        Ok(self.detail.reply(json!(compress::run(request, self.root)?)))
    }

    fn diagnose(mut self, reply: Reply) -> CliResult<String> {
        let (id, mut given) = (self.arguments.optional("artifactId")?, self.sources()?);
        if usize::from(id.is_some()) + given.len() != 1 {
            let problem = "give exactly one of `artifactId`, `artifactPath`, `text` and `events`";
            return Err(self.arguments.refuse(problem));
        }
        let since = self.arguments.optional("since")?;
        let adapter = self.arguments.optional("adapter")?.unwrap_or_default();
        let mut options = self.lookup()?;
        (options.since, options.adapter) = (since, adapter);
        let max_output_bytes =
            self.arguments.optional("maxOutputBytes")?.unwrap_or(diagnose::DEFAULT_OUTPUT_BYTES);
        let (exit, excerpt, editor) = (self.exit()?, self.budget()?, self.editor()?);
        let (bounds, retain) = (self.bounds()?, self.on_by_default("retain")?);
        let baseline = self.arguments.optional("baseline")?;
        let coverage: Option<PathBuf> = self.arguments.optional("coverage")?;
        self.arguments.finish()?;
        let baseline = read_baseline(baseline, self.root)?;
        let read_coverage = |path: PathBuf| {
            files::open_beneath(self.root, &path)?;
            diagnose::read_coverage(&self.root.join(path))
        };
        let coverage = coverage.map(read_coverage).transpose()?;
        let subject = match given.pop() {
            Some(given) => Subject::New { source: given.read_logs(bounds, self.root)?, retain },
            None => Subject::Retained(id),
        };
        let request = diagnose::Request {
            subject,
            options,
            exit,
            excerpt,
            max_output_bytes,
            baseline,
            coverage,
            effort: match (reply, self.detail) {
                (Reply::Text, DetailLevel::Compact) => diagnose::Effort::Brief,
                _ => diagnose::Effort::Usual,
            },
        };
        diagnose::run(request, self.root, self.progress)?.fit(|report| match reply {
            Reply::Text => {
                let is_full = matches!(self.detail, DetailLevel::Standard);
                let warnings = report.retained.warnings().map(|it| format!("Warning: {it}\n"));
                render::plain_diagnosis(report.diagnosis, is_full, Drill::Call)
                    + &String::from_iter(warnings)
            }
            Reply::Json => {
                self.detail.reply(render::json(&report, &report.diagnosis.root, editor.as_ref()))
            }
        })
    }

    fn affected(mut self) -> CliResult<String> {
        self.arguments.like(r#"{"operation":"affected","since":"origin/main","runner":"pytest"}"#);
        let mut options = reckon_diagnose::Options::default();
        options.since = self.arguments.optional("since")?;
        let request = affected::Request {
            paths: self.arguments.optional("paths")?.unwrap_or_default(),
            options,
            limit: self.arguments.positive("limit")?,
            runner: self.arguments.optional("runner")?,
        };
        self.arguments.finish()?;
        Ok(self.detail.reply(json!(affected::run(request, self.root, self.progress)?)))
    }

    fn read(mut self) -> CliResult<String> {
        self.arguments
            .like(r#"{"operation":"read","artifactId":"3f2a9c1b","startLine":120,"endLine":180}"#);
        let id: String = self.arguments.required("artifactId")?;
        let line = self.arguments.optional("startLine")?.unwrap_or(1);
        let end_line = self.arguments.optional("endLine")?;
        let offset = self.arguments.optional("offset")?.unwrap_or(0);
        let bytes = self.arguments.positive("compressionByteBudget")?;
        let bytes = bytes.unwrap_or(ReadOptions::default().bytes);
        let view = match (self.arguments.optional("raw")?, self.on_by_default("redactSecrets")?) {
            (Some(true), _) => View::Raw,
            (_, true) => View::Redacted,
            (_, false) => View::Unredacted,
        };
        let pattern: Option<String> = self.arguments.optional("grep")?;
        let context = self.arguments.optional("contextLines")?;
        if pattern.is_some() && view == View::Raw {
            return Err(self.arguments.refuse("give `grep` or `raw`, not both"));
        }
        self.arguments.finish()?;
        let mut options = ReadOptions::default();
        (options.start, options.end_line) = (Position { line, offset }, end_line);
        (options.bytes, options.view) = (bytes, view);
        let reply = match pattern {
            Some(pattern) => {
                json!(retained::grep(Some(&id), &pattern, context, options, self.root)?)
            }
            None => json!(retained::read(Some(&id), options, self.root)?),
        };
        Ok(reply.to_string())
    }

    fn delete(mut self) -> CliResult<String> {
        self.arguments.like(
            r#"{"operation":"compress","compressionAction":"delete","artifactId":"<64 digits>"}"#,
        );
        let id: String = self.arguments.required("artifactId")?;
        self.arguments.finish()?;
        Ok(json!(retained::delete(&id, self.root)?).to_string())
    }

    fn owner(mut self) -> CliResult<String> {
        self.arguments.like(r#"{"operation":"owner","location":"src/cart.py:41"}"#);
        let location: String = self.arguments.required("location")?;
        let (mut options, editor) = (self.lookup()?, self.editor()?);
        options.depth = self.arguments.positive("depth")?.unwrap_or(options.depth);
        self.arguments.finish()?;
        let answer = owner::run(&owner::Request { location, options }, self.root, self.progress)?;
        Ok(self.detail.reply(render::json(&answer, &answer.root, editor.as_ref())))
    }

    fn index(mut self) -> CliResult<String> {
        self.arguments.like(r#"{"operation":"index"}"#);
        let check = self.arguments.optional("check")?.unwrap_or(false);
        let refresh = match (check, self.arguments.optional("rebuild")?.unwrap_or(false)) {
            (true, true) => {
                return Err(self.arguments.refuse("give `check` or `rebuild`, not both"));
            }
            (true, false) => Refresh::Never,
            (false, true) => Refresh::Rebuild,
            (false, false) => Refresh::Update,
        };
        self.arguments.finish()?;
        let request = index::Request { refresh, import: None, export: None };
        let mut report = index::run(&request, self.root, self.progress)?;
        if let DetailLevel::Compact = self.detail {
            report.skipped.truncate(FIRST_SKIPPED);
        }
        Ok(json!(report).to_string())
    }

    fn compact(mut self) -> CliResult<String> {
        self.arguments.like(r#"{"operation":"compact","artifactPath":"change.diff","rank":true}"#);
        let (given, limit) = (self.source()?, self.input_limit()?);
        let request = self.arguments.into_request()?;
        let result = compact::compact(&request, &given.read(limit, self.root)?, self.root)?;
        Ok(json!(result).to_string())
    }

    fn retrieve(mut self) -> CliResult<String> {
        self.arguments.like(r#"{"operation":"retrieve","hash":"5d41402abc4b2a76b9719d91"}"#);
        Ok(json!(compact::retrieve(&self.arguments.into_request()?, self.root)?).to_string())
    }

    fn directive(mut self) -> CliResult<String> {
        self.arguments.like(
            r#"{"operation":"directive","directiveAction":"trim","directive":"drop the build output","artifactPath":"session.jsonl"}"#,
        );
        let (given, page) = (self.source()?, self.arguments.positive("page")?);
        let request = self.arguments.into_request()?;
        let root = self.root;
        let result = match given {
            // A transcript has a larger limit than a log, and may be packed.
            Input::InRepository(path) => {
                directive::run(request, files::open_beneath(root, &path)?, root)
            }
            given => directive::run(request, given.read(InputLimit::MAX, root)?.bytes(), root),
        };
        Ok(pages::of_plan(json!(result?), page)?.to_string())
    }

    fn sources(&mut self) -> CliResult<Vec<Input>> {
        let path = self.arguments.optional("artifactPath")?.map(Input::InRepository);
        let text = self.arguments.optional("text")?.map(Input::Text);
        let events = self.arguments.optional("events")?.map(Input::Events);
        Ok([path, text, events].into_iter().flatten().collect())
    }

    fn source(&mut self) -> CliResult<Input> {
        match <[Input; 1]>::try_from(self.sources()?) {
            Ok([given]) => Ok(given),
            Err(_) => Err(self
                .arguments
                .refuse("give exactly one of `artifactPath`, `text` and `events`")),
        }
    }

    fn input_limit(&mut self) -> CliResult<InputLimit> {
        let bytes = self.arguments.optional("maxInputBytes")?;
        Ok(bytes.map_or(Ok(InputLimit::DEFAULT), InputLimit::new)?)
    }

    fn bounds(&mut self) -> CliResult<Bounds> {
        let is_any_size = self.arguments.optional("anySize")?.unwrap_or(false);
        let oversize = if is_any_size { Oversize::Sieve } else { Oversize::Refuse };
        Ok(Bounds { limit: self.input_limit()?, oversize })
    }

    fn budget(&mut self) -> CliResult<ExcerptBudget> {
        Ok(ExcerptBudget {
            lines: self.arguments.positive("lineBudget")?,
            bytes: self.arguments.positive("compressionByteBudget")?,
            strategy: self.arguments.optional("strategy")?,
        })
    }

    fn exit(&mut self) -> CliResult<Exit> {
        let code = self.arguments.optional("exitCode")?;
        Ok(Exit { code, signal: self.arguments.optional("signal")? })
    }

    fn lookup(&mut self) -> CliResult<reckon_diagnose::Options> {
        let mut options = reckon_diagnose::Options::default();
        options.limit = self.arguments.positive("limit")?.unwrap_or(options.limit);
        options.context = self.arguments.optional("contextLines")?.unwrap_or(options.context);
        options.refresh =
            if self.on_by_default("refresh")? { Refresh::Update } else { Refresh::Never };
        options.at = self.arguments.optional("at")?;
        options.redact = self.on_by_default("redactSecrets")?;
        Ok(options)
    }

    fn editor(&mut self) -> CliResult<Option<Editor>> {
        Editor::chosen(self.arguments.optional::<String>("editor")?.as_deref())
    }

    fn on_by_default(&mut self, name: &'static str) -> CliResult<bool> {
        Ok(self.arguments.optional(name)?.unwrap_or(true))
    }
}

fn read_baseline(name: Option<PathBuf>, root: &Path) -> CliResult<Option<Baseline>> {
    name.map(|name| Baseline::named(&name, Input::InRepository, root)).transpose()
}

impl DetailLevel {
    fn reply(self, mut result: Value) -> String {
        if let Self::Compact = self {
            tuples::pack(&mut result);
        }
        result.to_string()
    }
}
