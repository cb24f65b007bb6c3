//! What to do when no constraint can advance: which open question to take next, and its answers in order.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{operator::is_shift, ranking::Ranked, *};
use crate::NominalId;

/// Guesses allowed before an expression is given up on, beyond a few for each constraint.
const PATIENCE: usize = 4000;

/// How sure a guess would be. The surest open question is taken first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Footing {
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
    LastResort,
}

enum Guess {
    /// The second type may have holes.
    Equal(Ty, Ty),
    Pick(ConstraintId, Rc<Use>, Ranked),
    /// Leave the question until the others are answered.
    Postpone(ConstraintId),
    OpenClosure(ConstraintId),
}

/// What the pending constraints say of one unknown.
#[derive(Default)]
pub(crate) struct Survey {
    /// The types of values that flow into it.
    pub lower: Vec<Ty>,
    /// The types of places that it flows into.
    pub upper: Vec<Ty>,
    pub literal: Option<LiteralKind>,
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

impl Solver<'_> {
    /// Whether the pending constraints have a solution, which is then in place.
    pub(super) fn search(&mut self, mut cursor: ConstraintId) -> bool {
        loop {
            self.propagate();
            if self.has_failed {
                self.culprit = Some(cursor);
                return false;
            }
            if self.pending.is_empty() {
                return true;
            }
            let Some((id, footing)) = self.next_question(cursor) else {
                cursor = self.pending.first().copied().unwrap_or(cursor);
                let span = self.constraints[cursor.index()].site.span;
                self.fail(|this| this.explain_ambiguity(span));
                continue;
            };
            (cursor, self.current) = (id, Some(id));
            let mut guesses = self.guesses(id, footing);
            let Some(last) = guesses.pop() else {
                let Constraint { kind, site, .. } = &self.constraints[id.index()];
                let (kind, site) = (kind.clone(), site.clone());
                self.fail(|this| this.explain(&kind, &site));
                continue;
            };
            for guess in guesses {
                let mark = self.mark();
                self.take(guess);
                if self.search(cursor) {
                    return true;
                }
                if self.is_hopeless || self.effort > PATIENCE + self.constraints.len() {
                    return false;
                }
                let culprit = self.culprit_before(mark);
                self.effort += self.pending.len() / 16;
                self.rewind(mark);
                self.current = Some(id);
                if culprit.is_some_and(|culprit| !self.are_related(id, culprit)) {
                    self.culprit = culprit;
                    return false;
                }
            }
            self.take(last);
        }
    }

    fn take(&mut self, guess: Guess) {
        self.effort += 1;
        match guess {
            Guess::Equal(ty, other) if self.head(ty) == self.head(other) => self.has_failed = true,
            Guess::Equal(ty, other) => self.assume(ty, other),
            Guess::Pick(id, usage, ranked) => {
                self.is_far_fetched |= ranked.cost & (cost::FUNCTION_CONVERSION - cost::UNLIKELY_LITERAL) != 0;
                self.commit(id, &usage, &ranked.candidate);
            }
            Guess::Postpone(id) => {
                // Literals of one type would each ask the same question.
                let literal_type = |this: &Self, id: ConstraintId| match this.constraints[id.index()].kind {
                    Kind::Literal { ty, .. } | Kind::Collection { ty, .. } => this.unknown(ty),
                    _ => None,
                };
                let mut alike = vec![id];
                if let Some(var) = literal_type(self, id) {
                    alike.extend(
                        self.variables[var.index()]
                            .watchers
                            .iter()
                            .filter(|&&other| literal_type(self, other) == Some(var)),
                    );
                }
                for id in alike {
                    if !std::mem::replace(&mut self.constraints[id.index()].is_postponed, true) {
                        self.trail.push(Undo::Postpone(id));
                    }
                }
            }
            Guess::OpenClosure(id) => {
                if let Kind::ClosureBody { site, shape } = self.constraints[id.index()].kind.clone() {
                    self.complete(id);
                    self.open_closure(id, &site, shape);
                }
            }
        }
    }

    pub(super) fn assume(&mut self, ty: Ty, other: Ty) {
        let span = self.unknown(ty).and_then(|var| self.variables[var.index()].watchers.first());
        let span = span.map_or(Span::NONE, |id| self.constraints[id.index()].site.span);
        let other = self.open_holes(other, span);
        self.equate(ty, other, &Site::new(span, Purpose::Other));
    }

