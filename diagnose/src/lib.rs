//! Turns a log's failures into ranked locations and suspects.
//!
//! This crate knows nothing of SQL, git's storage or output formats.

mod diagnosis;
mod drift;
mod error;
mod failing;
mod findings;
mod fit;
mod graph;
mod location;
mod options;
mod places;
mod project;
mod relations;
mod run;
mod suspects;

pub use diagnosis::{
    Diagnosis, Evidence, EvidenceKind, FailingTest, Failure, Location, Omitted, OmittedRelations,
    Ownership, PartialReason, Relation, Reported, Status, Step, Strength, Suspect, Unresolved,
};
pub use error::DiagnoseError;
pub use options::Options;
pub use run::{diagnose, owner};
