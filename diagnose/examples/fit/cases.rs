//! The dumped tables with their answers, and the terms that they are fitted with.

use std::error::Error;
use std::fs;
use std::path::Path;

use reckon_diagnose::rank::{Model, Term, Thresholds};
use reckon_diagnose::table::Dump;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::newton::{Example, Row};

/// Every feature has a weight of its own, and one more in a product with each of these. So it can
/// count differently in a changed candidate, under a compiler's error, among few functions, and
/// when more than tests has changed.
const GATES: [&str; 4] = ["changed", "static-failure", "small-project", "product-changed"];
/// How strongly weights are pulled towards 0. A product has fewer cases to go on.
const PENALTY: f64 = 0.3;
const PRODUCT_PENALTY: f64 = 1.0;
/// Smaller weights change no order, and are not written.
const NEGLIGIBLE: f64 = 0.02;

pub(crate) struct Case {
    pub(crate) table: Dump,
    truth: Truth,
}

/// What `NAME.truth.json` holds.
#[derive(Deserialize)]
struct Truth {
    project: String,
    /// The row of the figures that it counts towards.
    group: String,
    faults: Vec<Fault>,
    /// How much it counts in the fit, if not 1.
    weight: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Fault {
    file: String,
    start_line: u32,
    end_line: u32,
}

/// The terms to fit, each as the names of its features. The score of "nothing" follows them.
pub(crate) struct Design {
    terms: Vec<Vec<String>>,
}

pub(crate) fn read(folder: &Path) -> Result<Vec<Case>, Box<dyn Error>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        names.extend(name.strip_suffix(".truth.json").map(str::to_owned));
    }
    names.sort();
    let mut cases = Vec::new();
    for name in names {
        let table = read_json(&folder.join(format!("{name}.table.json")))?;
        cases.push(Case { table, truth: read_json(&folder.join(format!("{name}.truth.json")))? });
    }
    if cases.is_empty() {
        Err(format!("{} has no NAME.truth.json", folder.display()).into())
    } else {
        Ok(cases)
    }
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, String> {
    let text = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    serde_json::from_str(&text).map_err(|error| format!("{}: {error}", path.display()))
}

impl Case {
    pub(crate) fn project(&self) -> &str {
        &self.truth.project
    }

    pub(crate) fn group(&self) -> &str {
        &self.truth.group
    }

    /// For each candidate, whether it points into a fault.
    pub(crate) fn answers(&self) -> Vec<bool> {
        let faults = &self.truth.faults;
        let candidates = self.table.candidates.iter();
        candidates
            .map(|it| {
                faults.iter().any(|fault| {
                    fault.file == it.file && (fault.start_line..=fault.end_line).contains(&it.line)
                })
            })
            .collect()
    }

    fn column(&self, name: &str) -> Option<&[f32]> {
        let features = &self.table.features;
        Some(&features.columns[features.names.iter().position(|known| known == name)?])
    }
}

impl Design {
    pub(crate) fn new(cases: &[Case], left_out: &[String]) -> Result<Self, &'static str> {
        let mut tables =
            cases.iter().map(|case| &case.table.features.names).filter(|names| !names.is_empty());
        let names = tables.next().ok_or("no table has a feature")?;
        if tables.any(|others| others != names) {
            return Err("the tables differ in their features: dump them all again with one binary");
        }
        if !left_out.iter().all(|name| names.contains(name)) {
            return Err("a feature to leave out is not in the tables");
        }
        let mut terms = Vec::new();
        for name in names.iter().filter(|name| !left_out.contains(name)) {
            terms.push(vec![name.clone()]);
            let gates = GATES.iter().filter(|gate| occurs_without(cases, name, gate));
            terms.extend(gates.map(|&gate| vec![name.clone(), gate.to_owned()]));
        }
        Ok(Self { terms })
    }

    pub(crate) fn penalties(&self) -> Vec<f64> {
        let terms =
            self.terms.iter().map(|term| if term.len() == 1 { PENALTY } else { PRODUCT_PENALTY });
        terms.chain([PENALTY / 100.0]).collect()
    }

    /// A row for each candidate, and one for "nothing", which is the answer if no candidate is.
    pub(crate) fn example(&self, case: &Case) -> Example {
        let mut rows: Vec<_> = case
            .answers()
            .into_iter()
            .map(|is_answer| Row { is_answer, values: Vec::new() })
            .collect();
        for (number, term) in self.terms.iter().enumerate() {
            let Some(columns) =
                term.iter().map(|name| case.column(name)).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            for (candidate, row) in rows.iter_mut().enumerate() {
                let value: f32 = columns.iter().map(|column| column[candidate]).product();
                row.values.extend((value != 0.0).then_some((number as u32, value)));
            }
        }
        let is_answer = !rows.iter().any(|row| row.is_answer);
        rows.push(Row { is_answer, values: vec![(self.terms.len() as u32, 1.0)] });
        Example { rows, weight: case.truth.weight.unwrap_or(1.0) }
    }

    pub(crate) fn model(&self, weights: &[f64]) -> Model {
        let weighted =
            self.terms.iter().zip(weights).filter(|(_, weight)| weight.abs() >= NEGLIGIBLE);
        Model {
            nothing: weights[self.terms.len()] as f32,
            strong: Thresholds::default(),
            terms: weighted
                .map(|(features, &weight)| Term {
                    weight: weight as f32,
                    features: features.clone(),
                })
                .collect(),
        }
    }
}

/// If not, the product would only repeat the feature.
fn occurs_without(cases: &[Case], feature: &str, gate: &str) -> bool {
    let mut columns = cases.iter().filter_map(|case| case.column(feature).zip(case.column(gate)));
    columns.any(|(values, gates)| {
        values.iter().zip(gates).any(|(&value, &gate)| value != 0.0 && gate == 0.0)
    })
}
