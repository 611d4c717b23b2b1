use insta::assert_snapshot;

use super::*;

fn with_noise(globs: &[&str]) -> Settings {
    Settings { noise: PathPatterns::new(globs).unwrap(), ..Settings::default() }
}

/// Whether a hunk with these lines, and enough context to outweigh a marker, is offloaded.
fn is_offloaded(path: &str, change: &str) -> bool {
    let input = patch(path, &[long_lines(" context", 2) + change]);
    let folded = fold(&input, &Settings::default());
    assert_ne!(folded.text, input, "the patch did not parse");
    !folded.pieces.is_empty()
}

#[test]
fn a_noise_file_keeps_only_its_header() {
    let hunks = [long_lines("+added", 2), long_lines("-removed", 1)];
    let input = patch("deep/Cargo.lock", &hunks) + &patch("small.lock", &["+tiny\n"]);
    let folded = fold(&input, &with_noise(&["*.lock"]));
    assert_snapshot!(folded.shown(), @"
    diff --git a/deep/Cargo.lock b/deep/Cargo.lock
    --- a/deep/Cargo.lock
    +++ b/deep/Cargo.lock
    @@ offloaded <<ccr:HASH,hunk,262>> (5 lines) @@
    diff --git a/small.lock b/small.lock
    --- a/small.lock
    +++ b/small.lock
    @@ -1,0 +1,1 @@ fn f()
    +tiny
    ");
    assert!(folded.pieces[0].starts_with("@@ -1,0 +1,2 @@") && input.contains(&folded.pieces[0]));
}

#[test]
fn a_glob_with_a_slash_matches_the_whole_path() {
    let matches = |glob, path| PathPatterns::new(&[glob]).unwrap().matches(path);
    assert!(matches("go.sum", "a/go.sum") && matches("/go.sum", "go.sum"));
    assert!(matches("dist/**", "dist/a/b.js") && matches("**/gen/*.rs", "a/gen/b.rs"));
    assert!(!matches("dist/*", "a/dist/b.js") && !matches("dist/*", "dist/a/b.js"));
    assert!(!matches("dist", "dist/b.js") && !matches("/go.sum", "a/go.sum"));
}

#[test]
fn paths_are_read_from_every_kind_of_header() {
    let cases = [
        ("x/y", "diff --git i/x/y w/x/y\n--- i/x/y\n+++ w/x/y\n"),
        ("x/y", "diff --git c/x/y o/x/y\r\n--- c/x/y\r\n+++ o/x/y\r\n"),
        ("a/y", "diff --git a/y a/y\n--- a/y\n+++ a/y\n"),
        ("c/y", "--- c/y.orig\n+++ c/y\n"),
        ("b/y", "diff --git b/y b/y\nnew file mode 100644\n--- /dev/null\n+++ b/y\n"),
        ("x/y", "diff --git a/x/y b/x/y\ndeleted file mode 100644\n--- a/x/y\n+++ /dev/null\n"),
        ("x/y z", "diff --git a/x/y z b/x/y z\n--- a/x/y z\t\n+++ b/x/y z\t\n"),
        ("x/é\t\"", "--- \"a/x/\\303\\251\\t\\\"\"\n+++ \"b/x/\\303\\251\\t\\\"\"\n"),
        ("b/new", "diff --git a/o b/b/new\nrename from o\nrename to b/new\n--- a/o\n+++ b/b/new\n"),
        (
            "x/y",
            "diff -u x/y.orig x/y\n--- x/y.orig\t2026-01-01 10:00\n+++ x/y\t2026-01-02 10:00\n",
        ),
        ("x/y", "\u{feff}--- /dev/null\n+++ b/x/y\n"),
    ];
    for (path, header) in cases {
        let input = format!("{header}@@ -0,0 +1,2 @@\n{}", long_lines("+added", 2));
        assert_eq!(fold(&input, &with_noise(&[path])).pieces.len(), 1, "{header}");
    }
}

#[test]
fn harmless_whitespace_is_offloaded() {
    for (path, change) in [
        ("a.rs", "-if x {\n-  y();\n+  if x {\n+\ty();\n"),
        ("a.ts", "-f(a,b)=>{x=-1}\n+f(a, b) => { x = -1 }\n"),
        ("a.rs", "-fn f<'a>(x: u8)\n+    fn f<'a>(x: u8)\n"),
        ("a.py", "-    x=\"a b\"  \n+    x = \"a b\"\n-   \n+\n"),
        ("notes", "-one two\r\n+one two\n"),
        ("a.tsx", "-<b>it's \"so\"</b> \n+  <b>it's \"so\"</b>\n"),
        ("a.js", "-x=/a b/; // c\n+  x = /a b/; // c\n"),
        ("a.css", "-a  .b {}\n+a .b {}\n"),
        ("a.go", "-}\n\\ No newline at end of file\n+}\n"),
    ] {
        assert!(is_offloaded(path, change), "{path}\n{change}");
    }
}

#[test]
fn whitespace_that_may_matter_stays() {
    for path in ["a.py", "a.yml", "a.yaml", "A.hs", "Makefile", "rules.mk", "v1.rs/x", "a.unknown"]
    {
        assert!(!is_offloaded(path, "-  x\n+    x\n"), "{path}");
    }
    for (path, change) in [
        ("a.rs", "-f(\"a b\")\n+f(\"ab\")\n"),
        ("a.rs", "-f(\"\\\", b\")\n+f(\"\\\",b\")\n"),
        ("a.js", "-f('a  b')\n+f('a b')\n"),
        ("a.js", " `\n-text\n+  text\n `\n"),
        ("a.js", "-text\n+  text\n `\n"),
        ("a.py", " '''\n a\n-b, c\n+b,c\n '''\n"),
        ("a.js", "-s.split(/, /)\n+s.split(/,/)\n"),
        ("a.js", "-f(/'/, 'a  b')\n+f(/'/, 'a b')\n"),
        ("a.js", " 'a \\\n-b'\n+  b'\n"),
        ("a.js", "-<p>Hi, you</p>\n+<p>Hi,you</p>\n"),
        ("a.tsx", "-Hi, you\n+Hi,you\n"),
        ("a.rs", "-f(r#\"a \"b, c\" d\"#)\n+f(r#\"a \"b,c\" d\"#)\n"),
        ("a.rs", " r#\"a \"\n-b\n+  b\n \" c\"#\n"),
        ("a.java", "-a\n+  a\n \"\"\";\n s = \"\"\"\n"),
        ("a.py", "-s = \"\"\"a \"b, c\" d\"\"\"\n+s = \"\"\"a \"b,c\" d\"\"\"\n"),
        ("a.rb", " <<TEXT\n-a\n+  a\n"),
        ("a.html", " <pre>\n-a\n+  a\n"),
        ("a.tsv", "-a\t\tb\n+a\tb\n"),
        ("a.tsv", "-a\t\n+a\n"),
        ("a.yml", "-k: a  b\n+k: a b\n"),
        ("a.md", "-break  \n+break\n"),
        ("a.rs", "-key = \"[REDACTED]\";\n+  key = \"[REDACTED]\";\n"),
        ("a.c", "-int x;\n+intx;\n"),
        ("a.h", "-#define F (x)\n+#define F(x)\n"),
        ("a.c", "-a - -b\n+a --b\n"),
        ("a.c", "-x \\\n+x \\ \n"),
        ("a.c", "-a b\n+a\u{a0}b\n"),
        ("a.sh", "-rm -r /tmp\n+rm -r / tmp\n"),
        ("a.css", "-a .b {}\n+a.b {}\n"),
        ("a.rs", "-unlock();\n write();\n+unlock();\n"),
        ("a.rs", "+unlock();\n write();\n-unlock();\n"),
        ("a.rs", "-a();\n-b();\n+b();\n+a();\n"),
        ("a.rs", "+\n"),
    ] {
        assert!(!is_offloaded(path, change), "{path}\n{change}");
    }
}

#[test]
fn hunks_end_where_their_counts_say() {
    let hunk = "--- note\n+++ plus\n\n index 12..34\n\\ No newline at end of file\n";
    let input = format!(
        "Subject: x\n\nindex 12..34\n---\ndiff --git a/q b/q\nindex 56..78\n--- a/q\n+++ b/q\n\
         @@ -1,3 +1,3 @@\n{hunk}-- \n2.47.3\n"
    );
    assert_eq!(fold(&input, &Settings::default()).text, input.replace("index 56..78\n", ""));
}

#[test]
fn binary_and_combined_sections_pass_through() {
    let input = format!(
        "diff --git a/x.lock b/x.lock\nindex 12..34 100644\nGIT binary patch\nliteral 9\n{}\n\
         diff --cc y.lock\nindex 12,34..56\n--- a/y.lock\n+++ b/y.lock\n@@@ -1,0 -1,0 +1,5 @@@\n{}",
        long_lines("z", 5),
        long_lines("++", 5)
    );
    assert_eq!(fold(&input, &eager()).text, input.replace("index 12..34 100644\n", ""));
}
