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
