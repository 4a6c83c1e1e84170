//! `oddsmith completions`

use clap_complete::Shell;

use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    oddsmith completions bash > ~/.local/share/bash-completion/completions/oddsmith\n  \
    oddsmith completions zsh > ~/.zfunc/_oddsmith\n  \
    oddsmith completions fish > ~/.config/fish/completions/oddsmith.fish\n  \
    oddsmith completions powershell >> $PROFILE")]
pub struct Args {
    /// The shell to write a script for
    shell: Shell,
}

pub fn run(args: Args) -> miette::Result<()> {
    // Into a buffer, because the generator panics if its reader leaves.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::command_line(), "oddsmith", &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())
}
