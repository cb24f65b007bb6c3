//! The pipeline table and the SIL passes.
