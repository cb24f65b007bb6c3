//! Comparing text with a stored copy.

use std::{env, fs, path::Path};

use libtest_mimic::Failed;
use similar::TextDiff;

const LINES_SHOWN: usize = 60;

pub fn compare(path: &Path, actual: &str) -> Result<(), Failed> {
    let stored = fs::read_to_string(path).ok();
    if stored.as_deref() == Some(actual) {
        Ok(())
    } else if env::var_os("UPDATE_SNAPSHOTS").is_some() {
        Ok(fs::write(path, actual)?)
    } else {
        let difference = difference(&stored.unwrap_or_default(), actual);
        Err(format!("{} is out of date; UPDATE_SNAPSHOTS=1 rewrites it\n{difference}", path.display()).into())
    }
}

pub fn difference(expected: &str, actual: &str) -> String {
    let diff = TextDiff::from_lines(expected, actual).unified_diff().header("expected", "actual").to_string();
    diff.split_inclusive('\n').take(LINES_SHOWN).collect()
}
