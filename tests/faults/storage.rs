//! Kills, a full disk, damage, a read-only checkout, and many processes at once.

use std::{fs, thread};

use super::{DIAGNOSE, LOG, check_diagnosis, check_error, check_right, input_of, limited, project};
use crate::support::{Output, RECKON, Sandbox};

const INDEX: &str = ".reckon/index.db";

/// What happens to a process that writes past its limit on the size of files.
#[derive(Clone, Copy)]
enum Overrun {
    /// The kernel kills it in the middle of the write.
    Kills,
    /// The write fails, as on a full disk.
    Fails,
}

/// Runs reckon with room for so many blocks of 512 bytes in each file.
fn cramped(sandbox: &Sandbox, blocks: usize, overrun: Overrun, args: &[&str], log: &str) -> Output {
    let limits = match overrun {
        Overrun::Kills => format!("ulimit -f {blocks}"),
        Overrun::Fails => format!("trap '' XFSZ; ulimit -f {blocks}"),
    };
    sandbox.run(&mut limited(sandbox, &limits, args), log)
}

fn edges(sandbox: &Sandbox) -> String {
    sandbox.reckon(&["index", "edges"]).success().stdout
}

#[test]
fn a_kill_during_a_first_index_loses_nothing() {
    let sandbox = project();
    for blocks in [0, 1, 9, 25, 57] {
        assert_eq!(cramped(&sandbox, blocks, Overrun::Kills, &["index"], "").status, None);
        assert_eq!(sandbox.reckon(&["index", "--check"]).status, Some(1));
        check_diagnosis(&sandbox);
        assert_eq!(sandbox.git(&["status", "--porcelain"]), "");
        fs::remove_dir_all(sandbox.path(".reckon")).unwrap();
    }
}

#[test]
fn a_kill_during_an_update_leaves_no_half_of_it() {
    let sandbox = project();
    check_diagnosis(&sandbox);
    let mut till = sandbox.read("src/till.py");
    for (round, blocks) in [0, 9, 25, 41, 57].into_iter().enumerate() {
        till += &format!("def added_{round}():\n    total([])\n");
        sandbox.write("src/till.py", &till);
        assert_eq!(cramped(&sandbox, blocks, Overrun::Kills, &["index"], "").status, None);
        assert_eq!(edges(&sandbox).lines().count(), round + 2);
    }
    let mended = edges(&sandbox);
    sandbox.reckon(&["index", "--rebuild"]).success();
    assert_eq!(mended, edges(&sandbox));
}

#[test]
fn retained_logs_stay_whole_through_a_kill_and_a_full_disk() {
    let sandbox = project();
    sandbox.reckon_with_stdin(&["compress", "-"], LOG).success();
    let listed = sandbox.reckon(&["compress", "list", "--json"]).success();
    let id = listed.json()[0]["artifactId"].as_str().unwrap().to_owned();
    for (overrun, survives) in [(Overrun::Kills, false), (Overrun::Fails, true)] {
        let output = cramped(&sandbox, 4, overrun, &["compress", "-"], &LOG.repeat(100));
        assert_eq!(output.status.is_some(), survives, "{output}");
        assert_eq!(output.stderr.contains(".reckon"), survives, "{output}");
        assert_eq!(sandbox.reckon(&["compress", "list", "--json"]), listed);
        assert_eq!(sandbox.reckon(&["compress", "read", &id, "--raw"]).stdout, LOG);
    }
}

#[test]
fn a_full_disk_does_not_stop_a_diagnosis() {
    for blocks in [0, 9, 57] {
        let sandbox = project();
        let output = cramped(&sandbox, blocks, Overrun::Fails, &["index", "--json"], "");
        check_error(&output, "index-storage");
        check_right(cramped(&sandbox, blocks, Overrun::Fails, DIAGNOSE, LOG));
        check_diagnosis(&sandbox);
        sandbox.reckon(&["index", "--check"]).success();
    }
}

#[test]
fn nor_does_it_stop_the_hook_or_the_other_questions() {
    let sandbox = project();
    for (args, expected) in [
        (&["hook"][..], "sum(prices, '')"),
        (&["affected"], "Compared"),
        (&["owner", "total"], "called by  pay"),
    ] {
        let output = cramped(&sandbox, 0, Overrun::Fails, args, &input_of(args)).success();
        assert!(output.stdout.contains(expected), "{output}");
    }
}

