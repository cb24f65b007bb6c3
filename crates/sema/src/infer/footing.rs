//! What is known of each unknown, and so which open question is the surest to answer.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{operator::is_shift, *};
use crate::NominalId;

/// How sure a guess would be. The surest open question is taken first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Footing {
    /// All that bears on it is known.
    Informed,
    /// A literal must take its default type, because a member of it is wanted.
    Demanded,
    /// An operand or the result is known.
    PartlyInformed,
    /// A closure's body may tell its parameters' types, or other values may yet flow in.
    Speculative,
    /// Only where the value goes is known.
    Contextual,
    CollectionDefault,
    /// One unknown flows into another.
    Merge,
    LiteralDefault,
    Blind,
    Postponed,
    /// A literal was postponed in the hope that something else would settle it.
    PostponedLiteral,
    LastResort,
}

/// What the pending constraints say of one unknown.
#[derive(Default)]
pub(crate) struct Survey {
    /// The types of values that flow into it.
    pub lower: Vec<Ty>,
    /// The types of places that it flows into.
    pub upper: Vec<Ty>,
    pub literal: Option<LiteralKind>,
    /// Its literals are of kinds that no ordinary type has in common, such as a number and a string.
    pub has_mixed_literals: bool,
    pub protocols: Vec<NominalId>,
    /// The default type of a collection literal that has it as its type.
    collection: Option<(Option<Ty>, Ty)>,
    /// It is the type of a closure, key path or leading dot.
    wants_context: bool,
    /// A value whose type is not yet known flows into it.
    pub has_unknown_source: bool,
    /// Some pending constraint will settle it.
    is_produced: bool,
    /// A member of it is wanted.
    is_demanded: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Knowledge {
    Known,
    /// A literal or the like, which will suit itself to a parameter.
    Adaptable,
    Awaited,
}

type Surveys = FxHashMap<TypeVar, Rc<Survey>>;

/// How many pending constraints on each side of the last question count as near it.
const NEIGHBOURHOOD: usize = 48;

impl Solver<'_> {
    /// Looks from the last question onward, so that a long list of easy ones is passed over once. In a large
    /// expression, a nearby question is good enough if it is as sure as one that has had to be taken before.
    pub(super) fn next_question(&mut self, cursor: ConstraintId) -> Option<(ConstraintId, Footing)> {
        let (ahead, behind) = (self.pending.range(cursor..), self.pending.range(..cursor));
        if self.pending.len() > 4 * NEIGHBOURHOOD {
            let sides = [behind.clone().rev(), self.pending.range(..).rev()].map(|side| side.take(NEIGHBOURHOOD));
            let nearby = self.surest(ahead.clone().take(NEIGHBOURHOOD).chain(sides.into_iter().flatten()));
            if nearby.is_some_and(|(_, footing)| footing <= self.standard) {
                return nearby;
            }
        }
        let best = self.surest(ahead.chain(behind))?;
        self.standard = self.standard.max(best.1);
        Some(best)
    }

