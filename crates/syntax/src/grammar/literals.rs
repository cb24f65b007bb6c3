//! Numbers, strings and collection literals.

use std::rc::Rc;

use chumsky::prelude::*;
use tcc_diagnostics::{Diagnostic, Symbol};

use super::{
    combinators::*,
    exprs::{arguments, element},
};
use crate::{
    ast::{ExprKind, Magic, Segment},
    token::{Cursor, Kind},
};

pub fn is_number(at: Cursor<'_>) -> bool {
    matches!(at.kind, Kind::Integer | Kind::Float)
}

pub fn number<'a>() -> Rule<'a, ExprKind> {
    rule!(token_if(is_number).map(|literal| {
        let text = literal.text.replace('_', "");
        let (radix, digits) = match text.split_at_checked(2) {
            Some(("0x", digits)) => (16, digits),
            Some(("0o", digits)) => (8, digits),
            Some(("0b", digits)) => (2, digits),
            _ => (10, &*text),
        };
        if literal.kind == Kind::Integer {
            return ExprKind::Integer { digits: Symbol::new(digits), radix, is_negative: false };
        }
        let value = if radix == 16 { hexadecimal_float(digits) } else { digits.parse().expect("the lexer checked it") };
        ExprKind::Float(value)
    }))
}

/// The value of `1.8p3`.
fn hexadecimal_float(text: &str) -> f64 {
    let (digits, exponent) = text.split_once(['p', 'P']).expect("the lexer checked it");
    let mut exponent = exponent.parse::<f64>().expect("the lexer checked it");
    exponent -= digits.split_once('.').map_or(0.0, |(_, fraction)| 4.0 * fraction.len() as f64);
    let mut significand = 0_u128;
    for digit in digits.chars().filter_map(|digit| digit.to_digit(16)) {
        if significand >> 124 == 0 {
            significand = significand << 4 | u128::from(digit);
        } else {
            // Digits this far down only break ties in rounding.
            significand |= u128::from(digit != 0);
            exponent += 4.0;
        }
    }
    // In two steps, as the whole power of two may be out of range where the product is not.
    let exponent = exponent.clamp(-2000.0, 2000.0) as i32;
    significand as f64 * 2_f64.powi(exponent / 2) * 2_f64.powi(exponent - exponent / 2)
}

fn text<'a>() -> Rule<'a, Rc<str>> {
    procedure(|input| {
        let (Kind::String(index) | Kind::StringText(index)) = peek(input)?.kind else { return declined() };
        advance(input, 1);
        Ok(input.state().strings[index as usize].clone())
    })
}

pub fn string<'a>() -> Rule<'a, ExprKind> {
    rule!(text().map(ExprKind::String))
}

pub fn interpolation<'a>() -> Rule<'a, ExprKind> {
    rule!(
        choice((text().map(Segment::Text), arguments().in_mode(|_| Mode::default()).located(Segment::Value)))
            .repeated()
            .collect::<Vec<_>>()
            .delimited_by(
                token_if(|next| next.kind == Kind::StringStart),
                token_if(|next| next.kind == Kind::StringEnd)
            )
            .map(|mut segments| {
                segments.retain(|segment| !matches!(segment, Segment::Text(text) if text.is_empty()));
                ExprKind::Interpolation(segments)
            })
    )
}

/// `true`, `nil`, `#line` and the other literals that are one fixed word.
pub fn constant(text: &str) -> Option<ExprKind> {
    Some(match text {
        "true" => ExprKind::Bool(true),
        "false" => ExprKind::Bool(false),
        "nil" => ExprKind::Nil,
        "super" => ExprKind::Super,
        "_" => ExprKind::Discard,
        "#file" | "#fileID" => ExprKind::Magic(Magic::File),
        "#filePath" => ExprKind::Magic(Magic::FilePath),
        "#line" => ExprKind::Magic(Magic::Line),
        "#column" => ExprKind::Magic(Magic::Column),
        "#function" => ExprKind::Magic(Magic::Function),
        _ => return None,
    })
}

/// An array or a dictionary.
pub fn collection<'a>() -> Rule<'a, ExprKind> {
    rule!(choice((
        ahead(|next| next.next().text == ":")
            .ignore_then(enclosed("[", token(":"), "]"))
            .map(|_| ExprKind::Dictionary(Vec::new())),
        enclosed_list("[", entries(), "]"),
    )))
}

fn entries<'a>() -> Rule<'a, ExprKind> {
    rule!(
        ahead(|next| next.text != "]")
            .ignore_then(element().required("a value or ']'"))
            .then(token(":").ignore_then(element().required("a value after ':'")).or_not())
            .separated_by(token(","))
            .allow_trailing()
            .collect::<Vec<_>>()
            .checked(|entries, _, state| {
                let is_dictionary = entries.first().is_some_and(|(_, value)| value.is_some());
                if let Some((odd, _)) = entries.iter().find(|(_, value)| value.is_some() != is_dictionary) {
                    let error = Diagnostic::error(odd.span, "this literal mixes single values with 'key: value' pairs");
                    state.report(error.with_label(entries[0].0.span, "the first element sets the form"));
                }
                if is_dictionary {
                    ExprKind::Dictionary(entries.into_iter().filter_map(|(key, value)| Some((key, value?))).collect())
                } else {
                    ExprKind::Array(entries.into_iter().map(|(value, _)| value).collect())
                }
            })
    )
}
