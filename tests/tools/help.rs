use crate::{Desk, assert_has};

const A_COMMITMENT: &str = "5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed";

fn check_examples(command: &clap::Command, path: &str) {
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    assert!(help.contains("Example") && help.contains(path), "`{path} --help` has no example");
    assert!(command.get_about().is_some(), "`{path} --help` does not say what it does");
    for inner in command.get_subcommands() {
        check_examples(inner, &format!("{path} {}", inner.get_name()));
    }
}

#[test]
fn every_command_has_an_example() {
    oddsmith::command_line().debug_assert();
    check_examples(&oddsmith::command_line(), "oddsmith");
}

/// Gives the number of `oddsmith` commands in `script`.
pub fn assert_commands_parse(script: &str) -> usize {
    let parts = script.lines().flat_map(|line| line.split(['|', '&']));
    let examples: Vec<&str> = parts.filter(|part| part.trim().starts_with("oddsmith ")).collect();
    for example in &examples {
        let example = example.split(" #").next().unwrap().split(['>', '\\']).next().unwrap();
        let quoted = example.split('\'').enumerate();
        let words = quoted
            .flat_map(|(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
            .map(|word| if word == "COMMITMENT" { A_COMMITMENT } else { word });
        let refusal = oddsmith::command_line().try_get_matches_from(words).err();
        assert!(refusal.is_none(), "{example}: {}", refusal.unwrap());
    }
    examples.len()
}

#[test]
fn every_example_uses_flags_that_exist() {
    for command in oddsmith::command_line().get_subcommands() {
        assert!(
            assert_commands_parse(&command.get_after_help().unwrap().to_string()) > 0,
            "{}",
            command.get_name()
        );
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(&Desk::new().run(&format!("completions {shell}")), &["symbolicate", "hit-rate"]);
    }
}

#[test]
fn a_flag_is_written_alike_in_every_command() {
    let mut line = oddsmith::command_line();
    line.build();
    let mut seen = std::collections::BTreeMap::new();
    for command in line.get_subcommands().filter(|command| command.get_name() != "help") {
        let has = |name| command.get_arguments().any(|flag| flag.get_long() == Some(name));
        // These run until they are stopped, or print a format of their own.
        let is_bare =
            ["serve", "studio", "wallet", "schema", "reports", "completions"].contains(&command.get_name());
        assert_eq!(has("json"), !is_bare, "--json of {}", command.get_name());
        assert!(
            has("threads") || !has("rounds") && !has("budget"),
            "{} has no --threads",
            command.get_name()
        );
        for flag in command.get_arguments() {
            assert!(flag.get_help().is_some(), "{} does not explain {flag}", command.get_name());
            // What is written or replayed differs by command, and so does its placeholder.
            let value =
                flag.get_value_names().filter(|_| !["out", "replay"].contains(&flag.get_id().as_str()));
            let form = (flag.get_short(), value);
            if let Some(name) = flag.get_long() {
                assert_eq!(*seen.entry(name).or_insert(form), form, "--{name} of {}", command.get_name());
            }
        }
    }
}
