//! The target, and running LLVM for it.

use std::{
    ffi::{CStr, c_char},
    ptr,
    sync::{Mutex, Once, PoisonError},
};

use inkwell::{
    OptimizationLevel,
    llvm_sys::{error_handling::LLVMInstallFatalErrorHandler, support::LLVMParseCommandLineOptions},
    module::Module,
    passes::PassBuilderOptions,
    targets::{CodeModel, FileType, InitializationConfig, RelocMode, Target, TargetMachine, TargetTriple},
};

use super::pipeline;
use crate::{AsmSyntax, Error, Options, plan::Effort};

const TRIPLE: &str = "x86_64-unknown-linux-gnu";

/// LLVM ends the process over a name that it does not know, and its C interface cannot list them.
const PROCESSORS: &str = "\
    x86-64 x86-64-v2 x86-64-v3 x86-64-v4 nocona core2 penryn bonnell atom silvermont slm goldmont goldmont-plus \
    tremont nehalem corei7 westmere sandybridge corei7-avx ivybridge core-avx-i haswell core-avx2 broadwell skylake \
    skylake-avx512 skx cascadelake cooperlake cannonlake icelake-client rocketlake icelake-server tigerlake \
    sapphirerapids alderlake raptorlake meteorlake arrowlake arrowlake-s lunarlake gracemont pantherlake sierraforest \
    grandridge graniterapids graniterapids-d emeraldrapids clearwaterforest diamondrapids knl knm k8 athlon64 opteron \
    k8-sse3 amdfam10 barcelona btver1 btver2 bdver1 bdver2 bdver3 bdver4 znver1 znver2 znver3 znver4 znver5";

pub struct Machine<'a> {
    target: TargetMachine,
    options: &'a Options,
    effort: Effort,
}

impl<'a> Machine<'a> {
    pub fn new(options: &'a Options, effort: Effort) -> Result<Self, Error> {
        initialize();
        let (processor, features) = match options.target_cpu.as_deref() {
            None => ("x86-64".to_owned(), String::new()),
            Some("native") => {
                (TargetMachine::get_host_cpu_name().to_string(), TargetMachine::get_host_cpu_features().to_string())
            }
            Some(name) if PROCESSORS.split_whitespace().any(|known| known == name) => (name.to_owned(), String::new()),
            Some(name) => return Err(Error::UnknownCpu(name.to_owned())),
        };
        let triple = TargetTriple::create(TRIPLE);
        let level = if effort == Effort::Least { OptimizationLevel::None } else { OptimizationLevel::Default };
        let target = Target::from_triple(&triple)
            .map_err(internal)?
            .create_target_machine(&triple, &processor, &features, level, RelocMode::Static, CodeModel::Small)
            .ok_or_else(|| internal("LLVM cannot generate x86-64 code"))?;
        Ok(Self { target, options, effort })
    }

    /// Must come before any instruction is built, as it sets the alignments of types.
    pub fn adopt(&self, module: &Module) {
        module.set_triple(&self.target.get_triple());
        module.set_data_layout(&self.target.get_target_data().get_data_layout());
    }

    pub fn optimize(&self, module: &Module) -> Result<(), Error> {
        if cfg!(debug_assertions) {
            module.verify().map_err(internal)?;
        }
        match pipeline::text(self.options, self.effort) {
            Some(passes) => {
                let tuning = PassBuilderOptions::create();
                tuning.set_loop_interleaving(true);
                module.run_passes(&passes, &self.target, tuning).map_err(internal)
            }
            None => Ok(()),
        }
    }

    /// This changes the module, so it can be done only once.
    pub fn object(&self, module: &Module) -> Result<Vec<u8>, Error> {
        self.emit(module, FileType::Object)
    }

    /// So does this. The machine must have been made within [`Self::with_syntax`].
    pub fn assembly(&self, module: &Module) -> Result<String, Error> {
        self.target.set_asm_verbosity(true);
        Ok(String::from_utf8_lossy(&self.emit(module, FileType::Assembly)?).into_owned())
    }

    /// LLVM keeps the syntax of assembly in a setting for the whole process.
    pub fn with_syntax<T>(syntax: AsmSyntax, work: impl FnOnce() -> T) -> T {
        static SETTING: Mutex<()> = Mutex::new(());
        let _held = SETTING.lock().unwrap_or_else(PoisonError::into_inner);
        initialize();
        set_options(&[match syntax {
            AsmSyntax::Att => c"-x86-asm-syntax=att",
            AsmSyntax::Intel => c"-x86-asm-syntax=intel",
        }]);
        work()
    }

    fn emit(&self, module: &Module, format: FileType) -> Result<Vec<u8>, Error> {
        let buffer = self.target.write_to_memory_buffer(module, format).map_err(internal)?;
        Ok(buffer.as_slice().to_vec())
    }
}

fn internal(message: impl ToString) -> Error {
    Error::Internal(message.to_string())
}

fn initialize() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let config = InitializationConfig { asm_parser: false, disassembler: false, ..InitializationConfig::default() };
        Target::initialize_x86(&config);
        // Searches that end early are mostly short, and the vector code only slows them down.
        set_options(&[c"-enable-early-exit-vectorization=false"]);
        // The terms of a floating-point sum are then computed in vectors, and still added in order.
        set_options(&[c"-force-ordered-reductions"]);
        // The least gain is that of a swap of neighbours, whose wide load then stalls on the last round's store.
        set_options(&[c"-slp-threshold=1"]);
        // SAFETY: the handler is installed once, and does not return.
        unsafe { LLVMInstallFatalErrorHandler(Some(on_fatal_error)) };
    });
}

pub(super) fn set_options(options: &[&CStr]) {
    let arguments: Vec<_> = [c"tcc"].iter().chain(options).map(|option| option.as_ptr()).collect();
    // SAFETY: the count is that of the C strings.
    unsafe { LLVMParseCommandLineOptions(arguments.len() as i32, arguments.as_ptr(), ptr::null()) };
}

/// This is how the build fails if a guaranteed tail call cannot be made a jump. LLVM cannot be unwound through, so
/// the process ends once the panic has been reported.
extern "C" fn on_fatal_error(reason: *const c_char) {
    // SAFETY: LLVM passes a C string.
    let reason = unsafe { CStr::from_ptr(reason) }.to_string_lossy();
    panic!("LLVM: {reason}");
}
