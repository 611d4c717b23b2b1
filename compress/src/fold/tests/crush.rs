use insta::assert_snapshot;

use super::*;

/// The rows that stay when no row is forced: 3 first, 5 spread evenly over 195, and 2 last.
const SAMPLE: [usize; 10] = [0, 1, 2, 3, 42, 81, 120, 159, 198, 199];

/// 200 rows of one length. `member` gives each row's members after its id.
fn list(member: impl Fn(usize) -> String) -> String {
    array((0..200).map(|row| format!(r#"{{"id":"r{row:03}",{}}}"#, member(row))))
}

/// All rows have `usual`, but row 100 has `odd`.
fn one_odd(usual: &str, odd: &str) -> String {
    list(|row| if row == 100 { odd } else { usual }.to_owned())
}

fn sample() -> CrushSettings {
    CrushSettings { size_threshold_bytes: 1000, ..CrushSettings::default() }
}

/// With no test of lengths and numbers, which would catch most odd rows too.
fn without_variance() -> CrushSettings {
    CrushSettings { variance_sigma: 0.0, ..sample() }
}

fn crush(input: &str, crush: CrushSettings) -> Folded {
    fold(input, &Settings { crush: Some(crush), ..Settings::default() })
}

/// The numbers of the rows that stay, or `None` if the list is not crushed.
fn kept(input: &str, settings: CrushSettings) -> Option<Vec<usize>> {
    let text = crush(input, settings).text;
    let rows = text.split("\"r").filter_map(|after| after.get(..3)?.parse().ok());
    text.contains("_crushed").then(|| rows.collect())
}

fn keeps_odd_row(usual: &str, odd: &str, settings: CrushSettings) -> bool {
    kept(&one_odd(usual, odd), settings).is_some_and(|rows| rows.contains(&100))
}

#[test]
fn a_forced_row_comes_on_top_of_the_sample() {
    let input = one_odd(r#""message":"clean""#, r#""message":"panic""#);
    let folded = crush(&input, sample());
    assert_snapshot!(folded.shown(), @r#"
    [11]{id:str,message:str}
    """r000""","""clean"""
    """r001""","""clean"""
    """r002""","""clean"""
    """r003""","""clean"""
    """r041""","""clean"""
    """r080""","""clean"""
    """r100""","""panic"""
    """r120""","""clean"""
    """r159""","""clean"""
    """r198""","""clean"""
    """r199""","""clean"""
    {"_crushed":"<<ccr:HASH,rows,6401>>","dropped":189,"total":200}
    "#);
    assert_eq!(folded.pieces, [input]);
}

#[test]
fn rows_that_do_not_fold_stay_an_array() {
    let input = one_odd(r#""mixed":1.50"#, r#""mixed":"error""#);
    assert_snapshot!(crush(&input, CrushSettings { max_kept: 2, ..sample() }).shown(), @r#"[{"id":"r000","mixed":1.50},{"id":"r100","mixed":"error"},{"id":"r199","mixed":1.50},{"_crushed":"<<ccr:HASH,rows,5404>>","dropped":197,"total":200}]"#);
}

#[test]
fn an_error_keyword_is_a_whole_word_in_a_value() {
    let forces = |odd| keeps_odd_row(r#""note":null"#, odd, without_variance());
    for odd in [
        r#""note":"An ERROR.""#,
        r#""note":{"a":["x\nFailed"]}"#,
        r#""note":"é-panic""#,
        r#""note":"FATAL""#,
    ] {
        assert!(forces(odd), "{odd}");
    }
    for odd in [r#""note":"terrors""#, r#""note":{"error":1}"#, r#""note":"errorées""#] {
        assert!(!forces(odd), "{odd}");
    }
    let no_keywords =
        CrushSettings { error_keywords: LinePatterns::default(), ..without_variance() };
    assert!(!keeps_odd_row(r#""note":"""#, r#""note":"error""#, no_keywords));
}

#[test]
fn outlying_numbers_and_lengths_are_forced() {
    assert!(keeps_odd_row(r#""millis":100"#, r#""millis":900"#, sample()));
    assert!(keeps_odd_row(r#""millis":1e300"#, r#""millis":9e300"#, sample()));
    assert!(keeps_odd_row(r#""note":"a""#, r#""note":"a longer one""#, sample()));
    assert!(!keeps_odd_row(r#""millis":100"#, r#""millis":900"#, without_variance()));
    assert!(!keeps_odd_row(r#""nested":[100]"#, r#""nested":[900]"#, sample()));
}

#[test]
fn rounding_never_makes_an_outlier() {
    let constant = list(|_| r#""ratio":0.1"#.to_owned());
    assert_eq!(kept(&constant, CrushSettings { variance_sigma: 0.5, ..sample() }), None);
    let exactly_two_deviations = list(|row| format!(r#""ratio":0.{}"#, 1 + 2 * (row % 5 / 4)));
    assert_eq!(kept(&exactly_two_deviations, sample()), None);
}

#[test]
fn a_key_in_under_a_fifth_of_the_rows_is_rare() {
    let with_key_in = |count| list(|row| format!(r#""{}":0"#, if row < count { 'a' } else { 'b' }));
    assert_eq!(kept(&with_key_in(39), sample()).map(|rows| rows.len()), Some(39 + 5 + 2));
    assert_eq!(kept(&with_key_in(40), sample()), None);
    let off = CrushSettings { structural_outlier_fraction: 0.0, ..sample() };
    assert_eq!(kept(&with_key_in(39), off), None);
}

#[test]
fn a_status_allows_sampling_and_a_rare_one_is_forced() {
    let (usual, odd) = (r#""status":"done""#, r#""status":"held""#);
    assert!(keeps_odd_row(usual, odd, sample()));
    let off = CrushSettings { rare_status_fraction: 0.0, ..sample() };
    assert_eq!(kept(&one_odd(usual, odd), off).unwrap(), SAMPLE);
    let too_many_values = list(|row| format!(r#""status":"s{:03}""#, row % 101));
    assert_eq!(kept(&too_many_values, sample()), None);
}

#[test]
fn the_sample_skips_exact_duplicates() {
    let id = |row| if (3..190).contains(&row) { 0 } else { row };
    let input = array((0..200).map(|row| format!(r#"{{"id":"r{:03}","status":0}}"#, id(row))));
    assert_eq!(kept(&input, sample()).unwrap(), [0, 1, 2, 190, 191, 193, 194, 196, 198, 199]);
}

#[test]
fn crush_is_a_last_resort() {
    let input = list(|_| r#""status":"done""#.to_owned());
    let table_bytes = fold(&input, &Settings::default()).text.len();
    let threshold = |size_threshold_bytes| CrushSettings { size_threshold_bytes, ..sample() };
    assert_eq!(kept(&input, threshold(table_bytes - 1)).unwrap(), SAMPLE);
    for settings in [
        threshold(table_bytes),
        CrushSettings { min_items: 201, ..sample() },
        CrushSettings { min_items: 0, ..sample() },
        CrushSettings { max_kept: 0, ..sample() },
        CrushSettings { max_kept: 200, ..sample() },
        CrushSettings { max_kept: 199, ..sample() },
    ] {
        assert_eq!(kept(&input, settings), None);
    }
}
