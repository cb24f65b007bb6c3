//! The builtins that tell the library about types, and show it the parts of values.

use tcc_sema::{Modifiers, NominalKind, Ty, TyKind, typed::Literal};
use tcc_sil::{Measure, Op, Terminator, Type, Value};

use crate::{
    builtins::literal_text,
    calls::Invocation,
    context::{Context, nominal_of},
    dispatch::Operation,
    emitter::Emitter,
    places::{Duration, Place, PlaceKind},
};

impl Context<'_> {
    /// The answer to a builtin such as `is_class`.
    fn type_test(&mut self, name: &str, ty: Ty) -> Option<bool> {
        Some(match name.strip_prefix("is_")? {
            "trivial" => {
                let ty = self.lower(ty);
                self.module.types.is_trivial(ty)
            }
            "primitive_integer" => matches!(self.lower(ty), Type::Int(_)),
            "primitive_float" => matches!(self.lower(ty), Type::Float32 | Type::Float64),
            "signed" => matches!(self.lower(ty), Type::Int(int) if int.is_signed),
            "struct" => self.nominal_kind(ty) == Some(NominalKind::Struct),
            "enum" => self.nominal_kind(ty) == Some(NominalKind::Enum),
            "class" => self.is_class(ty),
            "tuple" => matches!(ty.kind(), TyKind::Tuple(_)),
            "optional" => self.program.wrapped(ty).is_some(),
            "function" => ty.as_function().is_some(),
            "metatype" => ty.instance().is_some(),
            "existential" => ty.as_existential().is_some(),
            _ => return None,
        })
    }
}

fn literal_truth(operand: &Place) -> Option<bool> {
    if let PlaceKind::Literal(Literal::Bool(truth)) = operand.kind { Some(truth) } else { None }
}

impl Emitter<'_, '_> {
    pub fn reflection_builtin(&mut self, name: &str, operands: &[&Place], result: Ty) -> Option<Value> {
        let named = operands.first().and_then(|operand| operand.ty.instance());
        Some(match (name, operands) {
            ("size", [_]) => self.measure(Measure::Size, named?),
            ("stride", [_]) => self.measure(Measure::Stride, named?),
            ("alignment", [_]) => self.measure(Measure::Alignment, named?),
            ("is_same_type", [left, right]) => self.boolean(left.ty == right.ty),
            ("observe_count", [_]) => {
                if let Type::Ref(family) = self.lower(self.cx.program.wrapped(named?).or(named)?) {
                    self.cx.objects.note_observed_count(family);
                }
                self.unit()
            }
            ("type_of", [value]) => self.dynamic_type(value, result),
            ("type_name", [_, qualified]) => self.type_name(named?, literal_truth(qualified)?),
            ("metatype_name", [value, qualified]) => self.metatype_name(value, literal_truth(qualified)?),
            ("case_index", [value]) => match self.lower(value.ty) {
                Type::Enum(_) => {
                    let value = self.read(value);
                    self.tag(value)
                }
                _ => self.int(0),
            },
            ("case_tag", [value]) => {
                let cases = self.cx.program.cases(value.ty.as_nominal()?.0);
                let is_bare: Vec<_> = cases.iter().map(|&it| self.cx.program.signature(it).params.is_empty()).collect();
                let mut order: Vec<_> = (0..cases.len()).collect();
                order.sort_by_key(|&case| is_bare[case]);
                let mut tags = vec![0; order.len()];
                order.into_iter().enumerate().for_each(|(tag, case)| tags[case] = tag);
                self.for_each_case(value, Type::INT, |this, _, case| this.int(tags[case as usize]))
            }
            ("case_name", [value]) => {
                let string = self.string_type();
                self.for_each_case(value, string, |this, _, case| {
                    let decl = this.cx.program.cases(nominal_of(value.ty))[case as usize];
                    this.string(&this.cx.program.decl(decl).name)
                })
            }
            ("visit_children", [value, visitor]) => {
                let visitor = Place::at(self.address(visitor, Duration::AcrossCalls), visitor.ty);
                self.visit_children(value, &visitor);
                self.unit()
            }
            ("visit_superclass", [value, visitor]) => {
                if let Some(superclass) = self.cx.program.superclass(value.ty) {
                    let visitor = Place::at(self.address(visitor, Duration::AcrossCalls), visitor.ty);
                    let object = Place::value(self.read_as(value, superclass), superclass);
                    self.visit("", object, &visitor);
                }
                self.unit()
            }
            ("call_unchecked", [function, value, state]) => {
                self.call_library(&literal_text(function)?, &[value.ty], vec![(*value).clone(), (*state).clone()])
            }
            (_, [_]) => {
                let truth = self.cx.type_test(name, named?)?;
                self.boolean(truth)
            }
            _ => return None,
        })
    }

