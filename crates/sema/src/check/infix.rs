//! Operators: grouping by precedence, then assignments, ternaries, casts and calls of operator functions.

use std::rc::Rc;

use tcc_diagnostics::{Diagnostic, Span};
use tcc_syntax::ast::{self, Associativity, Ident, Infix};

use super::expr::Chain;
use crate::{
    DeclId, Ty,
    declare::Precedence,
    infer::{Argument, Fixity, Form, LiteralKind, Node, Purpose, Site, Solver, Source, Use},
    scope::Scope,
    typed::{Dispatch, Expr, ExprKind},
};

enum Tree<'a> {
    Leaf(&'a ast::Expr),
    Infix { left: Box<Self>, infix: &'a Infix, right: Option<Box<Self>>, is_assignment: bool },
}

/// The operators that give a number of their operands' type.
const ARITHMETIC: [&str; 14] = ["+", "-", "*", "/", "%", "&", "|", "^", "~", "<<", ">>", "&+", "&-", "&*"];

/// What people type or paste, and the operator that they mean.
const LOOKALIKES: [(&str, &str); 13] = [
    ("..", "..."),
    ("=>", ">="),
    ("=<", "<="),
    ("=+", "+="),
    ("<>", "!="),
    ("…", "..."),
    ("−", "-"),
    ("–", "-"),
    ("×", "*"),
    ("÷", "/"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
];

impl Solver<'_> {
    pub(super) fn sequence(&mut self, first: &ast::Expr, rest: &[Infix], scope: &Scope) -> Node {
        match self.group(first, rest) {
            Ok(tree) => self.tree(&tree, scope),
            Err(error) => self.rejected(error),
        }
    }

    fn precedence(&mut self, infix: &Infix) -> Result<Precedence, Diagnostic> {
        let (group, span) = match infix {
            Infix::Operator(operator, _) => (self.p.infix_precedence(operator.name), operator.span),
            Infix::Ternary { then, .. } => (self.p.precedence_group("TernaryPrecedence".into()), then.span),
            Infix::Cast(_, ty) => (self.p.precedence_group("CastingPrecedence".into()), ty.span),
        };
        group.ok_or_else(|| {
            let text = self.p.sources.text(span);
            let help = match text {
                "**" => Some("for a power, call 'pow(x, y)' from Foundation".to_owned()),
                _ if let Some((_, meant)) = LOOKALIKES.iter().find(|entry| entry.0 == text) => {
                    Some(format!("did you mean '{meant}'?"))
                }
                _ => text
                    .strip_suffix(['-', '!'])
                    .filter(|first| !first.is_empty())
                    .map(|first| format!("put spaces around '{first}'")),
            };
            Diagnostic { help, ..Diagnostic::error(span, format!("cannot find infix operator '{text}' in scope")) }
        })
    }

    fn group<'a>(&mut self, first: &'a ast::Expr, rest: &'a [Infix]) -> Result<Tree<'a>, Diagnostic> {
        let mut waiting: Vec<(Tree<'a>, &'a Infix, Precedence)> = Vec::new();
        let mut operand = Tree::Leaf(first);
        let join = |(left, infix, group): (Tree<'a>, &'a Infix, Precedence), right: Option<Tree<'a>>| Tree::Infix {
            left: Box::new(left),
            infix,
            right: right.map(Box::new),
            is_assignment: group.is_assignment,
        };
        for infix in rest {
            let group = self.precedence(infix)?;
            while let Some((_, _, earlier)) = waiting.last() {
                let (before, now) = (earlier.name.name, group.name.name);
                let goes_first = match group.associativity {
                    Associativity::Left if before == now => true,
                    Associativity::Right if before == now => false,
                    _ if before != now && self.p.binds_tighter(before, now) => true,
                    _ if before != now && self.p.binds_tighter(now, before) => false,
                    _ => {
                        let span = if let Infix::Operator(operator, _) = infix { operator.span } else { first.span };
                        let (message, help) = match before == now && now == "ComparisonPrecedence" {
                            true => {
                                ("comparisons cannot be chained".to_owned(), "join them with '&&', or add parentheses")
                            }
                            false => (
                                format!("adjacent operators in '{before}' and '{now}' have no order"),
                                "add parentheses",
                            ),
                        };
                        return Err(Diagnostic::error(span, message).with_help(help));
                    }
                };
                let Some(earlier) = waiting.pop_if(|_| goes_first) else { break };
                operand = join(earlier, Some(operand));
            }
            operand = match infix {
                Infix::Operator(_, right) | Infix::Ternary { otherwise: right, .. } => {
                    waiting.push((operand, infix, group));
                    Tree::Leaf(right)
                }
                Infix::Cast(..) => join((operand, infix, group), None),
            };
        }
        Ok(waiting.into_iter().rfold(operand, |right, earlier| join(earlier, Some(right))))
    }

    fn tree(&mut self, tree: &Tree<'_>, scope: &Scope) -> Node {
        let (left, infix, right, is_assignment) = match tree {
            Tree::Leaf(expr) => return self.expr(expr, scope),
            Tree::Infix { left, infix, right, is_assignment } => (left, infix, right, *is_assignment),
        };
        // An optional chain on the left of an assignment takes in the assignment.
        let mut chain = Chain::default();
        let left = match &**left {
            Tree::Leaf(place) if is_assignment => {
                let was_in_assignee = std::mem::replace(&mut self.is_in_assignee, true);
                let place = self.link(place, scope, &mut chain);
                self.is_in_assignee = was_in_assignee;
                place
            }
            other => self.tree(other, scope),
        };
        let node = match (infix, right) {
            (Infix::Operator(operator, _), Some(right)) => {
                let right = self.tree(right, scope);
                let span = left.span.to(right.span);
                if operator.name == "=" {
                    self.assignment(left, right, scope)
                } else {
                    self.operator(*operator, Fixity::Infix, vec![left, right], span, scope)
                }
            }
            (Infix::Ternary { then, .. }, Some(otherwise)) => {
                let (then, otherwise) = (self.expr(then, scope), self.tree(otherwise, scope));
                self.ternary(left, then, otherwise)
            }
            (Infix::Cast(kind, ty), _) => self.cast(left, *kind, ty, scope),
            _ => unreachable!("only a cast has no right operand"),
        };
        self.end_chain(node, &chain)
    }

    fn assignment(&mut self, place: Node, value: Node, scope: &Scope) -> Node {
        let (span, scope) = (place.span.to(value.span), scope.clone());
        let value = self.converted(value, place.ty, Purpose::Assignment);
        Node::new(Ty::void(), span, move |solver| {
            let (place, value) = (solver.build(&place), solver.build(&value));
            match solver.p.wrapper_initialization(&place, &scope) {
                Some(storage) => solver.p.initialize_wrapper(storage, value, &scope),
                None => place.assigned(value),
            }
        })
    }

    fn ternary(&mut self, condition: Node, then: Node, otherwise: Node) -> Node {
        let (span, bool) = (condition.span.to(otherwise.span), self.p.simple_type("Bool"));
        // With a `nil` arm it is an optional before it goes anywhere, as `nil` alone is not an `Any`.
        let has_nil = [&then, &otherwise].iter().any(|arm| arm.literal_kind() == Some(LiteralKind::Nil));
        let result = if has_nil { self.fresh() } else { self.flexible() };
        let parts = [
            (condition, bool, Purpose::Condition),
            (then, result, Purpose::Branch),
            (otherwise, result, Purpose::Branch),
        ];
        let parts = parts.map(|(node, ty, purpose)| self.converted(node, ty, purpose));
        Node::new(result, span, move |solver| {
            let [condition, then, otherwise] = parts.each_ref().map(|part| Box::new(solver.build(part)));
            Expr { kind: ExprKind::If(condition, then, otherwise), ty: solver.resolve(result), span }
        })
    }

    /// The functions that implement an operator and are not members of a type.
    pub(super) fn free_operators(&mut self, operator: Ident, scope: &Scope) -> Vec<DeclId> {
        let local = scope.frames().flat_map(|frame| frame.get(operator.name));
        local.chain(self.p.globals(operator.name, operator.span)).filter_map(|entity| entity.as_decl()).collect()
    }

    /// Whether a function of the user's could take two number literals and give something else.
    fn is_overloaded_for_numbers(&mut self, free: &[DeclId]) -> bool {
        free.iter().any(|&decl| {
            let signature = self.p.decl(decl).span.is_user().then(|| self.p.signature(decl));
            signature.is_some_and(|signature| signature.params.iter().all(|param| param.ty.ty != signature.result))
        })
    }

    pub(super) fn operator(
        &mut self,
        operator: Ident,
        fixity: Fixity,
        operands: Vec<Node>,
        span: Span,
        scope: &Scope,
    ) -> Node {
        let free = self.free_operators(operator, scope);
        let number = |node: &Node| node.literal_kind().filter(|kind| kind.is_number());
        let arithmetic =
            operands.iter().map(number).collect::<Option<Vec<_>>>().and_then(|kinds| kinds.into_iter().max());
        let arithmetic = arithmetic
            .filter(|_| ARITHMETIC.contains(&operator.name.as_str()) && !self.is_overloaded_for_numbers(&free));
        let (result, site) = (self.fresh(), Site::new(span, Purpose::Other));
        if arithmetic.is_some() {
            operands.iter().for_each(|operand| self.equate(operand.ty, result, &site));
        }
        let usage = Use {
            name: operator,
            source: Source::Operator { fixity: Some(fixity), free, is_arithmetic: arithmetic.is_some() },
            args: Some(operands.into_iter().map(Argument::plain).collect::<Rc<[_]>>()),
            labels: None,
            result,
            scope: scope.clone(),
            span,
        };
        self.use_node(usage, None, Dispatch::Normal).with_form(arithmetic.map_or(Form::Other, Form::Arithmetic))
    }
}
