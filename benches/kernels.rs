//! Small functions in `kernels/`, as tcc compiles them. Each program times itself, so start-up is not counted.

use std::{path::Path, process::Command, time::Duration};

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use tcc_benches::{compile, path};
use tcc_driver::{Goal, Input, Level, Options, Output};

/// Each kernel, with the sizes to run it at and the right result for each.
const KERNELS: &[(&str, &[(u64, i64)])] = &[
    ("sum_recursive", &[(100, 5050), (100_000, 5_000_050_000)]),
    ("sum_tail", &[(100, 5050), (100_000, 5_000_050_000)]),
    ("fib", &[(25, 75_025)]),
    ("loops_split", &[(100_000, 5_000_100_000)]),
    ("loops_fused", &[(100_000, 5_000_100_000)]),
];

fn kernels(criterion: &mut Criterion) {
    let mut without_tail_calls = Options::new(Level::Speed);
    for pass in ["tail-calls", "tailcallelim"] {
        without_tail_calls.passes.disable(pass).expect("the tail-call passes are optional");
    }
    let builds = [
        ("Onone", Options::new(Level::None)),
        ("O", Options::new(Level::Speed)),
        ("O-no-tail-calls", without_tail_calls),
    ];
    let folder = tempfile::tempdir().unwrap();
    let executable = folder.path().join("kernel");
    for &(kernel, sizes) in KERNELS {
        let mut group = criterion.benchmark_group(kernel);
        let inputs = Input::read_all(&[path("kernels/main.swift"), path(&format!("kernels/{kernel}.swift"))]).unwrap();
        for (name, options) in &builds {
            let bytes = compile(inputs.clone(), options, Goal::Executable, &mut ());
            Output::File(executable.clone()).write_executable(&bytes).unwrap();
            for &(size, result) in sizes {
                group.bench_function(BenchmarkId::new(*name, size), |bencher| {
                    bencher.iter_custom(|iterations| time(&executable, size, result, iterations));
                });
            }
        }
    }
}

fn time(executable: &Path, size: u64, result: i64, iterations: u64) -> Duration {
    let output = Command::new(executable).args([size, iterations].map(|number| number.to_string())).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let (seconds, checksum) = printed.trim().split_once(' ').expect("the kernel ran to its end");
    assert_eq!(checksum, result.wrapping_mul(iterations.cast_signed()).to_string());
    Duration::from_secs_f64(seconds.parse().unwrap())
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(2));
    targets = kernels
}
criterion_main!(benches);
