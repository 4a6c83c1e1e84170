//! A slot feature that the file format lacks: a full screen of one symbol doubles the line wins.
//!
//! This program is the whole `oddsmith` command line, with one more feature that game files may name.

use std::process::ExitCode;
use std::sync::Arc;

use oddsmith::Registry;
use oddsmith::slots::{Cell, Feature, FeatureSheet, Round, Rules, Settings, SlotEvent, Win, WinKind};
use serde_json::json;

const ID: &str = "fullScreen";

#[derive(Debug)]
struct FullScreen {
    multiplier: u64,
}

impl FullScreen {
    fn read(settings: &mut Settings<'_>) -> Option<Arc<dyn Feature>> {
        Some(Arc::new(Self { multiplier: settings.whole("multiplier", 2..=100, 2)? }))
    }
}

impl Feature for FullScreen {
    fn id(&self) -> &'static str {
        ID
    }

    fn sheet(&self, _rules: &Rules) -> FeatureSheet {
        let description =
            format!("A full screen of one symbol multiplies the line wins by {}.", self.multiplier);
        FeatureSheet::Custom { id: ID.into(), description }
    }

    // This promise is what lets `analyze` stay exact.
    fn depends_only_on_screen(&self) -> bool {
        true
    }

    fn judged(&self, round: &mut Round<'_>, wins: &mut Vec<Win>) {
        let screen = round.expanded_screen();
        let symbol = screen.at(Cell(0, 0));
        let is_full = screen.cells().all(|cell| screen.at(cell) == symbol);
        if is_full && wins.iter().any(|win| win.kind == WinKind::Line) {
            wins.iter_mut()
                .filter(|win| win.kind == WinKind::Line)
                .for_each(|win| win.boost(self.multiplier));
            round.emit(|round| SlotEvent::Custom {
                feature: ID.into(),
                data: json!({ "symbol": round.rules().symbol(symbol).name, "multiplier": self.multiplier }),
            });
        }
    }
}

fn main() -> ExitCode {
    oddsmith::main(&Registry::default().with_slot_feature(ID, &["multiplier"], FullScreen::read))
}
