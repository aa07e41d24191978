//! The `cbl` command.

fn main() -> std::process::ExitCode {
    cbl::main()
}
