fn main() -> std::process::ExitCode {
    oddsmith::main(&oddsmith::Registry::default())
}
