//! Builds of one program, run against each other.

use std::{
    ffi::OsString,
    fmt,
    io::{self, Read, Seek},
    os::unix::process::ExitStatusExt,
    process::ExitStatus,
};

use tcc_driver::Level;
use tcc_process::{Image, Run};

use crate::table;

/// Below this many seconds a run is mostly the start of a process, and ratios mean little.
const TOO_BRIEF: f64 = 0.005;

/// What every run is given.
pub struct Workload<'a, R> {
    pub arguments: &'a [OsString],
    pub input: Option<R>,
    pub runs: u32,
}

pub struct Measurement {
    builds: Vec<Build>,
}

struct Build {
    level: Level,
    size: u64,
    /// The first run, or else the one that crashed.
    shown: Option<Run>,
    seconds: Vec<f64>,
    peak_memory: u64,
    /// Whether every run printed the same and ended alike.
    is_steady: bool,
}

impl Measurement {
    /// Runs the builds in turn, so that a change in the machine's load falls on all alike.
    pub fn take(executables: &[(Level, Vec<u8>)], workload: Workload<impl Read>) -> io::Result<Self> {
        let mut input = tcc_process::scratch_file()?;
        if let Some(mut source) = workload.input {
            io::copy(&mut source, &mut input)?;
        }
        let images = executables.iter().map(|(_, bytes)| Image::new(bytes)).collect::<io::Result<Vec<_>>>()?;
        let mut builds: Vec<Build> = executables.iter().map(|(level, bytes)| Build::new(*level, bytes)).collect();
        for _ in 0..workload.runs {
            for (build, image) in builds.iter_mut().zip(&images).filter(|(build, _)| !build.has_crashed()) {
                input.rewind()?;
                let mut command = image.command("main");
                command.args(workload.arguments).stdin(input.try_clone()?);
                build.add(tcc_process::run(command)?);
            }
        }
        Ok(Self { builds })
    }

    fn findings(&self) -> Vec<String> {
        let mut findings = Vec::new();
        for build in &self.builds {
            let (level, run) = (build.level, build.run());
            if build.has_crashed() {
                let reason = run.stderr.lines().rfind(|line| line.contains("error")).or(run.stderr.lines().last());
                findings.push(format!("The {level} build crashed: {}", reason.unwrap_or("it gave no reason")));
            } else if !build.is_steady {
                findings.push(format!("The {level} build's output differs from run to run."));
            }
        }
        let finished: Vec<&Build> = self.builds.iter().filter(|build| !build.has_crashed()).collect();
        if let [first, rest @ ..] = finished.as_slice()
            && !rest.is_empty()
        {
            let differences: Vec<String> = rest.iter().filter_map(|other| first.difference(other)).collect();
            if differences.is_empty() {
                findings.push("The outputs are the same.".to_owned());
            }
            findings.extend(differences);
            if first.mean() < TOO_BRIEF {
                findings.push("Runs this short are mostly start-up; a larger input would show more.".to_owned());
            }
        }
        findings
    }
}

impl fmt::Display for Measurement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let baseline = &self.builds[0];
        let mut rows = vec![["level", "status", "time", "peak memory", "size", "speed-up"].map(str::to_owned)];
        for build in &self.builds {
            let is_comparable = !baseline.has_crashed() && !build.has_crashed();
            rows.push([
                build.level.to_string(),
                ending(build.run().status),
                build.time(),
                bytes(build.peak_memory),
                bytes(build.size),
                if is_comparable { format!("{:.2}x", baseline.mean() / build.mean()) } else { "-".to_owned() },
            ]);
        }
        writeln!(f, "{}", table(&rows))?;
        self.findings().iter().try_for_each(|finding| writeln!(f, "{finding}"))
    }
}

impl Build {
    fn new(level: Level, executable: &[u8]) -> Self {
        Self { level, size: executable.len() as u64, shown: None, seconds: Vec::new(), peak_memory: 0, is_steady: true }
    }

    fn add(&mut self, run: Run) {
        self.seconds.push(run.time.as_secs_f64());
        self.peak_memory = self.peak_memory.max(run.peak_memory);
        match &self.shown {
            Some(first) if run.status.signal().is_none() => {
                self.is_steady &= first.status == run.status && first.stdout == run.stdout;
            }
            _ => self.shown = Some(run),
        }
    }

    fn run(&self) -> &Run {
        self.shown.as_ref().expect("each build is run at least once")
    }

    fn has_crashed(&self) -> bool {
        self.shown.as_ref().is_some_and(|run| run.status.signal().is_some())
    }

    fn mean(&self) -> f64 {
        self.seconds.iter().sum::<f64>() / self.seconds.len() as f64
    }

    /// The mean, with the standard deviation if there is more than one run.
    fn time(&self) -> String {
        let mean = self.mean();
        let (scale, unit) = if mean < 1.0 { (1e3, "ms") } else { (1.0, "s") };
        if self.seconds.len() == 1 {
            return format!("{:.2} {unit}", mean * scale);
        }
        let squares: f64 = self.seconds.iter().map(|seconds| (seconds - mean).powi(2)).sum();
        let spread = (squares / (self.seconds.len() - 1) as f64).sqrt();
        format!("{:.2} ± {:.2} {unit}", mean * scale, spread * scale)
    }

    fn difference(&self, other: &Self) -> Option<String> {
        let (ours, theirs) = (self.run(), other.run());
        let levels = format!("{} and {}", self.level, other.level);
        if ours.stdout != theirs.stdout {
            let shared = ours.stdout.iter().zip(&theirs.stdout).take_while(|(a, b)| a == b);
            let line = shared.filter(|&(&byte, _)| byte == b'\n').count() + 1;
            return Some(format!("The outputs differ between {levels}, from line {line}."));
        }
        (ours.status != theirs.status).then(|| format!("The exit statuses differ between {levels}."))
    }
}

fn ending(status: ExitStatus) -> String {
    status
        .code()
        .map_or_else(|| format!("signal {}", status.signal().unwrap_or_default()), |code| format!("exit {code}"))
}

fn bytes(count: u64) -> String {
    match count {
        ..0x10_0000 => format!("{} KB", count >> 10),
        0x10_0000..0x4000_0000 => format!("{:.1} MB", count as f64 / f64::from(1 << 20)),
        _ => format!("{:.2} GB", count as f64 / f64::from(1 << 30)),
    }
}
