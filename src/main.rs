//! The `kdiag` command.

/// With the system's allocator, threads wait for each other to free what they have passed on.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    kdiag::run()
}
