//! Why an operator does not apply.

use super::UNWRAP;
use crate::infer::*;

impl Solver<'_> {
    pub(super) fn explain_operator(&mut self, usage: &Use, fixity: Option<Fixity>) -> Diagnostic {
        let (name, span) = (usage.name.name, usage.name.span);
        if fixity.is_none() {
            return Diagnostic::error(span, format!("no operator '{name}' has type '{}'", self.show(usage.result)));
        }
        if matches!(name.as_str(), "++" | "--") && self.candidates(usage).is_empty() {
            let error = Diagnostic::error(span, format!("Swift has no '{name}' operator"));
            return error.with_help(format!("write '{}= 1'", &name[..1]));
        }
        self.explain_result(usage).unwrap_or_else(|| self.explain_operands(usage))
    }

    pub(super) fn explain_operands(&mut self, usage: &Use) -> Diagnostic {
        let (name, span) = (usage.name.name, usage.name.span);
        let types: Vec<Ty> = self.operands(usage).into_iter().map(|ty| self.guessed(ty, 4)).collect();
        let shown: Vec<String> = types.iter().map(|&ty| self.p.show(ty)).collect();
        if let Some(at) = types
            .iter()
            .position(|&ty| self.p.wrapped(ty).is_some_and(|payload| types.len() == 1 || types.contains(&payload)))
        {
            let message =
                format!("value of optional type '{}' must be unwrapped before '{name}' can be applied", shown[at]);
            return Diagnostic::error(usage.arguments()[at].node.span, message).with_help(UNWRAP);
        }
        let mut error = match &shown[..] {
            [left, right] if name == "~=" => {
                Diagnostic::error(span, format!("a pattern of type '{left}' cannot match values of type '{right}'"))
            }
            [left, right] if left == right => {
                Diagnostic::error(span, format!("binary operator '{name}' cannot be applied to two '{left}' operands"))
            }
            [left, right] => Diagnostic::error(
                span,
                format!("binary operator '{name}' cannot be applied to operands of type '{left}' and '{right}'"),
            ),
            _ => Diagnostic::error(
                span,
                format!("unary operator '{name}' cannot be applied to an operand of type '{}'", shown.join("")),
            ),
        };
        if let [left, right] = types[..] {
            let protocol = match name.as_str() {
                "==" | "!=" => Some("Equatable"),
                "<" | "<=" | ">" | ">=" => Some("Comparable"),
                _ => None,
            };
            error.help = match protocol {
                _ if left != right => {
                    let widens_left = shown[1] == "Double" && !name.ends_with('=') || shown[1] == "String";
                    if widens_left { self.conversion_help(left, right) } else { self.conversion_help(right, left) }
                }
                Some(protocol) => Some(format!("make '{}' conform to '{protocol}'", shown[0])),
                None if name == "%" && self.is_number(left) => {
                    Some("use 'truncatingRemainder(dividingBy:)' for floating point".to_owned())
                }
                None => None,
            };
        }
        error
    }
}
