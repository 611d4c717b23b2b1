//! Times reckon beside `sha256sum`, `ctags` and `git status`, on generated input.
//!
//! Run it with `cargo bench --bench speed`. Add `-- --scale 10` for ten times the files and 20,000
//! commits, or `-- --help` for the other options. Each time is a ratio of medians, taken in turns,
//! so it carries over to another machine.

mod random;
mod repository;
mod texts;
mod timing;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use repository::Repository;
use timing::{Program, Report};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TEXT_BYTES: f64 = (16 << 20) as f64;
const COMMITS: f64 = 2000.0;

/// Time reckon beside everyday tools. Needs git, sha256sum, Universal Ctags and, for memory, GNU time
#[derive(Parser)]
struct Args {
    /// What to time; everything by default
    jobs: Vec<Job>,
    /// The repository's size: 1 is 6,900 files and 2,000 commits. Below 1, the 16 MiB texts shrink too
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// The length of the history, if it should not follow the scale
    #[arg(long, value_name = "N")]
    commits: Option<usize>,
    /// How often to run each command. The cold index runs a third as often
    #[arg(long, value_name = "N", default_value_t = 9)]
    runs: usize,
    /// Generate into this new folder and leave it there, to profile by hand
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// The binary to time
    #[arg(long, value_name = "PATH", default_value = env!("CARGO_BIN_EXE_reckon"))]
    reckon: PathBuf,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Job {
    Compress,
    Compact,
    Index,
    Diagnose,
}

fn main() -> ExitCode {
    match run(Args::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

/// Says whether every target was met.
fn run(mut args: Args) -> Result<bool> {
    args.reckon = std::path::absolute(&args.reckon)?;
    let temporary = tempfile::tempdir()?;
    let scratch = std::path::absolute(args.keep.as_deref().unwrap_or(temporary.path()))?;
    // Marked as a repository, so that reckon looks no further up for its settings and store.
    let texts = scratch.join("texts");
    fs::create_dir_all(&scratch)?;
    fs::create_dir(&texts)?;
    Program::new("git", &["init", "-q"], &texts).output()?;

    // The targets are set for the full size; on less, starting a process is most of the time.
    let mut report = Report::new(args.scale >= 1.0);
    let wants = |job| args.jobs.is_empty() || args.jobs.contains(&job);
    let text_bytes = (TEXT_BYTES * args.scale.min(1.0)) as usize;
    if wants(Job::Compress) {
        compress(&args, &texts, text_bytes, &mut report)?;
    }
    if wants(Job::Compact) {
        compact(&args, &texts, text_bytes, &mut report)?;
    }
    if wants(Job::Index) || wants(Job::Diagnose) {
        let commits = args.commits.unwrap_or((COMMITS * args.scale) as usize);
        let repository = Repository::generate(&scratch.join("repository"), args.scale, commits)?;
        if wants(Job::Index) {
            index(&args, &repository, &mut report)?;
        }
        if wants(Job::Diagnose) {
            diagnose(&args, &repository, &mut report)?;
        }
    }
    Ok(report.is_within_targets())
}

fn compress(args: &Args, folder: &Path, bytes: usize, report: &mut Report) -> Result<()> {
    fs::write(folder.join("build.log"), texts::log(bytes))?;
    let ours = Program::new(&args.reckon, &["compress", "build.log", "--exit-code", "1"], folder);
    ours.expect(texts::FIRST_FAILING_TEST)?;
    let theirs = Program::new("sha256sum", &["build.log"], folder);
    report.compare("compress", 3.0, [&ours, &theirs], args.runs, || forget(folder))?;

    fs::write(folder.join("tenth.log"), texts::log(bytes / 10))?;
    let tenth = Program::new(&args.reckon, &["compress", "tenth.log", "--exit-code", "1"], folder);
    report
        .compare("compress ten times more", 11.0, [&ours, &tenth], args.runs, || forget(folder))?;
    forget(folder)?;
    report.memory("compress, memory", 5.0, &ours, bytes);
    Ok(())
}

fn compact(args: &Args, folder: &Path, bytes: usize, report: &mut Report) -> Result<()> {
    fs::write(folder.join("list.json"), texts::list(bytes))?;
    fs::write(folder.join("change.patch"), texts::patch(bytes))?;
    let cases: [(&str, &[&str], &str); 4] = [
        ("compact JSON", &["compact", "list.json"], "]{id:num,"),
        ("compact JSON, crushed", &["compact", "list.json", "--crush"], "_crushed"),
        ("compact diff", &["compact", "change.patch"], "@@ offloaded "),
        ("compact diff, ranked", &["compact", "change.patch", "--rank"], "@@ dropped file "),
    ];
    for (name, arguments, proof) in cases {
        let ours = Program::new(&args.reckon, arguments, folder);
        ours.expect(proof)?;
        let theirs = Program::new("sha256sum", &arguments[1..2], folder);
        report.compare(name, 10.0, [&ours, &theirs], args.runs, || forget(folder))?;
    }
    Ok(())
}

fn index(args: &Args, repository: &Repository, report: &mut Report) -> Result<()> {
    let root = &repository.root;
    let ours = Program::new(&args.reckon, &["index"], root);
    let theirs = Program::new("ctags", &["-R", "--languages=Python", "-f", "../tags", "."], root);
    report.compare("cold index", 6.0, [&ours, &theirs], args.runs.div_ceil(3), || forget(root))?;
    forget(root)?;
    report.memory("cold index, memory", 20.0, &ours, repository.source_bytes);
    // Without GNU time, nothing has built it again.
    ours.output()?;
    let stored_share = size_of_tree(&root.join(".reckon"))? as f64 / repository.source_bytes as f64;
    report.add("stored index", stored_share, 3.0, "the source's size");
    Ok(())
}

fn diagnose(args: &Args, repository: &Repository, report: &mut Report) -> Result<()> {
    let root = &repository.root;
    fs::write(root.with_file_name("failure.log"), repository.failing_log())?;
    let ours = Program::new(&args.reckon, &["diagnose", "../failure.log"], root);
    ours.expect(&repository.faulty_function())?;
    let theirs = Program::new("git", &["status", "--untracked-files=no"], root);
    report.compare("diagnose, warm", 5.0, [&ours, &theirs], args.runs, || Ok(()))?;
    let mut edits = 0..;
    let edit = || repository.add_function(edits.next().unwrap_or_default());
    report.compare("diagnose after an edit", 10.0, [&ours, &theirs], args.runs, edit)?;
    // Fails if the timed runs skipped the work of keeping the index fresh.
    Program::new(&args.reckon, &["index", "--check"], root).output().map(drop)
}

fn forget(root: &Path) -> Result<()> {
    let stored = root.join(".reckon");
    if stored.exists() {
        fs::remove_dir_all(stored)?;
    }
    Ok(())
}

fn size_of_tree(path: &Path) -> Result<u64> {
    if path.is_dir() {
        fs::read_dir(path)?.map(|entry| size_of_tree(&entry?.path())).sum()
    } else {
        Ok(path.metadata()?.len())
    }
}
