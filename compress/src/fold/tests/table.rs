use insta::assert_snapshot;
use proptest::prelude::*;

use super::*;
use crate::log::seeded;

/// Folds `rows` three times over, so that the header pays for itself, and shows one round.
fn check(rows: &[&str], settings: &Settings) -> String {
    let input = array(rows.repeat(3).into_iter().map(str::to_owned));
    let folded = fold(&input, settings);
    if folded.text == input {
        return "not folded".to_owned();
    }
    folded.shown().split_inclusive('\n').take(1 + rows.len()).collect()
}

fn table(rows: &[&str]) -> String {
    check(rows, &Settings::default())
}

#[test]
fn null_a_missing_key_and_the_empty_string_differ() {
    let rows = [r#"{"id":7,"name":"parse","millis":null}"#, r#"{"id":8,"name":""}"#, "{}"];
    assert_snapshot!(table(&rows), @r#"
    [9]{id:num,name:str,millis:null}
    7,"""parse""",null
    8,"""""",
    ,,
    "#);
}

#[test]
fn values_stay_as_they_were_written() {
    let rows = [
        r#"{"number":9007199254740993,"string":"\u0041\/","nested":{"a":[1,"b"]},"boolean":true}"#,
        r#"{"number":1.50,"string":"\ud800 alone","nested":[],"boolean":null}"#,
        r#"{"number":-0,"string":"é, \"q\"\n","nested":null,"boolean":false}"#,
        r#"{"number":1E+999}"#,
    ];
    assert_snapshot!(table(&rows), @r#"
    [12]{number:num,string:str,nested:json,boolean:bool}
    9007199254740993,"""\u0041\/""","{""a"":[1,""b""]}",true
    1.50,"""\ud800 alone""",[],null
    -0,"""é, \""q\""\n""",null,false
    1E+999,,,
    "#);
}

#[test]
fn the_column_order_fits_every_row() {
    let rows = [r#"{"zulu":1,"alpha":2}"#, r#"{"first":0,"zulu":1,"mike":3,"alpha":2}"#];
    assert_snapshot!(table(&rows), @"
    [6]{first:num,zulu:num,mike:num,alpha:num}
    ,1,,2
    0,1,3,2
    ");
}

#[test]
fn awkward_column_names_are_quoted() {
    let row = r#"{"a,b":1,"c:d":2,"{e}":3,"f\"g":4,"h\ti":5,"":6,"plain name":7}"#;
    assert_snapshot!(table(&[row]), @r#"
    [3]{"a,b":num,"c:d":num,"{e}":num,"f\"g":num,"h\ti":num,"":num,plain name:num}
    1,2,3,4,5,6,7
    "#);
}

#[test]
fn a_missing_cell_in_one_column_is_not_a_blank_line() {
    assert_snapshot!(table(&[r#"{"identifier":1}"#, "{}", r#"{"identifier":null}"#]), @r#"
    [9]{identifier:num}
    1
    ""
    null
    "#);
}

#[test]
fn lists_that_a_table_cannot_hold_are_echoed() {
    let marker = r#"{"description":"<<ccr:0123456789abcdef01234567,str,5>>"}"#;
    let cases: [&[&str]; 9] = [
        &[r#"{"two_kinds":1}"#, r#"{"two_kinds":"1"}"#],
        &[r#"{"first":1,"second":2}"#, r#"{"second":2,"first":1}"#],
        &[r#"{"repeated":1,"other":2,"repeated":3}"#],
        &[r#"{"repeated":1,"r\u0065peated":3}"#],
        &[r#"{"identifier":1}"#, "null"],
        &[r#"{"a":"no gain"}"#],
        &["{}"; 50],
        &[marker],
        &[&marker.replace(",str,5", "")],
    ];
    for rows in cases {
        assert_eq!(table(rows), "not folded", "{rows:?}");
    }
}

#[test]
fn whitespace_and_a_byte_order_mark_change_nothing() {
    let minified = array((0..4).map(|id| format!(r#"{{"identifier":{id},"tags":["a b",2]}}"#)));
    let saved = format!("\u{feff}{}\r\n", minified.replace(',', " ,\r\n\t"));
    let folded = fold(&minified, &Settings::default()).text;
    assert!(folded.starts_with("[4]{"));
    assert_eq!(fold(&saved, &Settings::default()).text, folded);
}

#[test]
fn a_long_cell_stores_its_unescaped_text() {
    let text = format!("line\n\"{}\"", "é".repeat(100));
    let input = serde_json::json!([{ "id": 1, "text": text }]).to_string();
    let folded = fold(&input, &Settings::default());
    assert_snapshot!(folded.shown(), @r#"
    [1]{id:num,text:str}
    1,"""<<ccr:HASH,str,207>>"""
    "#);
    assert_eq!(folded.pieces, [text]);
}

#[test]
fn a_cell_stays_unless_it_is_long_recoverable_and_longer_than_its_marker() {
    let is_offloaded = |text: &str, long_cell_bytes| {
        let settings = Settings { long_cell_bytes, ..Settings::default() };
        let shown = check(&[&format!(r#"{{"description":"{text}"}}"#)], &settings);
        assert_ne!(shown, "not folded");
        shown.contains("<<ccr:")
    };
    let xs = |count| "x".repeat(count);
    assert!(!is_offloaded(&xs(198), 200) && is_offloaded(&xs(199), 200));
    assert!(!is_offloaded(&xs(39), 0) && is_offloaded(&xs(40), 0));
    assert!(!is_offloaded(&(xs(300) + r"\ud800"), 200));
    assert!(!is_offloaded(&(xs(300) + r"\u0041"), 200));
}

#[test]
fn bare_strings_keep_their_quotes_where_they_would_be_ambiguous() {
    let texts = ["parse é", "12", "", "null", " pad", "a,b", r#"a\"b"#, r"a\tb", "<<ccr:x"];
    let rows = texts.map(|text| format!(r#"{{"description":"{text}"}}"#));
    let settings = Settings { bare_strings: true, ..Settings::default() };
    assert_snapshot!(check(&rows.each_ref().map(String::as_str), &settings), @r#"
    [27]{description:str}
    parse é
    12
    """"""
    """null"""
    """ pad"""
    """a,b"""
    """a\""b"""
    """a\tb"""
    """<<ccr:x"""
    "#);
}

#[test]
fn wrapped_lists_fold_on_request() {
    let items = array((1..4).map(|id| format!(r#"{{"identifier":{id},"ready":true}}"#)));
    let input = format!(r#"{{"total":3,"items":{items},"pages":[1,2]}}"#);
    assert_eq!(fold(&input, &Settings::default()).text, input);
    let settings = Settings { wrapped_lists: true, ..Settings::default() };
    assert_snapshot!(fold(&input, &settings).text, @r#"
    {
    "total":3
    "items":[3]{identifier:num,ready:bool}
    1,true
    2,true
    3,true
    "pages":[1,2]
    }
    "#);
}

#[test]
fn indenting_keeps_every_token() {
    let input = r#"[{"a":1.50,"a":"\ud800,:[","b":[],"c":{}}, [-0]]"#;
    assert_snapshot!(indent_json(input).unwrap().collect::<String>(), @r#"
    [
      {
        "a": 1.50,
        "a": "\ud800,:[",
        "b": [],
        "c": {}
      },
      [
        -0
      ]
    ]
    "#);
    assert!(indent_json("[1,").is_none());
}

const KEYS: [&str; 4] = ["the text column", "the, number column", "the nested column", "the flag"];

/// Rows whose cells are given as JSON text, in the order of `KEYS`.
fn rows() -> impl Strategy<Value = Vec<[Option<String>; 4]>> {
    let text = || {
        "(?s)(.{0,8}|[a-z ,\"\\\\\n]{0,90}|null)".prop_map(|it| serde_json::to_string(&it).unwrap())
    };
    let cell = |value: BoxedStrategy<String>| {
        prop::option::weighted(0.9, prop_oneof![5 => value, 1 => Just("null".to_owned())])
    };
    let number = r"-?(0|[1-9][0-9]{0,20})(\.[0-9]{1,3})?([eE][+-]?[0-9]{1,3})?";
    let row = [
        cell(text().boxed()),
        cell(number.boxed()),
        cell(text().prop_map(|text| format!("[{{{text}:[]}},1]")).boxed()),
        cell("true|false".boxed()),
    ];
    prop::collection::vec(row, 6..20)
}

proptest! {
    #![proptest_config(seeded(100))]

    /// Reads the table as a user's program would, without the guard's decoder.
    #[test]
    fn a_table_holds_every_cell_of_its_input(rows in rows(), bare_strings: bool) {
        let input = array(rows.iter().map(|cells| {
            let members = KEYS.iter().zip(cells);
            let members = members.filter_map(|(key, cell)| Some(format!("{key:?}:{}", cell.as_ref()?)));
            format!("{{{}}}", members.collect::<Vec<_>>().join(","))
        }));
        let settings = Settings { long_cell_bytes: 40, bare_strings, ..Settings::default() };
        let folded = fold(&input, &settings);
        prop_assert!(folded.text.len() < input.len());

        let (header, records) = folded.text.split_once('\n').unwrap();
        let mut columns: Vec<_> = (0..KEYS.len()).filter(|&key| header.contains(KEYS[key])).collect();
        columns.sort_by_key(|&key| header.find(KEYS[key]));
        let mut pieces = folded.pieces.iter();
        let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(records.as_bytes());
        let decoded = reader.into_records().map(|record| {
            let mut cells = [const { None }; 4];
            for (&key, field) in columns.iter().zip(&record.unwrap()) {
                cells[key] = match field {
                    "" => None,
                    _ if field.starts_with("\"<<ccr:") => serde_json::to_string(&pieces.next()).ok(),
                    _ if key == 0 && field != "null" && !field.starts_with('"') => Some(format!("\"{field}\"")),
                    _ => Some(field.to_owned()),
                };
            }
            cells
        });
        prop_assert_eq!(decoded.collect::<Vec<_>>(), rows);
    }
}

#[test]
fn the_guard_counts_rows_and_fields_anew_for_each_table() {
    let decode = |records: &str| {
        let table = format!("[1]{{a:num,b:json}}\n{records}");
        crate::fold::json::decode::table(&table, &Default::default())
    };
    assert_eq!(decode("1,\"[\"\"x\"\",2]\"\n").unwrap(), r#"[{"a":1,"b":["x",2]}]"#);
    assert_eq!(decode(",\n").unwrap(), "[{}]");
    for records in ["", "\n", "1\n", "1,2,3\n", "1,2\n3,4\n", "\"1"] {
        assert_eq!(decode(records), None, "{records}");
        assert_eq!(decode("5,6\n").unwrap(), r#"[{"a":5,"b":6}]"#, "after {records}");
    }
}
