//! Folds JSON lists and diffs, keeping what is left out retrievable.
