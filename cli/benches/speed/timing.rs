//! Runs programs, and reports how their times compare.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::Result;

pub(crate) struct Program {
    executable: PathBuf,
    arguments: Vec<String>,
    folder: PathBuf,
}

pub(crate) struct Report {
    enforces_targets: bool,
    misses: usize,
}

impl Program {
    pub(crate) fn new(executable: impl AsRef<OsStr>, arguments: &[&str], folder: &Path) -> Self {
        let arguments = arguments.iter().map(ToString::to_string).collect();
        Self { executable: executable.as_ref().into(), arguments, folder: folder.to_owned() }
    }

    /// It sees none of the user's settings, such as a file-system monitor for git.
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments).current_dir(&self.folder).env_clear();
        for name in ["PATH", "SYSTEMROOT"] {
            command.envs(std::env::var_os(name).map(|value| (name, value)));
        }
        command.env("GIT_CONFIG_NOSYSTEM", "1");
        command
    }

    pub(crate) fn output(&self) -> Result<String> {
        self.run(Stdio::piped())
    }

    /// Fails unless the output holds `proof`: the time of a wrong answer means nothing.
    pub(crate) fn expect(&self, proof: &str) -> Result<()> {
        if self.output()?.contains(proof) {
            return Ok(());
        }
        Err(format!("`{} {}` did not print {proof:?}", self.name(), self.arguments.join(" "))
            .into())
    }

    /// The most memory that one run holds, in bytes. `None` without GNU time.
    fn peak_bytes(&self) -> Option<f64> {
        let mut arguments = vec!["-f", "%M", self.executable.to_str()?];
        arguments.extend(self.arguments.iter().map(String::as_str));
        let mut timed = Self::new("time", &arguments, &self.folder).command();
        let output = timed.stdout(Stdio::null()).output().ok().filter(|it| it.status.success())?;
        let kibibytes: f64 = str::from_utf8(&output.stderr).ok()?.lines().last()?.parse().ok()?;
        Some(kibibytes * 1024.0)
    }

    fn time(&self) -> Result<Duration> {
        let start = Instant::now();
        self.run(Stdio::null()).map(|_| start.elapsed())
    }

    fn run(&self, stdout: Stdio) -> Result<String> {
        let name = self.name();
        let output = self.command().stdout(stdout).output();
        let output = output.map_err(|error| format!("cannot run {name}: {error}"))?;
        if !output.status.success() {
            let (arguments, stderr) =
                (self.arguments.join(" "), String::from_utf8_lossy(&output.stderr));
            return Err(format!("`{name} {arguments}` failed ({})\n{stderr}", output.status).into());
        }
        Ok(String::from_utf8(output.stdout)?)
    }

    fn name(&self) -> String {
        self.executable.file_stem().unwrap_or_default().display().to_string()
    }
}

impl Report {
    pub(crate) fn new(enforces_targets: bool) -> Self {
        Self { enforces_targets, misses: 0 }
    }

    /// Runs both programs in turn, after `prepare` each time, and adds the ratio of their medians.
    pub(crate) fn compare(
        &mut self,
        name: &str,
        target: f64,
        [ours, theirs]: [&Program; 2],
        runs: usize,
        mut prepare: impl FnMut() -> Result<()>,
    ) -> Result<()> {
        let (mut our_times, mut their_times) = (Vec::new(), Vec::new());
        for _ in 0..runs.max(1) {
            prepare()?;
            our_times.push(ours.time()?);
            their_times.push(theirs.time()?);
        }
        let (our_ms, their_ms) = (median_ms(our_times), median_ms(their_times));
        let baseline = format!("{} ({our_ms:.0} ms against {their_ms:.0})", theirs.name());
        self.add(name, our_ms / their_ms, target, &baseline);
        Ok(())
    }

    /// Runs `program` once, and adds its peak memory as a multiple of the size of its input.
    pub(crate) fn memory(&mut self, name: &str, target: f64, program: &Program, input: usize) {
        let Some(peak) = program.peak_bytes() else {
            return println!("{name:<24}not measured: it needs GNU time");
        };
        let baseline = format!("the input's size ({:.0} MiB)", peak / f64::from(1 << 20));
        self.add(name, peak / input as f64, target, &baseline);
    }

    pub(crate) fn add(&mut self, name: &str, ratio: f64, target: f64, baseline: &str) {
        let is_miss = self.enforces_targets && ratio > target;
        self.misses += usize::from(is_miss);
        let verdict = if is_miss { "OVER the target of" } else { "target" };
        println!("{name:<24}{ratio:>6.2} x {baseline}, {verdict} {target}");
    }

    pub(crate) fn is_within_targets(&self) -> bool {
        self.misses == 0
    }
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}