    fn surest<'a>(&self, questions: impl Iterator<Item = &'a ConstraintId>) -> Option<(ConstraintId, Footing)> {
        let mut surveys = Surveys::default();
        let mut best: Option<(Footing, ConstraintId)> = None;
        for &id in questions {
            match self.footing(id, &mut surveys) {
                Some(Footing::Informed) => return Some((id, Footing::Informed)),
                Some(footing) if best.is_none_or(|best| (footing, id) < best) => best = Some((footing, id)),
                _ => {}
            }
        }
        best.map(|(footing, id)| (id, footing))
    }

    pub fn survey(&self, var: TypeVar) -> Survey {
        let mut survey = Survey::default();
        let is_it = |ty: Ty| self.unknown(ty) == Some(var);
        for id in &self.variables[var.index()].watchers {
            let constraint = &self.constraints[id.index()];
            match constraint.kind {
                _ if constraint.is_done => {}
                Kind::Convert { from, to } if is_it(to) => match self.known(from) {
                    Some(from) => survey.lower.push(from),
                    None => survey.has_unknown_source = true,
                },
                Kind::Convert { to, .. } => survey.upper.extend(self.known(to)),
                Kind::Literal { kind, .. } => {
                    survey.has_mixed_literals |= survey.literal.is_some_and(|other| !kind.mixes_with(other));
                    survey.literal = survey.literal.max(Some(kind));
                }
                Kind::Collection { ty, key, element } if is_it(ty) => survey.collection = Some((key, element)),
                Kind::KeyPath { ty, .. } if is_it(ty) => survey.wants_context = true,
                Kind::ClosureShape(_) => survey.wants_context = true,
                Kind::Associated { base: input, .. } | Kind::Flatten { inner: input, .. } if is_it(input) => {}
                Kind::Unwrap { optional, .. } if is_it(optional) => survey.is_demanded = true,
                Kind::Use(ref usage) => {
                    let is_output = self.resolve(usage.result).mentions(&mut |part| *part.kind() == TyKind::Var(var));
                    match usage.source {
                        Source::Operator { is_arithmetic: true, .. } => {}
                        Source::Dot(context) if is_it(self.unwrapped(context)) => survey.wants_context = true,
                        _ if usage.base().is_some_and(is_it) => survey.is_demanded = true,
                        _ if is_it(usage.result) && self.variables[var.index()].is_flexible => {
                            survey.wants_context = true
                        }
                        _ => survey.is_produced |= is_output,
                    }
                }
                Kind::Conforms { protocol, .. } => survey.protocols.push(protocol),
                Kind::Subclass { .. } | Kind::DotResult { .. } | Kind::Fallback { .. } | Kind::PointerArgument(..) => {}
                _ => survey.is_produced = true,
            }
        }
        survey.has_mixed_literals |=
            survey.collection.is_some() && survey.literal.is_some_and(|kind| kind != LiteralKind::Nil);
        survey
    }

    fn surveyed(&self, ty: Ty, surveys: &mut Surveys) -> Option<Rc<Survey>> {
        self.unknown(ty).map(|var| surveys.entry(var).or_insert_with(|| Rc::new(self.survey(var))).clone())
    }

    /// The type that an unknown would take if nothing but its literals bore on it. It may have holes.
    pub(super) fn default_of(&mut self, var: TypeVar) -> Option<Ty> {
        let survey = self.survey(var);
        let collection = survey.collection.map(|(key, _)| self.default_collection(key.map(|_| hole()), hole()));
        survey.literal.map(|kind| self.p.default_type(kind)).or(collection)
    }

    /// The type if it is known, and otherwise those that its surroundings suggest.
    pub(super) fn likely_types(&mut self, ty: Ty) -> SmallVec<[Ty; 2]> {
        let Some(var) = self.unknown(ty) else { return [self.head(ty)].into_iter().collect() };
        let survey = self.survey(var);
        survey.lower.iter().take(2).chain(&survey.upper).copied().chain(self.default_of(var)).collect()
    }

    fn knowledge(&self, ty: Ty, surveys: &mut Surveys) -> Knowledge {
        match self.surveyed(ty, surveys) {
            None if self.has_incoming_part(self.head(ty), surveys) => Knowledge::Awaited,
            None => Knowledge::Known,
            Some(survey) if survey.is_produced || survey.has_unknown_source || !survey.lower.is_empty() => {
                Knowledge::Awaited
            }
            Some(survey) if survey.literal.is_some() || survey.collection.is_some() || survey.wants_context => {
                Knowledge::Adaptable
            }
            Some(_) => Knowledge::Awaited,
        }
    }

    /// Whether an unknown within the type is about to be settled by what flows into it.
    fn has_incoming_part(&self, ty: Ty, surveys: &mut Surveys) -> bool {
        ty.has_vars()
            && ty.as_function().is_none()
            && self.resolve(ty).mentions(&mut |part| {
                self.surveyed(part, surveys).is_some_and(|survey| survey.is_produced || !survey.lower.is_empty())
            })
    }

    fn footing(&self, id: ConstraintId, surveys: &mut Surveys) -> Option<Footing> {
        let constraint = &self.constraints[id.index()];
        let default = |this: &Self, ty: Ty, usual: Footing, surveys: &mut Surveys| {
            let survey = this.surveyed(ty, surveys)?;
            Some(
                if survey.is_demanded && !survey.is_produced && survey.lower.is_empty() && !survey.has_unknown_source {
                    Footing::Demanded
                } else {
                    usual
                },
            )
        };
        let footing = match constraint.kind {
            Kind::Use(ref usage) => return self.use_footing(usage, constraint.is_postponed, surveys),
            Kind::Convert { from, to } => match (self.surveyed(from, surveys), self.surveyed(to, surveys)) {
                (Some(source), Some(_)) => {
                    if source.is_produced {
                        Footing::Blind
                    } else {
                        Footing::Merge
                    }
                }
                (Some(source), None) => {
                    if source.is_produced {
                        Footing::Blind
                    } else {
                        Footing::Contextual
                    }
                }
                (None, Some(target)) if target.has_unknown_source || target.is_produced => Footing::Speculative,
                (None, _) => Footing::Informed,
            },
            Kind::Literal { ty, .. } => default(self, ty, Footing::LiteralDefault, surveys)?,
            Kind::Collection { ty, .. } => default(self, ty, Footing::CollectionDefault, surveys)?,
            Kind::KeyPath { ty, .. } => default(self, ty, Footing::CollectionDefault, surveys)?,
            Kind::MaybeUnwrap { .. } => Footing::Informed,
            Kind::Unwrap { .. } | Kind::Flatten { .. } | Kind::Subclass { .. } => Footing::Blind,
            Kind::PointerArgument(..) | Kind::Fallback { .. } => Footing::LastResort,
            Kind::ClosureBody { ref site, shape } => {
                let has_context = shape.is_none_or(|shape| self.constraints[shape.index()].is_done);
                let is_settled = |ty: Ty| !self.resolve(ty).has_vars();
                let knows_params = site.params.iter().all(|&ty| is_settled(ty));
                let knows_outer = site.is_single_expression
                    || self.open_locals[..site.outer_locals].iter().all(|local| is_settled(local.1));
                match (has_context, knows_params && knows_outer, site.is_single_expression) {
                    (true, true, true) => Footing::Informed,
                    (true, true, false) if is_settled(site.result) => Footing::Informed,
                    (true, true, false) | (true, false, true) => Footing::Speculative,
                    (false, true, _) | (false, false, true) => {
                        default(self, site.ty, Footing::CollectionDefault, surveys).unwrap_or(Footing::Blind)
                    }
                    (_, false, false) => return None,
                }
            }
            Kind::Conforms { .. } | Kind::Associated { .. } | Kind::DotResult { .. } | Kind::ClosureShape(_) => {
                return None;
            }
        };
        Some(match constraint.kind {
            _ if !constraint.is_postponed => footing,
            Kind::Literal { .. } => Footing::PostponedLiteral,
            _ => Footing::Postponed,
        })
    }

    fn use_footing(&self, usage: &Use, is_postponed: bool, surveys: &mut Surveys) -> Option<Footing> {
        if let Source::Dot(context) = usage.source
            && let Some(survey) = self.surveyed(self.unwrapped(context), surveys)
        {
            return (!survey.protocols.is_empty()).then_some(Footing::LastResort);
        }
        if let Some(base) = usage.base() {
            let base = self.known(if matches!(usage.source, Source::Dot(_)) { self.unwrapped(base) } else { base })?;
            self.known(base.instance().unwrap_or(base))?;
        }
        if matches!(usage.source, Source::Operator { is_arithmetic: true, .. }) && self.unknown(usage.result).is_some()
        {
            return None;
        }
        let result = self.surveyed(usage.result, surveys);
        let is_value = usage.args.is_none();
        if is_value && self.unwrapped(usage.result).as_function().is_none() {
            // A function's name waits for a function type; a property has no need of one.
            let is_flexible = self.unknown(usage.result).is_some_and(|var| self.variables[var.index()].is_flexible);
            return Some(if is_flexible { Footing::Blind } else { Footing::Informed });
        }
        let types = self.operands(usage);
        let operands: SmallVec<[Knowledge; 4]> = types.iter().map(|&ty| self.knowledge(ty, surveys)).collect();
        let is_awaited = operands.contains(&Knowledge::Awaited);
        // That a comparison gives a `Bool` says nothing of its operands.
        let is_telling = |ty: &Ty| {
            self.unwrapped(*ty).as_nominal().is_some_and(|(id, _)| !is_awaited || !self.p.is_library_type(id, "Bool"))
        };
        let knows_result = !is_value
            && result.as_ref().map_or_else(
                || self.unwrapped(usage.result).as_nominal().is_none() || is_telling(&usage.result),
                |survey| survey.upper.iter().any(is_telling),
            );
        let telling = if is_shift(usage.name.name) { &types[..types.len().min(1)] } else { &types[..] };
        let knows_operand = telling.iter().any(|&ty| self.known(ty).is_some());
        Some(match usage.is_operator() {
            _ if operands.iter().all(|&operand| operand == Knowledge::Known) => Footing::Informed,
            _ if is_postponed && (result.is_some() || !is_shift(usage.name.name)) => Footing::Postponed,
            false if !is_awaited => Footing::Informed,
            false if is_value && knows_operand => Footing::PartlyInformed,
            false => Footing::Blind,
            true if knows_operand && !is_awaited => Footing::Informed,
            true if knows_operand || knows_result => Footing::PartlyInformed,
            true if is_awaited => Footing::Blind,
            true if result.is_some_and(|survey| survey.is_demanded) => Footing::Demanded,
            true => Footing::LiteralDefault,
        })
    }
}
