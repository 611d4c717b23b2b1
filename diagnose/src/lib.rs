//! Turns a log's failures into ranked locations and suspects.
