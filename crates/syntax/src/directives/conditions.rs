//! The value of an `#if` condition.

use tcc_diagnostics::Diagnostic;

use crate::ast::{Expr, ExprKind, Infix};

/// What `swift(...)` compares with: the version that Swift 6.0 reports in language mode 5.
const LANGUAGE_VERSION: [u32; 3] = [5, 10, 0];
const COMPILER_VERSION: [u32; 3] = [6, 0, 3];

/// `text` is the whole file.
pub fn evaluate(condition: &Expr, text: &str) -> Result<bool, Diagnostic> {
    let invalid = || {
        Diagnostic::error(condition.span, "this is not a condition that '#if' can test")
            .with_help("combine flags and tests such as os(Linux), swift(>=5.9) and canImport(Glibc) with !, && and ||")
    };
    match &*condition.kind {
        ExprKind::Bool(value) => Ok(*value),
        // No flag is ever defined.
        ExprKind::Name(_) => Ok(false),
        ExprKind::Paren(inner) => evaluate(inner, text),
        ExprKind::Prefix(operator, operand) if operator.name == "!" => Ok(!evaluate(operand, text)?),
        ExprKind::Sequence(first, rest) => {
            let (mut any, mut all) = (false, evaluate(first, text)?);
            for infix in rest {
                match infix {
                    Infix::Operator(operator, right) if operator.name == "&&" => all &= evaluate(right, text)?,
                    Infix::Operator(operator, right) if operator.name == "||" => {
                        (any, all) = (any || all, evaluate(right, text)?)
                    }
                    _ => return Err(invalid()),
                }
            }
            Ok(any || all)
        }
        ExprKind::Call(test, args) => match (&text[test.span.range()], &args[..]) {
            (test @ ("_compiler_version" | "_hasAtomicBitWidth" | "_ptrauth"), _) => {
                Err(Diagnostic::unsupported(condition.span, format_args!("the condition '{test}'")))
            }
            // The second argument is a version of the module.
            (test, [argument]) | (test @ "canImport", [argument, _]) => {
                platform_test(test, &text[argument.value.span.range()]).ok_or_else(invalid)
            }
            _ => Err(invalid()),
        },
        _ => Err(invalid()),
    }
}

fn platform_test(test: &str, argument: &str) -> Option<bool> {
    Some(match test {
        _ if argument.starts_with('"') => return None,
        "os" => argument == "Linux",
        "arch" => argument == "x86_64",
        "_endian" => argument == "little",
        "_pointerBitWidth" => argument == "_64",
        "_runtime" => argument == "_Native",
        "canImport" => matches!(argument, "Swift" | "Foundation" | "Glibc"),
        "hasAttribute" => matches!(
            argument,
            "tailrec"
                | "inline"
                | "inlinable"
                | "discardableResult"
                | "main"
                | "propertyWrapper"
                | "frozen"
                | "available"
                | "usableFromInline"
                | "dynamicMemberLookup"
                | "retroactive"
        ),
        "hasFeature" | "targetEnvironment" => false,
        "swift" => version_test(LANGUAGE_VERSION, argument)?,
        "compiler" => version_test(COMPILER_VERSION, argument)?,
        _ => return None,
    })
}

fn version_test(ours: [u32; 3], test: &str) -> Option<bool> {
    let (at_least, version) = match test.strip_prefix(">=") {
        Some(version) => (true, version),
        None => (false, test.strip_prefix('<')?),
    };
    let version: Vec<u32> = version.split('.').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    Some((ours[..] >= version[..]) == at_least)
}
