//! Input built to exhaust the stack, memory or time, run under a cap on each.

use serde_json::Value;

use super::{DIAGNOSE, LOG, check_error, check_right, limited, project};
use crate::support::{Output, Sandbox};

/// Seconds of processor time and KiB of data. They only keep a runaway from hanging the tests.
const CAPS: &str = "ulimit -t 120; ulimit -d 4000000";

fn capped(sandbox: &Sandbox, args: &[&str], stdin: &str) -> Output {
    sandbox.run(&mut limited(sandbox, CAPS, args), stdin)
}

fn index(sandbox: &Sandbox) -> Value {
    sandbox.commit("Add extreme files");
    capped(sandbox, &["index", "--json"], "").success().json()
}

#[test]
fn deeply_nested_source_is_recorded() {
    const DEPTH: usize = 5_000;
    let sandbox = project();
    let nests = [
        ("py", "x = (", "f(", ")", ")"),
        ("py", "x = (a", ".f()", "", ")"),
        ("py", "x = (", "lambda: [", "]", ")"),
        ("js", "", "function f() {", "}", ""),
        ("ts", "", "describe('a', () => {", "});", ""),
        ("ts", "let x: ", "A<", ">", ";"),
        ("tsx", "const x = ", "<A>", "</A>", ";"),
        ("rs", "", "mod a {", "}", ""),
        ("rs", "use ", "a::{", "}", ";"),
        ("rs", "fn f() { m!", "(g", ")", "}"),
        ("go", "package a\nvar x = ", "func() {", "}", ""),
        ("java", "", "class A {", "}", ""),
        ("java", "class A { int x = 1 +", "f() +", "", "1; }"),
        ("cs", "", "namespace A {", "}", ""),
        ("cs", "class A { int x = ", "F(", ")", "; }"),
        ("kt", "val x = ", "a.run {", "}", ""),
        ("kt", "val x = ", "\"${", "}\"", ""),
        ("cc", "", "namespace a {", "}", ""),
        ("c", "", "#if A\nint a;\n#else", "#endif", ""),
        ("rb", "", "class A", "end", ""),
        ("rb", &format!("x = <<{}", "A".repeat(300)), "a", "", ""),
        ("php", "<?php ", "f(function () {", "});", ""),
        ("lua", "", "function f()", "end", ""),
    ];
    for (number, (extension, start, open, close, end)) in nests.iter().enumerate() {
        let [opens, closes] = [open, close].map(|part| format!("{part}\n").repeat(DEPTH));
        sandbox
            .write(&format!("deep{number}.{extension}"), [start, &*opens, &closes, end].concat());
    }
    assert_eq!(index(&sandbox)["files"], nests.len() + 2);
    check_right(capped(&sandbox, DIAGNOSE, LOG));
}

