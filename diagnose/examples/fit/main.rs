//! Fits the weights that rank suspects. `docs/ranking.md` says how to make its input.
//!
//! It prints the figures of the fit, and those with each project left out in turn. Only the second
//! kind tells what a user will see.

mod cases;
mod figures;
mod newton;

use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;

use cases::{Case, Design};
use figures::Outcome;
use newton::Optimum;

const USAGE: &str = "usage: fit DUMPS WEIGHTS [FEATURE_TO_LEAVE_OUT...]";
const HEADER: &str = "# Written by the fitter: see docs/ranking.md. Do not edit.\n";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [dumps, weights, left_out @ ..] = arguments.as_slice() else { return Err(USAGE.into()) };
    let cases = cases::read(Path::new(dumps))?;
    let design = Design::new(&cases, left_out)?;
    let examples: Vec<_> = cases.iter().map(|case| design.example(case)).collect();
    let optimum = Optimum::find(&Vec::from_iter(&examples), &design.penalties());
    let mut model = design.model(&optimum.weights);

    let projects: BTreeSet<&str> = cases.iter().map(Case::project).collect();
    let mut unseen = Vec::new();
    for &project in &projects {
        let others = examples.iter().zip(&cases).filter(|(_, case)| case.project() != project);
        let others: Vec<_> = others.map(|(example, _)| example).collect();
        let without = design.model(&optimum.refit(&others));
        unseen.extend(
            cases.iter().filter(|it| it.project() == project).map(|it| Outcome::of(it, &without)),
        );
    }
    model.strong = figures::strong_thresholds(&unseen);

    let fitted: Vec<_> = cases.iter().map(|case| Outcome::of(case, &model)).collect();
    println!("Fitted on {} cases of {} projects", cases.len(), projects.len());
    figures::print(&fitted, model.strong);
    println!("\nEach project left out of the fit");
    figures::print(&unseen, model.strong);
    std::fs::write(weights, format!("{HEADER}{model}"))?;
    Ok(())
}
