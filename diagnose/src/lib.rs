//! Turns a log's failures into ranked locations and suspects.
//!
//! This crate knows nothing of SQL, git's storage or output formats. A diagnosis goes one way
//! through its modules, and `pipeline` lists the steps:
//!
//! ```text
//! inputs ──▶ run ──▶ case ──▶ evidence/* ──▶ table ──▶ rank ──▶ report
//! ```

#[doc(hidden)]
pub mod affected;
mod case;
mod diagnosis;
mod error;
mod evidence;
mod inputs;
mod nearby;
mod options;
mod ownership;
mod pipeline;
mod project;
#[doc(hidden)]
pub mod rank;
mod report;
mod run;
#[doc(hidden)]
pub mod table;

pub use diagnosis::{
    Change, Changed, Counts, Diagnosis, Diff, Evidence, EvidenceKind, FailingTest, Failure,
    Location, Omitted, OmittedRelations, Ownership, PartialReason, Relation, Reported, Status,
    Step, Strength, Suspect, Unresolved, Use,
};
#[doc(hidden)]
pub use diagnosis::{Fixed, Standing};
pub use error::DiagnoseError;
#[doc(hidden)]
pub use inputs::{Excerpt, Inputs};
pub use options::Options;
pub use ownership::owner;
pub use pipeline::diagnose;
#[doc(hidden)]
pub use pipeline::{Diagnosed, diagnose_inputs};

const SCHEMA_VERSION: u32 = 1;
