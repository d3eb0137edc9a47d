//! The `enc` program.

fn main() -> std::process::ExitCode {
    enc::cli::run()
}
