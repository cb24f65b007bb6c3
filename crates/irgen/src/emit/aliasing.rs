//! Tells LLVM which accesses cannot touch the same memory, as a tree of type-based alias tags.
//!
//! Two accesses may alias only if the class of one is, or is above, the class of the other:
//!
//! ```text
//! free lists    header          each buffer's    data
//!               +- count        count and        +- each plain leaf of each place
//!               +- kind         capacity         +- references
//!                                                   +- each reference of each place
//! ```
//!
//! An access through an address of unknown origin is to `data`, as pointers may reinterpret memory, or to `references`.

use std::cell::RefCell;

use inkwell::values::MetadataValue;
use rustc_hash::FxHashMap;
use tcc_sil::{ObjectId, Region};

use super::{Unit, cached};
use crate::plan::Leaf;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    FreeLists,
    /// Also the link in a free block.
    Header,
    Count,
    Kind,
    BufferField(ObjectId, u32),
    Data,
    References,
    Leaf {
        storage: Storage,
        offset: u32,
        is_reference: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    Stack,
    Region(Region),
}

/// What is known of where a value lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Unknown,
    /// Memory that only the back end knows of. LLVM can see for itself what touches it.
    Private,
    BufferField(ObjectId, u32),
    /// At an offset in a variable, field or element, which has this very type there.
    Within(Storage, u32),
}

impl Origin {
    pub fn class_of(self, leaf: Leaf) -> Option<Class> {
        let is_reference = leaf.referent.is_some();
        Some(match self {
            Self::Private => return None,
            Self::Unknown if is_reference => Class::References,
            Self::Unknown => Class::Data,
            Self::BufferField(kind, field) => Class::BufferField(kind, field),
            // Variables of all types share the stack, so offsets there say nothing.
            Self::Within(Storage::Stack, _) => Class::Leaf { storage: Storage::Stack, offset: 0, is_reference },
            Self::Within(storage, offset) => Class::Leaf { storage, offset: offset + leaf.offset, is_reference },
        })
    }
}

impl Class {
    fn parent(self) -> Option<Self> {
        match self {
            Self::FreeLists | Self::Header | Self::BufferField(..) | Self::Data => None,
            Self::Count | Self::Kind => Some(Self::Header),
            Self::References | Self::Leaf { is_reference: false, .. } => Some(Self::Data),
            Self::Leaf { is_reference: true, .. } => Some(Self::References),
        }
    }
}

/// The node of each class in the tree, and the tag for an access to it.
pub type Tags<'ctx> = RefCell<FxHashMap<Class, (MetadataValue<'ctx>, MetadataValue<'ctx>)>>;

impl<'ctx> Unit<'_, 'ctx> {
    pub(super) fn tag(&self, class: Class) -> Option<MetadataValue<'ctx>> {
        self.tags.as_ref().map(|tags| self.nodes(tags, class).1)
    }

    fn nodes(&self, tags: &Tags<'ctx>, class: Class) -> (MetadataValue<'ctx>, MetadataValue<'ctx>) {
        cached(tags, class, || {
            let context = self.builder.context;
            let zero = self.builder.word(0).into();
            let parent = match class.parent() {
                Some(parent) => self.nodes(tags, parent).0,
                None => context.metadata_node(&[context.metadata_string("memory").into()]),
            };
            let node =
                context.metadata_node(&[context.metadata_string(&format!("{class:?}")).into(), parent.into(), zero]);
            (node, context.metadata_node(&[node.into(), node.into(), zero]))
        })
    }
}
