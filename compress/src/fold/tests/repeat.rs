use proptest::prelude::*;

use super::*;
use crate::log::seeded;

fn check(input: &str) -> String {
    fold(input, &Settings::default()).text
}

#[test]
fn each_run_is_judged_alone() {
    let input = "}\n".repeat(3) + &"waiting for the lock\n".repeat(2) + &"retrying now\n".repeat(3);
    let expected =
        input.replacen("retrying now\nretrying now\nretrying now\n", "retrying now\n", 1);
    assert_eq!(check(&input), expected + "... (repeated 3 times)\n");
}

#[test]
fn the_note_ends_as_the_run_did() {
    let crlf = "[INFO] waiting\r\n".repeat(4);
    assert_eq!(check(&crlf), "[INFO] waiting\r\n... (repeated 4 times)\r\n");
    assert_eq!(check(crlf.trim_end()), "[INFO] waiting\r\n... (repeated 4 times)");
}

#[test]
fn input_with_a_note_of_its_own_is_echoed() {
    let input = "waiting\n".repeat(9) + "x\n... (repeated 99999999999 times)\n";
    assert_eq!(check(&input), input);
}

#[test]
fn patches_and_json_lines_collapse_but_json_does_not() {
    let zeros = patch("a.txt", &["+0\n".repeat(20)]);
    assert!(check(&zeros).ends_with("@@ fn f()\n+0\n... (repeated 20 times)\n"));
    assert_eq!(check(&"{\"a\":1}\n".repeat(9)), "{\"a\":1}\n... (repeated 9 times)\n");
    let json = format!("[\n{}0\n]\n", "0,\n".repeat(20));
    assert_eq!(check(&json), json);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn collapsed_text_decodes_to_its_input(
        runs in prop::collection::vec(("[ab]{0,2}(x{12})?\r?\n", 1..30usize), 0..8),
        repeat_min in 0..6usize,
    ) {
        let input: String = runs.iter().map(|(line, count)| line.repeat(*count)).collect();
        let text = fold(&input, &Settings { repeat_min, ..Settings::default() }).text;
        let (mut decoded, mut previous) = (String::new(), "");
        for line in text.split_inclusive('\n') {
            match line.split(' ').nth(2).map(|count| count.parse::<usize>().unwrap()) {
                Some(count) => {
                    prop_assert!(count >= repeat_min);
                    decoded += &previous.repeat(count - 1);
                }
                None => decoded += line,
            }
            previous = line;
        }
        prop_assert_eq!(&decoded, &input);
        let has_long_run = runs.iter().any(|(line, count)| line.len() > 12 && *count >= 6);
        prop_assert!(text.len() < input.len() || (text == input && !has_long_run));
    }
}
