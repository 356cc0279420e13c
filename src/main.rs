//! The `kdiag` command.

fn main() -> std::process::ExitCode {
    kdiag::run()
}