#[test]
fn settings_stay_whole_through_a_kill_and_a_full_disk() {
    let (sandbox, settings) = (project(), r#"{"model":"mine"}"#);
    sandbox.write(".gemini/settings.json", settings);
    for (overrun, status) in [(Overrun::Kills, None), (Overrun::Fails, Some(2))] {
        assert_eq!(cramped(&sandbox, 0, overrun, &["init", "gemini"], "").status, status);
        assert_eq!(sandbox.read(".gemini/settings.json"), settings);
    }
}

#[test]
fn a_damaged_or_newer_index_mends_itself() {
    const PAGE: usize = 4096;
    const FORMAT_FIELD: std::ops::Range<usize> = 60..64;
    let sandbox = project();
    let expected = check_diagnosis(&sandbox);
    let sound = fs::read(sandbox.path(INDEX)).unwrap();
    let overwritten = |range: std::ops::Range<usize>| {
        let mut bytes = sound.clone();
        bytes[range].fill(0x55);
        bytes
    };
    let mut damaged =
        vec![Vec::new(), sound[..sound.len() / 2].to_vec(), overwritten(FORMAT_FIELD)];
    for start in (0..sound.len()).step_by(PAGE) {
        // A page's header, and the end of its first row.
        damaged.extend([start..start + 16, start + PAGE - 4..start + PAGE].map(overwritten));
    }
    for (case, bytes) in damaged.iter().enumerate() {
        sandbox.write(INDEX, bytes);
        assert_eq!(check_diagnosis(&sandbox), expected, "case {case}");
    }
}

/// Runs `DIAGNOSE` or another command while nothing in the checkout can be written.
fn read_only(sandbox: &Sandbox, args: &[&str]) -> Output {
    let chmod = |mode| sandbox.run(sandbox.program("chmod").args(["-R", mode, "."]), "").success();
    chmod("a-w");
    let mut command = sandbox.command(args);
    if fs::File::options().append(true).open(sandbox.path("src/cart.py")).is_ok() {
        // Root is not bound by modes until it gives that up.
        command = sandbox.program("setpriv");
        command
            .args(["--bounding-set=-dac_override", "--inh-caps=-dac_override", RECKON])
            .args(args);
    }
    let output = sandbox.run(&mut command, LOG);
    chmod("u+w");
    output
}

#[test]
fn a_read_only_checkout_is_diagnosed_with_any_index_or_none() {
    let sandbox = project();
    check_error(&read_only(&sandbox, &["index", "--json"]), "index-storage");
    check_right(read_only(&sandbox, DIAGNOSE));
    assert!(!sandbox.path(".reckon").exists());

    sandbox.reckon(&["index"]).success();
    check_right(read_only(&sandbox, DIAGNOSE));
    read_only(&sandbox, &["index", "--check"]).success();
    sandbox.edit("src/cart.py", "''", "None");
    check_right(read_only(&sandbox, DIAGNOSE));
}

#[test]
fn sixteen_processes_at_once_all_get_the_right_answer() {
    let sandbox = project();
    let log = sandbox.home().join("build.log");
    fs::write(&log, LOG).unwrap();
    let diagnose = ["diagnose", log.to_str().unwrap(), "--json"];
    let preparations: [&dyn Fn(); 3] =
        [&|| (), &|| sandbox.edit("src/cart.py", "''", "None"), &|| {
            sandbox.write(INDEX, "not a database ".repeat(1000))
        }];
    for prepare in preparations {
        prepare();
        let outputs = thread::scope(|scope| {
            let start = |number: usize| {
                let args: &[&str] = if number == 7 { &["index", "--rebuild"] } else { &diagnose };
                let mut command = sandbox.command(args);
                scope.spawn(move || command.output().unwrap())
            };
            std::array::from_fn::<_, 16, _>(start).map(|thread| thread.join().unwrap())
        });
        let alone = check_right(sandbox.reckon(&diagnose));
        for (number, output) in outputs.iter().enumerate() {
            assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
            if number != 7 {
                assert_eq!(
                    serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap(),
                    alone
                );
            }
        }
        sandbox.reckon(&["index", "--check"]).success();
    }
}

#[test]
#[ignore = "needs root, or sudo without a password"]
fn root_leaves_its_files_to_the_owner_of_the_checkout() {
    let sandbox = project();
    let script = r#"chown 4242 . && "$1" diagnose - >&2 && find .reckon ! -user 4242 && ls -A .reckon
        chown -R "$2" ."#;
    let user = sandbox.run(sandbox.program("id").arg("-u"), "").stdout;
    let mut shell = sandbox.program(if user.trim() == "0" { "env" } else { "sudo" });
    let output = sandbox.run(shell.args(["sh", "-c", script, "sh", RECKON, user.trim()]), LOG);
    assert_eq!(output.stdout, ".gitignore\nindex.db\noutput\n", "{output}");
}

#[test]
fn a_committed_index_is_known_in_any_case_of_its_name() {
    let sandbox = project();
    sandbox.write(".Reckon/INDEX.db", "planted");
    sandbox.git(&["add", "--force", "."]);
    assert!(sandbox.reckon(&["index"]).stderr.contains("is tracked by git"));
}
