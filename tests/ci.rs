//! The pipelines of docs/ci.md: they are valid, and their scripts do what the page says.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use serde_json::Value;

use crate::support::{Output, RECKON, Sandbox, documented};

/// A shallow, detached clone, as runners make, in which `pytest` fails.
struct Job {
    sandbox: Sandbox,
}

impl Job {
    /// `cache` starts with reckon installed, as an earlier job left it.
    fn new(cache: impl Fn(&Sandbox) -> std::path::PathBuf) -> Self {
        let (origin, sandbox) = (Sandbox::broken_shop(), Sandbox::new());
        let url = format!("file://{}", origin.root().display());
        sandbox.git(&["clone", "-q", "--depth", "2", &url, "."]);
        sandbox.git(&["checkout", "-q", "--detach"]);
        let programs = cache(&sandbox).join("bin");
        fs::create_dir_all(&programs).unwrap();
        symlink(RECKON, programs.join("reckon")).unwrap();
        let pytest = format!("#!/bin/sh\ncat <<'END'\n{}END\nexit 7\n", origin.read("build.log"));
        fs::write(programs.join("pytest"), pytest).unwrap();
        fs::set_permissions(programs.join("pytest"), fs::Permissions::from_mode(0o755)).unwrap();
        Self { sandbox }
    }

    fn parse(&self, yaml: &str) -> Value {
        let script =
            "import json, sys, ruamel.yaml as y; print(json.dumps(y.YAML().load(sys.stdin)))";
        self.sandbox.run(self.sandbox.program("python3").args(["-c", script]), yaml).json()
    }

    /// Runs a step as GitHub does: pipefail is on only where the shell is named.
    fn github_step(&self, step: &Value) -> Output {
        let (added, summary) = (self.sandbox.home().join("path"), self.sandbox.path("summary.md"));
        let path = fs::read_to_string(&added).unwrap_or_default().replace('\n', ":");
        let mut bash = self.sandbox.program("bash");
        bash.env("PATH", path + &std::env::var("PATH").unwrap()).env("GITHUB_ACTIONS", "true");
        bash.env("GITHUB_PATH", added).env("GITHUB_STEP_SUMMARY", summary);
        if step["shell"] == "bash" {
            bash.args(["-o", "pipefail"]);
        }
        self.sandbox.run(bash.args(["-ec", step["run"].as_str().unwrap()]), "")
    }
}

#[track_caller]
fn assert_holds_only_the_program_and_the_export(cache: &Path) {
    let mut names: Vec<_> =
        fs::read_dir(cache).unwrap().map(|it| it.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["bin", "index"]);
}

#[test]
#[ignore = "needs actionlint, and Python with ruamel.yaml"]
fn the_github_workflow() {
    let workflow = documented("ci.md", "yaml").remove(0);
    let cache = |sandbox: &Sandbox| sandbox.home().join("reckon-cache");
    let job = Job::new(cache);
    job.sandbox.run(job.sandbox.program("actionlint").arg("-"), &workflow).success();

    let workflow = job.parse(&workflow);
    let steps = workflow["jobs"]["test"]["steps"].as_array().unwrap();
    let scripts: Vec<_> = steps.iter().filter(|step| step.get("run").is_some()).collect();
    let outputs: Vec<_> = scripts.iter().map(|step| job.github_step(step)).collect();
    assert_eq!(outputs.iter().filter_map(|it| it.status).collect::<Vec<_>>(), [0, 0, 7, 0]);
    assert!(
        outputs[3].stdout.contains("::warning file=src/shop/pricing.py,line=10"),
        "{}",
        outputs[3]
    );
    assert!(job.sandbox.read("summary.md").contains("1. `bulk_discount`"));
    assert_holds_only_the_program_and_the_export(&cache(&job.sandbox));

    fs::remove_dir_all(job.sandbox.path(".reckon")).unwrap();
    let warm = job.github_step(scripts[1]).success().stdout;
    assert!(warm.contains("Parsed 0") && !warm.contains("from scratch"), "{warm}");
}

#[test]
#[ignore = "needs check-jsonschema, and Python with ruamel.yaml"]
fn the_gitlab_job() {
    let pipeline = documented("ci.md", "yaml").remove(1);
    let job = Job::new(|sandbox| sandbox.path(".reckon-cache"));
    let sandbox = &job.sandbox;
    sandbox.write(".gitlab-ci.yml", &pipeline);
    let schema = ["--builtin-schema", "vendor.gitlab-ci", ".gitlab-ci.yml"];
    sandbox.run(sandbox.program("check-jsonschema").args(schema), "").success();

    let lines: Vec<String> =
        serde_json::from_value(job.parse(&pipeline)["test"]["script"].take()).unwrap();
    let output = sandbox.run(sandbox.program("bash").args(["-ec", &lines.join("\n")]), "");
    assert_eq!(output.status, Some(7), "{output}");
    assert!(sandbox.read("diagnosis.md").contains("1. `bulk_discount`"));
    assert_holds_only_the_program_and_the_export(&sandbox.path(".reckon-cache"));
}
