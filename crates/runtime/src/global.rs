use core::{cell::Cell, ops::Deref};

/// Lets a static hold a `Cell` or `RefCell`.
#[repr(transparent)]
pub struct Global<T>(T);

// SAFETY: a compiled program has one thread, and its one signal handler never returns.
unsafe impl<T> Sync for Global<T> {}

impl<T> Global<T> {
    pub const fn new(value: T) -> Self {
        Self(value)
    }
}

impl<T> Global<Cell<T>> {
    pub const fn cell(value: T) -> Self {
        Self(Cell::new(value))
    }
}

impl<T> Deref for Global<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
