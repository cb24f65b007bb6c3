//! The memory check, which the other tests rely on, notices each kind of miscounting.

use crate::run_at_each_level;

/// Runs code that starts with a new `$Node` as `%1`, and its field's address as `%2`.
fn assert_reports(code: &[&str], expected: &str) {
    let code = code.join("\n  ");
    let program = format!(
        "lowered
family &Node {{ $Node }}
class $Node {{ next: &Node }}
var @root: &Node
func [main] @start -> Void {{
bb0:
  %0: &Node = zero
  %1: &Node = alloc $Node(%0)
  %2: Address = object_field %1, $Node, .next
  %3: Address = global_address @root
  {code}
  %9: Void = zero
  return %9
}}"
    );
    for run in run_at_each_level(&program) {
        assert_eq!(String::from_utf8_lossy(&run.stderr).trim_end(), expected);
        assert_eq!(run.status.success(), expected.is_empty());
    }
}

#[test]
fn globals_and_cycles_are_not_leaks() {
    assert_reports(&["init %1 to %3"], "");
    assert_reports(&["init %1 to %2"], "");
}

#[test]
fn a_missing_release_or_retain_is_reported() {
    assert_reports(&[], "Fatal error: memory check: the count of Node is off by +1 (unbalanced objects: 1)");
    let stored_twice = ["init %1 to %2", "init %1 to %3"];
    assert_reports(&stored_twice, "Fatal error: memory check: the count of Node is off by -1 (unbalanced objects: 1)");
}

#[test]
fn a_use_after_free_is_reported() {
    let reason = "Fatal error: memory check: an object was used after it was freed";
    assert_reports(&["release %1", "release %1"], &format!("test.sil:12: {reason}"));
    assert_reports(&["release %1", "%4: Address = object_field %1, $Node, .next"], &format!("test.sil:12: {reason}"));
    assert_reports(&["init %1 to %3", "release %1"], reason);
}
