use crate::{Desk, assert_has};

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

#[test]
fn every_example_uses_flags_that_exist() {
    for command in oddsmith::command_line().get_subcommands() {
        let help = command.get_after_help().unwrap().to_string();
        for example in help
            .lines()
            .flat_map(|line| line.split(['|', '&']))
            .filter(|part| part.trim().starts_with("oddsmith "))
        {
            let example = example.split(" #").next().unwrap().split(['>', '\\']).next().unwrap();
            let quoted = example.split('\'').enumerate();
            let words =
                quoted.flat_map(
                    |(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
                );
            let refusal = oddsmith::command_line().try_get_matches_from(words).err();
            assert!(refusal.is_none(), "{example}: {}", refusal.unwrap());
        }
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(&Desk::new().run(&format!("completions {shell}")), &["symbolicate", "hit-rate"]);
    }
}
