//! A scratch folder in which `reckon` and `git` see nothing of the developer's set-up.

mod output;

use std::cell::Cell;
use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

pub(crate) use output::Output;

pub(crate) const RECKON: &str = env!("CARGO_BIN_EXE_reckon");

/// 2026-01-01T00:00:00Z. Each commit is an hour after the last, so commit ids never vary.
const EPOCH: u64 = 1_767_225_600;

/// The checkout of reckon itself.
pub(crate) fn project_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub(crate) struct Sandbox {
    _temporary: tempfile::TempDir,
    home: PathBuf,
    root: PathBuf,
    commits: Cell<u64>,
}

impl Sandbox {
    /// An empty folder that is not a repository.
    pub(crate) fn new() -> Self {
        let temporary = tempfile::tempdir().unwrap();
        let base = dunce::canonicalize(temporary.path()).unwrap();
        let (home, root) = (base.join("home"), base.join("work"));
        fs::create_dir(&home).unwrap();
        fs::create_dir(&root).unwrap();
        Self { _temporary: temporary, home, root, commits: Cell::new(0) }
    }

    /// A repository on `main` with no commit.
    pub(crate) fn repository() -> Self {
        let sandbox = Self::new();
        sandbox.git(&["init", "-q", "-b", "main"]);
        sandbox
    }

    /// A repository whose one commit holds these files.
    pub(crate) fn with_files(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::repository();
        for (path, text) in files {
            sandbox.write(path, text);
        }
        sandbox.commit("Start the project");
        sandbox
    }

    /// `fixtures-repos/NAME` as a repository of one commit. Its failing log is `build.log`.
    pub(crate) fn fixture(name: &str) -> Self {
        let sandbox = Self::repository();
        copy_tree(&project_root().join("fixtures-repos").join(name), &sandbox.root);
        sandbox.commit("Start the project");
        sandbox
    }

    /// The Python fixture, with its fault as the latest commit of a project on GitHub.
    pub(crate) fn broken_shop() -> Self {
        let sandbox = Self::repository();
        copy_tree(&project_root().join("fixtures-repos/python"), &sandbox.root);
        sandbox.write(".gitignore", "*.log\n");
        sandbox.write("CODEOWNERS", "/src/shop/pricing.py @shop/billing\n");
        sandbox.edit("src/shop/pricing.py", "quantity > BULK", "quantity >= BULK");
        sandbox.commit("Start the project");
        sandbox.edit("src/shop/pricing.py", "quantity >= BULK", "quantity > BULK");
        sandbox.commit("Tidy the discount rules");
        sandbox.git(&["remote", "add", "origin", "git@github.com:example/shop.git"]);
        sandbox
    }

    /// The folder that commands run in.
    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// The home folder, which is also a place for files outside the repository.
    pub(crate) fn home(&self) -> &Path {
        &self.home
    }

    pub(crate) fn path(&self, relative: &str) -> PathBuf {
        self.root.join(relative)
    }

    pub(crate) fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub(crate) fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// Replaces the first `old` in a file.
    #[track_caller]
    pub(crate) fn edit(&self, relative: &str, old: &str, new: &str) {
        let text = self.read(relative);
        assert!(text.contains(old), "{relative} does not hold {old:?}");
        self.write(relative, text.replacen(old, new, 1));
    }

    /// Commits everything and gives the commit's id.
    pub(crate) fn commit(&self, subject: &str) -> String {
        self.commits.set(self.commits.get() + 1);
        self.git(&["add", "-A"]);
        self.git(&["commit", "-q", "--allow-empty", "-m", subject]);
        self.git(&["rev-parse", "HEAD"])
    }

    /// Runs git, which must succeed, and gives its trimmed output.
    #[track_caller]
    pub(crate) fn git(&self, args: &[&str]) -> String {
        self.run(self.program("git").args(args), "").success().stdout.trim_end().to_owned()
    }

    pub(crate) fn reckon(&self, args: &[&str]) -> Output {
        self.reckon_with_stdin(args, "")
    }

    pub(crate) fn reckon_with_stdin(&self, args: &[&str], stdin: impl AsRef<[u8]>) -> Output {
        self.run(&mut self.command(args), stdin)
    }

    /// `reckon ARGS`, to adjust before [`Self::run`] or to spawn.
    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(RECKON);
        command.args(args);
        command
    }

    /// Any program, in the sandbox's folder and environment.
    pub(crate) fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let date = format!("{} +0000", EPOCH + 3600 * self.commits.get());
        let mut command = Command::new(program);
        command.current_dir(&self.root).env_clear();
        for name in ["PATH", "SYSTEMROOT"] {
            command.envs(env::var_os(name).map(|value| (name, value)));
        }
        command.env("HOME", &self.home).env("USERPROFILE", &self.home);
        command.env("TZ", "UTC").env("GIT_CONFIG_NOSYSTEM", "1");
        for role in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{role}_NAME"), "Test");
            command.env(format!("GIT_{role}_EMAIL"), "test@example.com");
            command.env(format!("GIT_{role}_DATE"), &date);
        }
        command
    }

    /// Runs a command to its end.
    #[track_caller]
    pub(crate) fn run(&self, command: &mut Command, stdin: impl AsRef<[u8]>) -> Output {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = match command.spawn() {
            Ok(child) => child,
            Err(error) => panic!("cannot start {:?}: {error}", command.get_program()),
        };
        let (mut pipe, input) = (child.stdin.take().unwrap(), stdin.as_ref());
        let output = thread::scope(|scope| {
            // The command may rightly exit without reading all of it.
            scope.spawn(move || pipe.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        Output::new(output, &self.root)
    }
}

pub(crate) fn copy_tree(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let entry = entry.unwrap();
        let target = to.join(entry.file_name());
        if entry.file_type().unwrap().is_dir() {
            copy_tree(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

/// The code blocks in one language on a page under `docs/`, so that tests run what readers copy.
pub(crate) fn documented(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(project_root().join("docs").join(page)).unwrap();
    let blocks = text.split("```").skip(1).step_by(2);
    let bodies = blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    bodies.map(str::to_owned).collect()
}

/// `PATH` with the `reckon` under test first.
pub(crate) fn path_with_reckon() -> std::ffi::OsString {
    let inherited = env::var_os("PATH").unwrap_or_default();
    let own = Path::new(RECKON).parent().unwrap().to_owned();
    env::join_paths([own].into_iter().chain(env::split_paths(&inherited))).unwrap()
}
