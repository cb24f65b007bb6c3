//! Starts programs, and says what they printed and what that cost. Knows nothing of the compiler.

mod image;
mod run;

pub use image::Image;
pub use run::{Run, limit_processor_time, run, scratch_file};
