//! Operators are looked for in the types of their operands, so a use meets few of their many overloads.

use tcc_diagnostics::Symbol;

use super::*;
use crate::{DeclId, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fixity {
    Infix,
    Prefix,
    Postfix,
}

impl Fixity {
    pub fn of(modifiers: Modifiers) -> Self {
        match modifiers {
            _ if modifiers.contains(Modifiers::PREFIX) => Self::Prefix,
            _ if modifiers.contains(Modifiers::POSTFIX) => Self::Postfix,
            _ => Self::Infix,
        }
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Infix => "infix",
            Self::Prefix => "prefix",
            Self::Postfix => "postfix",
        }
    }
}

/// What decides the meaning of an operator whose operands are plain.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct OperatorKey {
    name: Symbol,
    fixity: Fixity,
    operands: [Option<Result<Ty, LiteralKind>>; 2],
    context: ContextId,
    free: Vec<DeclId>,
    is_user: bool,
}

pub(super) fn is_shift(operator: Symbol) -> bool {
    matches!(operator.as_str(), "<<" | ">>" | "&<<" | "&>>")
}

impl Solver<'_> {
    /// The types of an operator's operands; for one used as a value, those that it will be given.
    pub(super) fn operands(&self, usage: &Use) -> Vec<Ty> {
        if usage.args.is_some() {
            return usage.arguments().iter().map(|arg| arg.node.ty).collect();
        }
        match self.unwrapped(usage.result).as_function().map(|function| &function.params[..]) {
            Some([only]) => match self.head(only.ty).kind() {
                TyKind::Tuple(elements) => elements.iter().map(|element| element.1).collect(),
                _ => vec![only.ty],
            },
            params => params.unwrap_or_default().iter().map(|param| param.ty).collect(),
        }
    }

    /// The types in which to look for an operator: those of its operands and result, or the likeliest for them.
    pub(super) fn operator_holders(&mut self, usage: &Use) -> Vec<Ty> {
        let operands = self.operands(usage);
        let is_blind = operands.iter().all(|&ty| self.known(ty).is_none());
        let mut holders = Vec::new();
        for &operand in &operands {
            holders.extend(self.likely_types(operand));
        }
        if operands.first().is_some_and(|&ty| self.known(ty).is_none()) {
            let function = self.unwrapped(usage.result).as_function().filter(|_| usage.args.is_none());
            for result in self.likely_types(function.map_or(usage.result, |function| function.result)) {
                let result = self.unwrapped(result);
                holders.push(result);
                // The bounds of a range.
                holders.extend(
                    result.as_nominal().map_or(&[][..], |nominal| nominal.1).iter().filter(|&&arg| arg != hole()),
                );
            }
        }
        if is_blind && holders.contains(&self.p.simple_type("Int")) {
            holders.push(self.p.simple_type("Double"));
        }
        let mut distinct = Vec::new();
        for holder in holders {
            let holder = self.resolve(holder);
            if !matches!(holder.kind(), TyKind::Var(_)) && !distinct.contains(&holder) {
                distinct.push(holder);
            }
        }
        distinct
    }

    pub(super) fn operator_candidates(&mut self, usage: &Use, free: &[DeclId], holders: &[Ty]) -> Vec<Candidate> {
        let Source::Operator { fixity, .. } = usage.source else { return Vec::new() };
        let mut decls = Vec::new();
        for &holder in holders {
            let members = self.p.members(holder, usage.name.name, usage.name.span, self.context);
            decls.extend(members.into_iter().map(|decl| (decl, Some(holder))));
        }
        decls.extend(free.iter().map(|&decl| (decl, None)));
        decls.retain(|&(decl, _)| fixity.is_none_or(|fixity| fixity == self.p.decls[decl].decl.fixity()));
        decls.into_iter().filter_map(|(decl, this)| self.candidate(usage, decl, this, false)).collect()
    }

    /// `1...9` is a range of whatever type its bounds turn out to have, so they need no default yet.
    pub(super) fn range_of_literals(&mut self, usage: &Use) -> Option<Candidate> {
        let Source::Operator { free, fixity: Some(_), .. } = &usage.source else { return None };
        let is_literal = |arg: &Argument| arg.node.literal_kind().is_some() && self.unknown(arg.node.ty).is_some();
        if !matches!(usage.name.name.as_str(), "..." | "..<")
            || !usage.arguments().iter().all(is_literal)
            || free.iter().any(|&decl| self.p.decl(decl).span.is_user())
        {
            return None;
        }
        let (int, comparable) = (self.p.simple_type("Int"), self.p.library_type("Comparable"));
        let candidates = self.operator_candidates(usage, &[], &[int]);
        let found = candidates.into_iter().find(|candidate| self.p.decl(candidate.decl).owner == Some(comparable))?;
        Some(Candidate { this: Some(hole()), ..found })
    }

    /// The meaning of an operator between values of known type, or one and a literal, which no context can change.
    pub(super) fn plain_operator(&mut self, usage: &Use, fixity: Fixity) -> Option<Candidate> {
        let Source::Operator { free, .. } = &usage.source else { return None };
        let mut operands = [None; 2];
        for (operand, arg) in operands.iter_mut().zip(usage.arguments()) {
            let ty = self.resolve(arg.node.ty);
            *operand = Some(if ty.has_vars() {
                Err(arg.node.literal_kind().filter(|_| self.unknown(ty).is_some())?)
            } else {
                Ok(ty)
            });
        }
        let known = operands.iter().flatten().find_map(|operand| operand.ok())?;
        if is_shift(usage.name.name) && !matches!(operands[0], Some(Ok(_))) {
            return None;
        }
        let is_abstract = operands.iter().flatten().any(|operand| operand.is_ok_and(Ty::is_abstract));
        let context = if is_abstract { self.context } else { ContextId::MODULE };
        let key = OperatorKey {
            name: usage.name.name,
            fixity,
            operands,
            context,
            free: free.clone(),
            is_user: usage.name.span.is_user(),
        };
        if let Some(known) = self.p.plain_operators.get(&key) {
            return known.clone();
        }
        let found = Solver::new(self.p, self.context).find_plain_operator(usage, &operands, known);
        self.p.plain_operators.insert(key, found.clone());
        found
    }

    fn find_plain_operator(
        &mut self,
        original: &Use,
        operands: &[Option<Result<Ty, LiteralKind>>],
        known: Ty,
    ) -> Option<Candidate> {
        let args = operands.iter().flatten().map(|operand| {
            let node = Node::ready(Expr::error(original.span));
            Argument::plain(match *operand {
                Ok(ty) => Node { ty, ..node },
                Err(kind) => Node { ty: self.literal(kind, original.span), form: Form::Literal(kind), ..node },
            })
        });
        let args = Some(args.collect());
        let usage = Use {
            source: original.source.clone(),
            args,
            labels: None,
            result: self.fresh(),
            scope: original.scope.clone(),
            ..*original
        };
        let candidates = self.candidates(&usage);
        let ranked = self.rank(&usage, candidates);
        let best = ranked.first().filter(|best| best.cost == 0 && !best.result.has_vars())?;
        let has_rival = ranked.iter().any(|other| {
            other.cost == 0 && other.result != best.result && self.p.decl(other.candidate.decl).span.is_user()
        });
        let has_literal = operands.iter().flatten().any(Result::is_err);
        let is_certain = !has_literal || best.is_homogeneous && best.candidate.this.is_none_or(|this| this == known);
        (is_certain && !has_rival).then(|| best.candidate.clone())
    }
}
