use crate::log::{InputLimit, Log, Source};

#[track_caller]
fn check(source: impl AsRef<[u8]>, rows: &[&str]) {
    let log = Log::new(&Source::new(source.as_ref(), InputLimit::DEFAULT).unwrap());
    assert_eq!(log.lines(1..=u32::MAX).collect::<Vec<_>>(), rows);
    assert_eq!(log.size().bytes as usize, source.as_ref().len());
}

#[test]
fn every_line_ending_gives_the_same_rows() {
    for source in
        ["a\n\nb\n", "a\n\nb", "a\r\n\r\nb\r\n", "a\r\r\n\nb\r", "a\r\rb\r", "\u{feff}a\n\nb"]
    {
        check(source, &["a", "", "b"]);
    }
    check("", &[]);
}

#[test]
fn utf16_is_read_by_its_mark() {
    // The low byte of `Ċ` is a newline.
    let units = || "\u{feff}Ċ é\r\nb".encode_utf16();
    check(units().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), &["Ċ é", "b"]);
    check(units().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), &["Ċ é", "b"]);
}

#[test]
fn a_line_with_invalid_bytes_stays() {
    check(b"n\xe3o existe\n\0\x07next\n", &["n\u{fffd}o existe", "next"]);
}

#[test]
fn a_redraw_keeps_its_last_state_and_any_error_under_it() {
    check("get 10%\rget 99%\rget 100%\r   \n", &["get 100%"]);
    check("1/9\x1b[2K\x1b[1G9/9\n", &["9/9"]);
    check("1/9\rerror: no disk\r2/9\n", &["error: no disk", "2/9"]);
}

#[test]
fn stamps_go_and_marks_stay() {
    check(
        "2026-01-02T03:04:05.6789012Z ##[error]no\n2026-01-02T03:04:05.6789012Z \n",
        &["##[error]no", ""],
    );
    check("[2026-01-02T03:04:05.678Z]   indented\n", &["  indented"]);
    check("2026-01-02T03:04:05.678901Z 01E no\n", &["no"]);
    check("test\tRun make\t2026-01-02T03:04:05.6789012Z ^[[31mno^[[0m\n", &["no"]);
    check("03:04:05 a\n03:04:06 b\n", &["a", "b"]);
    check("03:04:05  a\n03:04:05 \n03:04:06    b\n", &["a", "", "  b"]);
    check("03:04:05 a\n03:04:06   b\n", &["a", "  b"]);
}

#[test]
fn a_clock_on_a_few_lines_is_the_programs_own() {
    check("03:04:05 a\nb\nc\n", &["03:04:05 a", "b", "c"]);
}

#[test]
fn folds_and_sections_leave_no_row() {
    check("travis_fold:start:a\r\x1b[0K$ make\ntravis_time:end:1\r\x1b[0K\nb\n", &["$ make", "b"]);
    check("section_start:1:step_script\r\x1b[0K\nb\n", &["b"]);
}

#[test]
fn a_go_event_may_end_inside_a_line() {
    let event =
        |text| format!("{{\"Action\":\"output\",\"Package\":\"p\",\"Output\":\"{text}\"}}\n");
    check([event("got "), event("8\\n"), event("FAIL\\n")].concat(), &["got 8", "FAIL"]);
}

#[test]
fn a_failed_go_event_is_told_once_with_or_without_its_output() {
    let told =
        r#"{"Action":"output","Package":"p","Test":"TestA","Output":"--- FAIL: TestA (1s)\n"}"#;
    let test = r#"{"Action":"fail","Package":"p","Test":"TestA"}"#;
    let package = r#"{"Action":"fail","Package":"p"}"#;
    check([told, test].join("\n"), &["--- FAIL: TestA (1s)"]);
    check([test, package].join("\n"), &["--- FAIL: TestA", "FAIL\tp"]);
}

#[test]
fn json_of_any_other_shape_is_text() {
    let lines = [r#"{"Time":"now","level":"error"}"#, r#"{"reason":"quota"}"#, r#"{"Action":"out"#];
    check(lines.join("\n"), &lines);
}
