//! The `yao-agent` command: flags, signals, logs, and the wiring between the other crates.

mod commands;
mod logging;
mod places;
mod style;
mod telemetry;

use std::process::ExitCode;

use clap::Parser;

use commands::Cli;

#[global_allocator]
static ALLOCATOR: yao_budget::Allocator = yao_budget::Allocator;

/// Compiling deeply nested source recurses. Only the pages that a thread touches cost memory.
const THREAD_STACK: usize = 8 << 20;

fn main() -> ExitCode {
    // SAFETY: no other thread has started.
    #[allow(unsafe_code)]
    unsafe {
        yao_engine::prepare_process()
    };
    let cli = Cli::parse();
    logging::start(&cli.logs);
    run(cli).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    if std::env::var_os("TOKIO_WORKER_THREADS").is_none() {
        // Hooks run on threads of their own, and need a core too.
        builder.worker_threads(std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1)));
    }
    let runtime = builder.thread_stack_size(THREAD_STACK).enable_all().build()?;
    let result = runtime.block_on(cli.run());
    // Dropping the runtime would wait for a read of stdin that may never end.
    runtime.shutdown_background();
    result
}
