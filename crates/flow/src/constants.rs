//! The integers and truth values that are known without running the program. They decide which branches count, as
//! in `while true`, and which arithmetic is sure to trap.

use std::ptr;

use rustc_hash::{FxHashMap, FxHashSet};
use tcc_sema::{
    LocalId, Program, Ty,
    typed::{Block, Call, Expr, ExprKind, Literal, PatternKind, Stmt, StmtKind},
};

use crate::{places::changes_to_locals, unit::Code, walk::Node};

/// Deeper expressions count as unknown, so that asking at each level of a long chain stays linear.
const DEPTH_LIMIT: usize = 24;

/// Truth values are zero and one.
pub type Value = i128;

/// The values of the locals that never change.
#[derive(Default)]
pub struct Constants(FxHashMap<LocalId, Value>);

impl Constants {
    pub fn of(program: &Program, codes: &[Code]) -> Self {
        let (mut bindings, mut changed) = (Vec::new(), FxHashSet::default());
        for code in codes {
            let (first, mut last_words) = (bindings.len(), FxHashSet::default());
            code.for_each_node(|node| match node {
                Node::Stmt(Stmt { kind: StmtKind::Let(pattern, Some(value)), .. })
                    if let PatternKind::Bind(local) = pattern.kind =>
                {
                    bindings.push((local, value));
                }
                Node::Block(block) => last_words.extend(flag_set_before_return(block).map(ptr::from_ref)),
                _ => {}
            });
            let own: FxHashSet<_> = bindings[first..].iter().map(|(local, _)| *local).collect();
            let matters =
                |(local, by): &(LocalId, &Expr)| !(own.contains(local) && last_words.contains(&ptr::from_ref(*by)));
            changed.extend(changes_to_locals(program, code).into_iter().filter(matters).map(|(local, _)| local));
        }
        let mut constants = Self::default();
        for (local, value) in bindings {
            if !changed.contains(&local)
                && !program.local(local).is_global
                && let Some(value) = constants.value(program, value)
            {
                constants.0.insert(local, value);
            }
        }
        constants
    }

    pub fn local(&self, local: LocalId) -> Option<Value> {
        self.0.get(&local).copied()
    }

    pub fn value(&self, program: &Program, expr: &Expr) -> Option<Value> {
        evaluate(program, expr, &|local| self.local(local))
    }
}

/// In `while running { ...; running = false; return n }`, the loop never sees the flag change.
fn flag_set_before_return(block: &Block) -> Option<&Expr> {
    let [.., Stmt { kind: StmtKind::Expr(change), .. }, Stmt { kind: StmtKind::Return(result), .. }] = &block.stmts[..]
    else {
        return None;
    };
    let ExprKind::Assign(flag, value) = &change.kind else { return None };
    let (&ExprKind::Local(flag), ExprKind::Literal(Literal::Bool(_))) = (&flag.kind, &value.kind) else { return None };
    let mut is_read = false;
    if let Some(result) = result {
        Node::Expr(result).for_each(&mut |node| {
            is_read |= matches!(node, Node::Expr(&Expr { kind: ExprKind::Local(local), .. }) if local == flag)
        });
    }
    (!is_read).then_some(change)
}

/// `None` for what is unknown, and for what traps.
pub fn evaluate(program: &Program, expr: &Expr, locals: &dyn Fn(LocalId) -> Option<Value>) -> Option<Value> {
    Evaluator { program, locals }.value(expr, DEPTH_LIMIT)
}

struct Evaluator<'a> {
    program: &'a Program,
    locals: &'a dyn Fn(LocalId) -> Option<Value>,
}

impl Evaluator<'_> {
    fn value(&self, expr: &Expr, depth: usize) -> Option<Value> {
        let depth = depth.checked_sub(1)?;
        match &expr.kind {
            ExprKind::Literal(Literal::Bool(value)) => Some((*value).into()),
            ExprKind::Literal(Literal::Integer(value)) => {
                self.program.integer_range(expr.ty)?.contains(value).then_some(*value)
            }
            ExprKind::Local(local) => (self.locals)(*local),
            ExprKind::If(test, then, otherwise) => {
                self.value(if self.value(test, depth)? != 0 { then } else { otherwise }, depth)
            }
            ExprKind::Storage(call) => match library_name(self.program, call)? {
                "max" => self
                    .program
                    .integer_range(expr.ty)
                    .filter(|_| is_static_on(call, expr.ty))
                    .map(|range| *range.end()),
                "min" => self
                    .program
                    .integer_range(expr.ty)
                    .filter(|_| is_static_on(call, expr.ty))
                    .map(|range| *range.start()),
                _ => None,
            },
            ExprKind::Call(call) => {
                let name = library_name(self.program, call)?;
                match &call.args[..] {
                    [operand] if name == "!" => Some(1 - self.value(operand, depth)?),
                    // The right first, as a chain leans to the left.
                    [left, right] => {
                        let (right, left) = (self.value(right, depth)?, self.value(left, depth)?);
                        let fitting = || {
                            arithmetic(name, left, right).filter(|value| {
                                self.program.integer_range(expr.ty).is_some_and(|range| range.contains(value))
                            })
                        };
                        comparison(name, left, right).map(Value::from).or_else(fitting)
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

fn is_static_on(call: &Call, ty: Ty) -> bool {
    call.receiver
        .as_ref()
        .is_some_and(|receiver| matches!(receiver.kind, ExprKind::Type) && receiver.ty.instance() == Some(ty))
}

/// The callee's name, unless the user declared it and so may have given it another meaning.
pub fn library_name(program: &Program, call: &Call) -> Option<&'static str> {
    let decl = program.decl(call.callee.decl);
    (!decl.span.is_user()).then(|| decl.name.as_str())
}

/// The exact result, or a value beyond every integer type.
pub fn arithmetic(operator: &str, left: Value, right: Value) -> Option<Value> {
    match operator {
        "+" => Some(left + right),
        "-" => Some(left - right),
        "*" => Some(left.saturating_mul(right)),
        "/" => left.checked_div(right),
        "%" => left.checked_rem(right),
        _ => None,
    }
}

fn comparison(operator: &str, left: Value, right: Value) -> Option<bool> {
    Some(match operator {
        "==" => left == right,
        "!=" => left != right,
        "<" => left < right,
        "<=" => left <= right,
        ">" => left > right,
        ">=" => left >= right,
        _ => return None,
    })
}
