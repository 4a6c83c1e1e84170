//! The `messages` of `theme.json`: the theme's own words, by language and key.

use oddsmith_gamefile::{Object, quoted};

use super::{File, Spec};

const MAX_CHARACTERS: usize = 1000;

impl File<'_> {
    pub(super) fn messages(&mut self, theme: Object, spec: &mut Spec) {
        for (language, node) in self.named(theme, "messages") {
            if !(2..=3).contains(&language.len()) || !language.bytes().all(|byte| byte.is_ascii_lowercase()) {
                let message = format!("{} is not a language", quoted(language));
                self.reader.error::<()>(node.span, message, "group the messages under codes such as \"en\"");
                continue;
            }
            for (key, node) in self.members(Some(node), "a language's messages") {
                let Some(text) = self.reader.text(node, "a message") else { continue };
                if text.chars().count() > MAX_CHARACTERS {
                    let message = format!("a message has at most {MAX_CHARACTERS} characters");
                    self.reader.error::<()>(node.span, message, "shorten it");
                }
                spec.messages.entry(language.into()).or_default().insert(key.into(), text.into());
            }
        }
    }
}
