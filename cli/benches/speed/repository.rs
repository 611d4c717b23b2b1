//! A Python project with a history and one uncommitted fault. No two files have the same content.

use std::fs;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use crate::Result;
use crate::random::Random;
use crate::timing::Program;

// At scale 1, about the size of Django: 2,800 source files of 18 MB among 6,900.
const MODULES: f64 = 2400.0;
const DATA_FILES: f64 = 4100.0;
const MODULES_PER_TEST_FILE: usize = 6;
const FILES_PER_FOLDER: usize = 25;

const FUNCTIONS: usize = 8;
const METHODS: usize = 12;
const FIRST_COMMIT_TIME: usize = 1_600_000_000;

pub(crate) struct Repository {
    pub(crate) root: PathBuf,
    pub(crate) source_bytes: usize,
    /// A module that has tests, from the middle of the dependency order.
    faulty: Module,
}

/// Its content follows from its number and from how often it has been edited.
#[derive(Clone, Copy)]
struct Module(usize);

impl Repository {
    pub(crate) fn generate(root: &Path, scale: f64, commits: usize) -> Result<Self> {
        let modules = ((MODULES * scale) as usize).max(1);
        fs::create_dir(root)?;
        let git = |arguments: &[&str]| Program::new("git", arguments, root);
        git(&["init", "-q", "-b", "main"]).output()?;
        let mut import =
            git(&["fast-import", "--quiet"]).command().stdin(Stdio::piped()).spawn()?;
        let mut stream = BufWriter::new(import.stdin.take().ok_or("git has no input")?);
        let (source_bytes, files) = write_first_commit(&mut stream, modules, scale)?;
        write_edits(&mut stream, modules, commits)?;
        drop(stream.into_inner()?);
        if !import.wait()?.success() {
            return Err("git fast-import failed".into());
        }
        git(&["reset", "--hard", "-q"]).output()?;

        let faulty = Module(modules / 2 / MODULES_PER_TEST_FILE * MODULES_PER_TEST_FILE);
        let path = root.join(faulty.path());
        fs::write(&path, fs::read_to_string(&path)?.replacen("if value >", "if value <", 1))?;
        // git rereads any file that is as new as its index, which would flatter the ratios.
        std::thread::sleep(Duration::from_millis(1100));
        git(&["status"]).output()?;
        let megabytes = source_bytes as f64 / 1e6;
        println!("{files} files, {megabytes:.1} MB of Python, {commits} commits");
        Ok(Self { root: root.to_owned(), source_bytes, faulty })
    }

    pub(crate) fn faulty_function(&self) -> String {
        self.faulty.function(0)
    }

    /// A failed assertion, two calls away from the fault. Nothing in it names the faulty function.
    pub(crate) fn failing_log(&self) -> String {
        let (path, function) = (self.faulty.test_path(), self.faulty.function(2));
        let assertion = format!("assert {function}(2, 0) == 2");
        let tests = self.faulty.tests();
        let line = 1 + tests.lines().take_while(|line| line.trim() != assertion).count();
        let test = format!("test_{function}_0");
        format!(
            "{:=^80}\n{path} F\n\n{:=^80}\n{:_^80}\n\n    def {test}():\n>       {assertion}\n\
             E       assert 7 == 2\n\n{path}:{line}: AssertionError\n{:=^80}\n\
             FAILED {path}::{test} - assert 7 == 2\n{:=^80}\n",
            " test session starts ",
            " FAILURES ",
            format!(" {test} "),
            " short test summary info ",
            " 1 failed in 0.21s ",
        )
    }

    pub(crate) fn add_function(&self, number: usize) -> Result<()> {
        let mut file = fs::File::options().append(true).open(self.root.join(self.faulty.path()))?;
        let call = self.faulty.function(1);
        Ok(write!(file, "\n\ndef added_{number}():\n    return {call}({number}, 0)\n")?)
    }
}

/// Returns the bytes of source and the number of files.
fn write_first_commit(
    stream: &mut impl Write,
    modules: usize,
    scale: f64,
) -> Result<(usize, usize)> {
    write_commit(stream, 0, "Start the project")?;
    let (mut source_bytes, mut files) = (0, 0);
    let mut add = |path: &str, text: &str| {
        source_bytes += if path.ends_with(".py") { text.len() } else { 0 };
        files += 1;
        write_file(stream, path, text)
    };
    add("pyproject.toml", "[project]\nname = \"shop\"\n")?;
    add("shop/__init__.py", "\"\"\"The shop.\"\"\"\n")?;
    for module in (0..modules).map(Module) {
        add(&module.path(), &module.source(0))?;
        if module.0 % FILES_PER_FOLDER == 0 {
            let app = module.0 / FILES_PER_FOLDER;
            add(&format!("shop/app_{app}/__init__.py"), &format!("\"\"\"App {app}.\"\"\"\n"))?;
        }
        if module.0 % MODULES_PER_TEST_FILE == 0 {
            add(&module.test_path(), &module.tests())?;
        }
    }
    for number in 0..(DATA_FILES * scale) as usize {
        let text = format!("{number} {}\n", Random::new(number).sentence(100));
        add(&format!("docs/part_{}/page_{number}.txt", number / FILES_PER_FOLDER), &text)?;
    }
    Ok((source_bytes, files))
}

