//! Reads the elements of array literals, which nothing can change.

use tcc_sil::{ObjectKind, Op, Type, Types, Value};

use super::{Folded, Folder};

impl Folder<'_> {
    pub(super) fn load(&mut self, address: Value, ty: Type) -> Option<Folded> {
        if let Op::ObjectField { object, .. } = *self.op(address)? {
            // The count and the capacity are the same.
            let (words, stride) = self.literal(object)?;
            return Some(Folded::Op(Op::Const((words.len() / stride) as u64)));
        }
        let words = self.words_at(address)?[..words_in(self.types, ty)].to_vec();
        Some(Folded::Value(self.assemble(ty, &mut words.into_iter())))
    }

    /// The words of a constant buffer, and how many each element has.
    fn literal(&self, buffer: Value) -> Option<(&[u64], usize)> {
        let Op::ConstantBuffer(kind, words) = self.op(buffer)? else { return None };
        let ObjectKind::Buffer(element) = self.types.objects[*kind].kind else { return None };
        Some((words, words_in(self.types, element)))
    }

    /// From the address to the end of its element.
    fn words_at(&self, address: Value) -> Option<&[u64]> {
        match *self.op(address)? {
            Op::Element { buffer, index, .. } => {
                let (words, stride) = self.literal(buffer)?;
                words.chunks(stride).nth(usize::try_from(self.number(index)?).ok()?)
            }
            Op::StructField { base, ty, field } => {
                let before = self.types.structs[ty].fields[..field as usize].iter();
                Some(&self.words_at(base)?[before.map(|field| words_in(self.types, field.ty)).sum()..])
            }
            _ => None,
        }
    }

    fn assemble(&mut self, ty: Type, words: &mut impl Iterator<Item = u64>) -> Value {
        let op = match ty {
            Type::Struct(id) => {
                Op::Struct(self.types.structs[id].fields.iter().map(|field| self.assemble(field.ty, words)).collect())
            }
            _ => Op::Const(words.next().expect("a word for each scalar")),
        };
        self.emit(op, ty)
    }
}

fn words_in(types: &Types, ty: Type) -> usize {
    match ty {
        Type::Struct(id) => types.structs[id].fields.iter().map(|field| words_in(types, field.ty)).sum(),
        _ => 1,
    }
}