    /// Looks from the last question onward, so that a long list of easy ones is passed over once.
    fn next_question(&mut self, cursor: ConstraintId) -> Option<(ConstraintId, Footing)> {
        let mut surveys = Surveys::default();
        let mut best: Option<(Footing, ConstraintId)> = None;
        for &id in self.pending.range(cursor..).chain(self.pending.range(..cursor)) {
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
                Kind::Literal { kind, .. } => survey.literal = survey.literal.max(Some(kind)),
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
        Some(if constraint.is_postponed { Footing::Postponed } else { footing })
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
        let knows_result = !is_value
            && result
                .as_ref()
                .is_none_or(|survey| survey.upper.iter().any(|&ty| self.unwrapped(ty).as_nominal().is_some()));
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

    fn guesses(&mut self, id: ConstraintId, footing: Footing) -> Vec<Guess> {
        let Constraint { kind, is_postponed, .. } = &self.constraints[id.index()];
        let (kind, postpone) = (kind.clone(), (!is_postponed).then_some(Guess::Postpone(id)));
        let equal_to = |ty: Ty, options: Vec<Ty>| options.into_iter().map(move |option| Guess::Equal(ty, option));
        match kind {
            Kind::Use(usage)
                if let Source::Dot(context) = usage.source
                    && let Some(var) = self.unknown(self.unwrapped(context)) =>
            {
                let protocols = self.survey(var).protocols;
                equal_to(self.unwrapped(context), self.types_with_dot_member(protocols, usage.name.name)).collect()
            }
            Kind::Use(usage) => {
                let picks = self
                    .viable_candidates(&usage)
                    .into_iter()
                    .map(|candidate| Guess::Pick(id, usage.clone(), candidate));
                picks.chain(postpone.filter(|_| footing != Footing::Informed)).collect()
            }
            Kind::Convert { from, to } => match (self.known(from), self.unknown(to)) {
                (None, Some(_)) => [Guess::Equal(from, to)].into_iter().chain(postpone).collect(),
                (None, None) => {
                    let to = self.head(to);
                    let mut options: Vec<Ty> =
                        std::iter::successors(Some(to), |&ty| self.p.wrapped(self.head(ty))).collect();
                    if self.unknown(from).is_none_or(|var| self.survey(var).literal != Some(LiteralKind::Nil)) {
                        options.reverse();
                    }
                    // A literal has a better type than the existential that it goes into.
                    let is_wide = self.unwrapped(to).as_existential().is_some();
                    let (first, last) =
                        if is_wide && footing == Footing::Contextual { (postpone, None) } else { (None, postpone) };
                    first.into_iter().chain(equal_to(from, options)).chain(last).collect()
                }
                (Some(_), _) => {
                    let survey = self.unknown(to).map(|var| self.survey(var)).unwrap_or_default();
                    let mut options = self.supertypes(&survey.lower);
                    if survey.literal == Some(LiteralKind::Nil) {
                        options.retain(|&ty| self.p.wrapped(ty).is_some());
                    }
                    options.extend(
                        survey
                            .upper
                            .iter()
                            .flat_map(|&ty| [self.unwrapped(ty), ty])
                            .filter(|&ty| self.known(ty).is_some()),
                    );
                    options.extend(self.heterogeneous(to));
                    options.dedup();
                    equal_to(to, options).chain(postpone.filter(|_| footing != Footing::Informed)).collect()
                }
            },
            Kind::Literal { ty, kind } => {
                let survey = self.unknown(ty).map(|var| self.survey(var)).unwrap_or_default();
                let kind = survey.literal.unwrap_or(kind);
                let mut guesses = vec![Guess::Equal(ty, self.p.default_type(kind))];
                guesses.extend(postpone);
                let others: &[&str] = match kind {
                    LiteralKind::Integer => &["Double"],
                    LiteralKind::Scalar | LiteralKind::Character => &["Character"],
                    _ => &[],
                };
                let others = others
                    .iter()
                    .map(|name| self.p.simple_type(name))
                    .collect::<Vec<_>>()
                    .into_iter()
                    .chain(self.heterogeneous(ty))
                    .collect();
                guesses.extend(equal_to(ty, others));
                guesses
            }
            Kind::Collection { ty, key, element } => {
                let is_optional =
                    self.unknown(ty).is_some_and(|var| self.survey(var).literal == Some(LiteralKind::Nil));
                let default = self.default_collection(key, element);
                let default = if is_optional { self.p.optional(default) } else { default };
                [Guess::Equal(ty, default)]
                    .into_iter()
                    .chain(postpone.filter(|_| footing != Footing::Demanded))
                    .chain(self.heterogeneous(ty).map(|any| Guess::Equal(ty, any)))
                    .collect()
            }
            Kind::KeyPath { ty, natural, .. } => {
                let class = Ty::nominal(self.p.library_type("KeyPath"), [hole(), hole()]);
                [Guess::Equal(ty, natural.unwrap_or(class))].into_iter().chain(postpone).collect()
            }
            Kind::MaybeUnwrap { optional, result } => {
                equal_to(result, [optional].into_iter().chain(self.p.wrapped(optional)).collect()).collect()
            }
            Kind::Unwrap { optional, wrapped } => vec![Guess::Equal(optional, self.p.optional(wrapped))],
            Kind::Flatten { inner, result } => {
                let optional = self
                    .known(result)
                    .into_iter()
                    .flat_map(|result| self.p.wrapped(result).into_iter().chain([result]));
                equal_to(inner, optional.collect()).chain(postpone).collect()
            }
            Kind::Subclass { ty, class: other } | Kind::Fallback { ty, fallback: other } => {
                vec![Guess::Equal(ty, other)]
            }
            Kind::PointerArgument(arg, pointer) => vec![Guess::Equal(arg.ty, pointer)],
            Kind::ClosureBody { .. } => {
                [Guess::OpenClosure(id)].into_iter().chain(postpone.filter(|_| footing != Footing::Informed)).collect()
            }
            Kind::Conforms { .. } | Kind::Associated { .. } | Kind::DotResult { .. } | Kind::ClosureShape(_) => {
                Vec::new()
            }
        }
    }

    /// `Any`, for the elements of a collection literal that have nothing else in common.
    fn heterogeneous(&self, ty: Ty) -> Option<Ty> {
        let var = self.unknown(ty)?;
        let is_element = |id: &ConstraintId| matches!(self.constraints[id.index()].kind, Kind::Collection { element, .. } if self.unknown(element) == Some(var));
        self.variables[var.index()].watchers.iter().any(is_element).then(Ty::any)
    }

    fn viable_candidates(&mut self, usage: &Use) -> Vec<Ranked> {
        let candidates = self.candidates(usage);
        let sole_member = self.sole_member(&candidates).filter(|_| !usage.is_operator());
        let mut ranked = self.rank(usage, candidates);
        if let Some(candidate) = sole_member.filter(|_| ranked.is_empty()) {
            // It will fail, with a more exact complaint than that no overload fits.
            return vec![Ranked { candidate, cost: 0, result: usage.result, is_homogeneous: false }];
        }
        if let (true, Source::Operator { .. }) = (ranked.is_empty(), &usage.source) {
            // Both operands may need converting, as `Dog?` and `Animal` do.
            let generic = self
                .operands(usage)
                .into_iter()
                .filter_map(|ty| self.known(ty))
                .filter(|ty| ty.as_nominal().is_some_and(|n| !n.1.is_empty()));
            let holders: Vec<_> = generic.map(|ty| ty.map_children(|_| hole())).collect();
            let candidates = self.operator_candidates(usage, &[], &holders);
            ranked = self.rank(usage, candidates);
        }
        if let [best, rival, ..] = &ranked[..]
            && self.is_toss_up(usage, best, rival)
        {
            let places = [best, rival].map(|ranked| self.p.decl(ranked.candidate.decl).span);
            self.fail(|_| {
                let error = Diagnostic::error(usage.name.span, format!("ambiguous use of '{}'", usage.name.name));
                error
                    .with_label(places[0], "it could be this")
                    .with_label(places[1], "or this")
                    .with_help("say which with a type annotation or 'as'")
            });
            return Vec::new();
        }
        ranked
    }

    /// A type's own method, if its only rivals are the protocols' defaults for it.
    fn sole_member(&self, candidates: &[Candidate]) -> Option<Candidate> {
        let mut own = candidates
            .iter()
            .filter(|candidate| self.p.decl(candidate.decl).owner.is_none_or(|owner| !self.p.is_protocol(owner)));
        own.next()
            .filter(|only| own.next().is_none() && matches!(self.p.decl(only.decl).kind, crate::DeclKind::Func))
            .cloned()
    }

    /// A use whose generic arguments nothing has settled.
    pub(super) fn unsolved_generic(&self) -> Option<(Span, crate::GenericParam)> {
        self.constraints.iter().find_map(|constraint| {
            let Outcome::Choice(choice) = &constraint.outcome else { return None };
            let Picked::Decl { subst, .. } = &choice.picked else { return None };
            let (param, _) = subst.iter().find(|&(_, ty)| constraint.is_done && self.resolve(ty).has_vars())?;
            Some((constraint.site.span, param))
        })
    }
}