#[test]
fn import_inheritance_and_call_cycles_end() {
    let sandbox = project();
    let cycles = [
        (
            "py",
            "from THAT import *\nfrom THAT import lost, Bthat\nclass Bthis(Bthat):\n    def run(self): self.gone(); lost(); Bthat().run()\n",
        ),
        (
            "ts",
            "export * from './THAT';\nexport { lost } from './THAT';\nimport { Bthat, lost } from './THAT';\nexport class Bthis extends Bthat { run() { this.gone(); lost(); new Bthat().run(); } }\n",
        ),
        (
            "rs",
            "pub use crate::THAT::*;\npub use crate::THAT::lost;\npub type Tthis = Tthat;\npub trait Bthis: Bthat { fn run(&self) { self.gone(); lost(); Tthis::new(); } }\n",
        ),
        (
            "go",
            "package a\ntype Bthis struct { *Bthat }\ntype Tthis = Tthat\nfunc (b Bthis) Run(t Tthis) { b.Gone(); t.Gone(); b.Bthat.Run(t) }\n",
        ),
        (
            "java",
            "import static Bthat.*;\nclass Bthis extends Bthat { void run() { gone(); new Bthat().run(); } }\n",
        ),
        ("kt", "class Bthis : Bthat() { fun run() = Bthat().run().gone() }\n"),
        (
            "hpp",
            "#include \"THAT.hpp\"\ntypedef Tthat Tthis;\nstruct Bthis : Bthat { void run(Tthis t) { gone(); t.run(t); } };\n",
        ),
        (
            "rb",
            "class Bthis < Bthat\n  include Bthat\n  def run = Bthat.new.run.gone(Tthis)\nend\n",
        ),
        (
            "php",
            "<?php class Bthis extends Bthat { function run() { return (new Bthat())->run()->gone(); } }\n",
        ),
        (
            "cs",
            "using static Bthat;\nclass Bthis : Bthat { public void Run() { Gone(); new Bthat().Run(); } }\n",
        ),
    ];
    sandbox.write("Cargo.toml", "[package]\nname = 'shop'\n[lib]\npath = 'lib.rs'\n");
    sandbox.write("lib.rs", "mod one;\nmod two;\nmod lib;\n");
    for (extension, template) in cycles {
        for (this, that) in [("one", "two"), ("two", "one")] {
            let text = template.replace("THAT", that).replace("Bthat", &format!("B{that}"));
            let text =
                text.replace("Bthis", &format!("B{this}")).replace("Tthis", &format!("T{this}"));
            sandbox
                .write(&format!("{this}.{extension}"), text.replace("Tthat", &format!("T{that}")));
        }
    }
    assert_eq!(index(&sandbox)["files"], 2 * cycles.len() + 4);
    let result = capped(&sandbox, &["owner", "one.py:4", "--json"], "").success().json();
    assert_eq!(result["location"]["callers"][0]["file"], "two.py");
}

#[test]
fn a_commit_of_a_billion_files_ends_the_history() {
    let sandbox = project();
    let mut entry = format!("100644 blob {}", sandbox.git(&["rev-parse", "HEAD:src/cart.py"]));
    let mut tree = String::new();
    for _ in 0..3 {
        let listing: String = (0..1000).map(|name| format!("{entry}\t{name}\n")).collect();
        tree = sandbox.run(sandbox.program("git").arg("mktree"), listing).success().stdout;
        entry = format!("40000 tree {}", tree.trim());
    }
    let flood = sandbox.git(&["commit-tree", tree.trim(), "-m", "Flood"]);
    let head = sandbox.git(&["commit-tree", "HEAD^{tree}", "-p", &flood, "-m", "Break"]);
    sandbox.git(&["reset", "-q", &head]);
    let result = check_right(capped(&sandbox, DIAGNOSE, LOG));
    assert!(result["notes"].to_string().contains("history"), "{result:#}");
}

#[test]
fn one_enormous_line_hides_nothing() {
    let line = "src/cart.py/".repeat((1 << 20) / 12);
    check_right(capped(&project(), DIAGNOSE, &format!("{line}\n{LOG}")));
}

#[test]
fn a_flood_of_distinct_locations_hides_nothing() {
    let flood: String =
        (0..10_000).map(|number| format!("/ci/shop/{number}/a.py:{number}: x\n")).collect();
    let output = capped(&project(), DIAGNOSE, &(flood + LOG));
    assert!(output.stdout.len() <= 16_384);
    assert_eq!(check_right(output)["status"], "partial");
}

#[test]
fn endless_input_is_refused() {
    let sandbox = project();
    let mut command = limited(&sandbox, &format!("{CAPS}; exec </dev/zero"), DIAGNOSE);
    check_error(&sandbox.run(&mut command, ""), "input-too-large");
}

#[test]
fn a_log_may_end_at_a_failures_heading() {
    let log =
        "  0) Shop.TillTest: failure on setup_all callback, all tests have been invalidated\n";
    let found = project().reckon_with_stdin(DIAGNOSE, log).success().json();
    assert_eq!(found["failures"][0]["logLine"], 1);
}