    fn measure(&mut self, measure: Measure, ty: Ty) -> Value {
        let ty = self.lower(ty);
        self.emit(Op::Layout(measure, ty), Type::INT)
    }

    pub fn type_name(&mut self, ty: Ty, is_qualified: bool) -> Value {
        self.string(&self.cx.printed_name(ty, is_qualified))
    }

    fn metatype_name(&mut self, value: &Place, is_qualified: bool) -> Value {
        let Some(instance) = value.ty.instance() else { return self.type_name(value.ty, is_qualified) };
        if value.is_exact() || !self.cx.is_dynamic(value.ty) {
            return self.type_name(instance, is_qualified);
        }
        let (metatype, string) = (self.read(value), self.string_type());
        self.dispatch(metatype, Operation::Name { is_qualified }, string)
    }

    /// Switches on an enum, and gives what the code for its case gives.
    fn for_each_case(
        &mut self,
        subject: &Place,
        ty: Type,
        mut arm: impl FnMut(&mut Self, Value, u32) -> Value,
    ) -> Value {
        let value = self.read(subject);
        let Type::Enum(id) = self.type_of(value) else {
            self.terminate(Terminator::Unreachable);
            return self.undefined(ty);
        };
        let blocks: Vec<_> = (0..self.cx.module.types.enums[id].cases.len()).map(|_| self.new_block()).collect();
        let mut cases: Vec<_> = (0..).zip(blocks.iter().map(|&block| block.into())).collect();
        let (tag, join) = (self.tag(value), self.function.add_block(&[ty]));
        let (_, default) = cases.pop().expect("an enum with no cases is a unit");
        self.terminate(Terminator::Switch { value: tag, cases, default });
        for (case, block) in (0..).zip(blocks) {
            self.enter(block);
            let result = arm(self, value, case);
            self.jump(join, &[result]);
        }
        self.enter(join)[0]
    }

    fn visit_children(&mut self, parent: &Place, visitor: &Place) {
        let parent = self.snapshot(parent);
        match (parent.ty.kind(), self.cx.nominal_kind(parent.ty)) {
            (TyKind::Tuple(elements), _) => {
                let tuple = self.read(&parent);
                for (index, &(label, ty)) in (0..).zip(elements) {
                    let child = Place::value(self.field(tuple, index), ty);
                    self.visit(label.as_deref().unwrap_or(""), child, visitor);
                }
            }
            (_, Some(NominalKind::Enum)) => {
                self.for_each_case(&parent, Type::Unit, |this, value, case| {
                    this.visit_payload(value, parent.ty, case, visitor);
                    this.unit()
                });
            }
            (_, Some(_)) => {
                for (index, field) in (0..).zip(self.cx.fields(parent.ty)) {
                    let decl = self.cx.program.decl(field.decl);
                    let prefix = if decl.attributes.is(Modifiers::LAZY) { "$__lazy_storage_$_" } else { "" };
                    let child = self.field_place(&parent, parent.ty, index, field);
                    self.visit(&format!("{prefix}{}", decl.name), child, visitor);
                }
            }
            _ => {}
        }
    }

    fn visit_payload(&mut self, value: Value, ty: Ty, case: u32, visitor: &Place) {
        let decl = self.cx.program.cases(nominal_of(ty))[case as usize];
        let signature = self.cx.program.signature(decl);
        if signature.params.is_empty() {
            return;
        }
        let (payload, ty) = (self.case_payload(value, ty, case), self.cx.program.payload(ty, case));
        let payload = self.whole(&payload);
        let child = match &signature.params[..] {
            [only] if only.label.is_some() => {
                let tuple = self.tuple([payload].into_iter().collect());
                Place::value(tuple, Ty::new(TyKind::Tuple(vec![(only.label, ty)])))
            }
            _ => Place::value(payload, ty),
        };
        self.visit(&self.cx.program.decl(decl).name, child, visitor);
    }

    fn visit(&mut self, label: &str, child: Place, visitor: &Place) {
        let mut callee = self.cx.program.library_requirement("_Visitor", "_visit", visitor.ty);
        callee.subst.insert(self.cx.program.signature(callee.decl).generics[0], child.ty);
        let label = Place::value(self.string(label), self.cx.library_type("String"));
        self.invoke(Invocation::new(callee, Some(visitor.clone()), vec![label, child], Ty::void()));
    }
}
