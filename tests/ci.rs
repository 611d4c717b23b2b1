//! The GitHub Action and the pipelines of docs/ci.md: they are valid, and do what the page says.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Output, RECKON, Sandbox, copy_tree, documented, project_root};

/// A shallow, detached clone, as runners make, in which `pytest` fails.
struct Job {
    sandbox: Sandbox,
}

impl Job {
    /// The cache starts with reckon installed, as an earlier job left it.
    fn new() -> Self {
        let (origin, sandbox) = (Sandbox::broken_shop(), Sandbox::new());
        let url = format!("file://{}", origin.root().display());
        sandbox.git(&["clone", "-q", "--depth", "2", &url, "."]);
        sandbox.git(&["checkout", "-q", "--detach"]);
        let programs = sandbox.path(".reckon-cache/bin");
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

    /// Runs the action's scripts as GitHub would, up to the first that fails.
    fn run_action(&self, inputs: &Value) -> Output {
        let (sandbox, folder) = (&self.sandbox, project_root().join("packaging/action"));
        let action = self.parse(&fs::read_to_string(folder.join("action.yml")).unwrap());
        let (added, mut last) = (sandbox.home().join("path"), None);
        for step in
            action["runs"]["steps"].as_array().unwrap().iter().filter(|it| it["run"].is_string())
        {
            let path = fs::read_to_string(&added).unwrap_or_default().replace('\n', ":");
            let mut bash = sandbox.program("bash");
            bash.env("PATH", path + &std::env::var("PATH").unwrap()).env("GITHUB_PATH", &added);
            bash.envs([("GITHUB_ACTIONS", "true"), ("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64")]);
            bash.env("GITHUB_ACTION_PATH", &folder).env("RUNNER_TEMP", sandbox.home());
            bash.env("GITHUB_STEP_SUMMARY", sandbox.path("summary.md"));
            for (variable, expression) in step["env"].as_object().unwrap() {
                let name = expression
                    .as_str()
                    .unwrap()
                    .trim_start_matches("${{ inputs.")
                    .trim_end_matches(" }}");
                let value = inputs.get(name).unwrap_or(&action["inputs"][name]["default"]);
                bash.env(variable, value.as_str().unwrap_or_default());
            }
            let output = sandbox.run(bash.args(["-ec", step["run"].as_str().unwrap()]), "");
            if last.insert(output).status != Some(0) {
                break;
            }
        }
        last.unwrap()
    }

    /// A folder with the files of a release, and its URL. A link to reckon stands in for a copy.
    fn release(&self) -> String {
        let script = r#"ln -s "$1" reckon && tar -czf reckon-x86_64-unknown-linux-gnu.tar.gz reckon
            sha256sum *.gz > SHA256SUMS"#;
        let mut shell = self.sandbox.program("sh");
        shell.current_dir(self.sandbox.home()).args(["-ec", script, "sh", RECKON]);
        self.sandbox.run(&mut shell, "").success();
        format!("file://{}", self.sandbox.home().display())
    }
}

fn names_in(folder: &Path) -> Vec<std::ffi::OsString> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name()).collect();
    names.sort();
    names
}

#[test]
#[ignore = "needs actionlint"]
fn the_github_workflow_gives_the_action_what_it_takes() {
    let sandbox = Sandbox::repository();
    copy_tree(&project_root().join("packaging/action"), &sandbox.path("action"));
    let workflow = documented("ci.md", "yaml").remove(0);
    sandbox.write(
        ".github/workflows/test.yml",
        workflow.replace("OWNER/reckon/packaging/action@TAG", "./action"),
    );
    sandbox.run(&mut sandbox.program("actionlint"), "").success();
}

#[test]
#[ignore = "needs curl, and Python with ruamel.yaml"]
fn the_action_installs_diagnoses_and_remembers_known_failures() {
    let job = Job::new();
    let sandbox = &job.sandbox;
    let log = fs::read_to_string(project_root().join("fixtures-repos/python/build.log")).unwrap();
    sandbox.write("my $(build).log", format!("API_TOKEN=swordfish123\n{log}"));
    let inputs = json!({
        "log": "my $(build).log", "compare": "true", "fail-on-new": "true", "sarif": "out.sarif",
        "download-url": job.release(),
    });
    let first = job.run_action(&inputs);
    assert_eq!(first.status, Some(1), "{first}");
    assert!(first.stdout.contains("::warning file=src/shop/pricing.py,line=10"), "{first}");
    assert!(sandbox.read("summary.md").contains("1. `bulk_discount`"));
    assert!(sandbox.read("out.sarif").contains("partialFingerprints"));
    let cache = sandbox.home().join("reckon-cache");
    assert_eq!(names_in(&cache), ["baseline.log", "index"]);
    assert!(!fs::read_to_string(cache.join("baseline.log")).unwrap().contains("swordfish"));

    fs::remove_dir_all(sandbox.path(".reckon")).unwrap();
    let second = job.run_action(&inputs).success();
    assert!(second.stdout.contains("Parsed 0") && !second.stdout.contains("::error"), "{second}");

    fs::write(sandbox.home().join("reckon-x86_64-unknown-linux-gnu.tar.gz"), "changed").unwrap();
    assert!(job.run_action(&inputs).stderr.contains("did NOT match"));
}

#[test]
#[ignore = "needs check-jsonschema, and Python with ruamel.yaml"]
fn the_gitlab_job() {
    let pipeline = documented("ci.md", "yaml").remove(1);
    let job = Job::new();
    let sandbox = &job.sandbox;
    sandbox.write(".gitlab-ci.yml", &pipeline);
    let schema = ["--builtin-schema", "vendor.gitlab-ci", ".gitlab-ci.yml"];
    sandbox.run(sandbox.program("check-jsonschema").args(schema), "").success();

    let lines: Vec<String> =
        serde_json::from_value(job.parse(&pipeline)["test"]["script"].take()).unwrap();
    let output = sandbox.run(sandbox.program("bash").args(["-ec", &lines.join("\n")]), "");
    assert_eq!(output.status, Some(7), "{output}");
    assert!(sandbox.read("diagnosis.md").contains("1. `bulk_discount`"));
    assert_eq!(names_in(&sandbox.path(".reckon-cache")), ["bin", "index"]);
}
