//! What compiled programs link with.