/// Each commit changes a constant in one function.
fn write_edits(stream: &mut impl Write, modules: usize, commits: usize) -> Result<()> {
    let (mut random, mut edits) = (Random::new(commits), vec![0; modules]);
    for number in 1..commits {
        let module = Module(random.below(modules));
        edits[module.0] += 1;
        write_commit(stream, number, &format!("Adjust the limit of the {}", random.noun()))?;
        write_file(stream, &module.path(), &module.source(edits[module.0]))?;
    }
    Ok(())
}

fn write_commit(stream: &mut impl Write, number: usize, subject: &str) -> Result<()> {
    let time = FIRST_COMMIT_TIME + 3600 * number;
    writeln!(stream, "commit refs/heads/main\ncommitter Bench <bench@example.com> {time} +0000")?;
    Ok(writeln!(stream, "data {}\n{subject}", subject.len())?)
}

fn write_file(stream: &mut impl Write, path: &str, text: &str) -> Result<()> {
    Ok(writeln!(stream, "M 644 inline {path}\ndata {}\n{text}", text.len())?)
}

impl Module {
    fn name(self) -> String {
        format!("shop.app_{}.module_{}", self.0 / FILES_PER_FOLDER, self.0)
    }

    fn path(self) -> String {
        self.name().replace('.', "/") + ".py"
    }

    fn test_path(self) -> String {
        format!("tests/app_{}/test_module_{}.py", self.0 / FILES_PER_FOLDER, self.0)
    }

    fn function(self, index: usize) -> String {
        format!("{}_{}_{index}", Random::new(self.0 * FUNCTIONS + index).name(), self.0)
    }

    fn method(self, index: usize) -> String {
        format!("{}_{index}", Random::new(self.0 * METHODS + index).name())
    }

    /// Depends on one near module and on one of the first few, which so become hubs.
    fn source(self, edits: usize) -> String {
        let mut random = Random::new(self.0);
        let near = Self(self.0.saturating_sub(1 + random.below(40)));
        let hub = Self(random.below(self.0.clamp(1, 30)));
        let mut text = format!("\"\"\"{}.\"\"\"\n\nimport json\n\n", random.sentence(12));
        if self.0 > 0 {
            text += &format!("from {} import Model{}\n", hub.name(), hub.0);
            text += &format!("from {} import {}\n", near.name(), near.function(FUNCTIONS - 1));
        }
        for index in 0..FUNCTIONS {
            let limit = random.below(1000) + (edits + index) / FUNCTIONS;
            let callee =
                index.checked_sub(1).map_or(near.function(FUNCTIONS - 1), |it| self.function(it));
            let (name, about, noun) = (self.function(index), random.sentence(10), random.noun());
            text += &format!(
                "\n\ndef {name}(value, depth):\n    \"\"\"{about}.\"\"\"\n\
                 \x20   if value > {limit}:\n        raise ValueError(\"{noun} is too large\")\n\
                 \x20   return {callee}(value, depth - 1) if depth else value\n"
            );
        }
        text += &format!("\n\nclass Model{}:\n    def __init__(self, rows):\n", self.0);
        text += &format!("        self.rows = rows\n        self.other = Model{}([])\n", hub.0);
        for index in 0..METHODS {
            let (name, about, noun) = (self.method(index), random.sentence(14), random.noun());
            let (own, other) = (self.method(index / 2), hub.method(random.below(METHODS)));
            let function = self.function(random.below(FUNCTIONS));
            text += &format!(
                "\n    def {name}(self, {noun}=None):\n        \"\"\"{about}.\"\"\"\n\
                 \x20       for row in self.rows:\n            if row.get(\"{noun}\") == {noun}:\n\
                 \x20               return self.other.{other}({function}(len(row), 1))\n\
                 \x20       return json.dumps(self.{own}()) if {noun} else None\n"
            );
        }
        text
    }

    fn tests(self) -> String {
        let functions: Vec<_> = (0..FUNCTIONS).map(|index| self.function(index)).collect();
        let mut text =
            format!("from {} import Model{}, {}\n", self.name(), self.0, functions.join(", "));
        for case in 0..4 {
            for (index, function) in functions.iter().enumerate() {
                text += &format!(
                    "\n\ndef test_{function}_{case}():\n    assert {function}({index}, {case}) == {index}\n\
                     \x20   model = Model{}([{{\"id\": {case}}}])\n    assert model.{}() is None\n",
                    self.0,
                    self.method(index + case),
                );
            }
        }
        text
    }
}
