//! The compiler's own speed: stage by stage on ordinary programs, and in total on programs that grow.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use tcc_benches::{compile, shapes};
use tcc_cases::repository;
use tcc_driver::{Goal, Input, Level, Observer, Options, Stage, Step, StepKind};

const LEVELS: [Level; 2] = [Level::None, Level::Speed];

type Selector = fn(StepKind) -> bool;

/// Each stage, the steps that it is made of, and a goal that reaches it.
const STAGES: &[(&str, Selector, Goal)] = &[
    ("parse", |kind| matches!(kind, StepKind::Parse), Goal::Dump(Stage::Parse)),
    ("type-check", |kind| matches!(kind, StepKind::TypeCheck), Goal::Dump(Stage::Ast)),
    ("flow-checks", |kind| matches!(kind, StepKind::FlowChecks), Goal::Dump(Stage::Ast)),
    ("silgen", |kind| matches!(kind, StepKind::Silgen), Goal::Executable),
    ("sil-passes", |kind| matches!(kind, StepKind::Pass(_)), Goal::Executable),
    ("irgen", |kind| matches!(kind, StepKind::Irgen), Goal::Executable),
    ("llvm-passes", |kind| matches!(kind, StepKind::LlvmPasses), Goal::Executable),
    ("codegen", |kind| matches!(kind, StepKind::Codegen), Goal::Executable),
    ("link", |kind| matches!(kind, StepKind::Link), Goal::Executable),
];

struct Stopwatch {
    counts: Selector,
    total: Duration,
}

impl Observer for Stopwatch {
    fn step(&mut self, step: &Step) {
        if (self.counts)(step.kind) {
            self.total += step.time;
        }
    }
}

fn stages(criterion: &mut Criterion) {
    for (name, file) in [("sum", "examples/sum.swift"), ("lisp", "testdata/programs/lisp_interpreter.swift")] {
        let inputs = Input::read_all(&[repository().join(file)]).unwrap();
        let mut group = criterion.benchmark_group(format!("stages/{name}"));
        group.sampling_mode(SamplingMode::Flat);
        for (&(stage, counts, goal), level) in STAGES.iter().flat_map(|stage| LEVELS.map(|level| (stage, level))) {
            group.bench_function(BenchmarkId::new(stage, level), |bencher| {
                bencher.iter_custom(|iterations| {
                    let mut stopwatch = Stopwatch { counts, total: Duration::ZERO };
                    (0..iterations)
                        .for_each(|_| drop(compile(inputs.clone(), &Options::new(level), goal, &mut stopwatch)));
                    stopwatch.total
                });
            });
        }
    }
}

/// Growth is linear where the throughput, in lines or terms a second, holds steady.
fn scaling(criterion: &mut Criterion) {
    let mut grow = |name: &str, generate: fn(usize) -> String, sizes: &[usize], level: Level, goal: Goal| {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat);
        for &size in sizes {
            let input = Input { name: "main.swift".to_owned(), bytes: generate(size).into_bytes() };
            group.throughput(Throughput::Elements(size as u64));
            group.bench_function(BenchmarkId::new(level.to_string(), size), |bencher| {
                bencher.iter(|| compile(vec![input.clone()], &Options::new(level), goal, &mut ()));
            });
        }
    };
    grow("check/operator-chain", shapes::operator_chain, &[100, 200, 500, 1000], Level::None, Goal::Check);
    for (shape, level) in shapes::SHAPES.iter().flat_map(|shape| LEVELS.map(|level| (shape, level))) {
        grow(&format!("scaling/{}", shape.name), shape.generate, &[2000, 6000, 20_000], level, Goal::Executable);
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = stages, scaling
}
criterion_main!(benches);
