//! Remarks, stage diffs and the pass explorer.
