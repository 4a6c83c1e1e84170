//! The tutorial's lessons.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::cards::Face;
use super::catalog::Catalog;
use crate::state::Hand;

/// Both numbers at the start of a lesson.
pub(crate) const LESSON_START: i32 = 1;

/// Which of the built-in explanations goes with a lesson.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum Topic {
    Closer,
    Exact,
    Overshoot,
    Deny,
}

/// How a lesson's turn must end for the lesson to be passed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum Aim {
    Closer,
    Exact,
}

/// Scripted turns that teach the game.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Tutorial {
    /// The teacher's name.
    #[schemars(length(min = 1, max = 40))]
    pub name: String,
    /// What both sides have at the start of each lesson, out of twice as much.
    #[schemars(range(min = 1, max = 5000))]
    pub health: i32,
    /// In order.
    #[schemars(length(min = 1, max = 8))]
    pub lessons: Vec<Lesson>,
}

/// One scripted turn. Both numbers start at 1.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Lesson {
    /// What it explains.
    pub topic: Topic,
    /// What passes it.
    pub aim: Aim,
    /// The turn's goal.
    #[schemars(range(min = -9999, max = 9999))]
    pub goal: i32,
    /// The player's cards.
    #[schemars(length(min = 1, max = 7))]
    pub hand: Vec<String>,
    /// The cards that the teacher points at, in order.
    #[schemars(length(min = 1, max = 5))]
    pub solution: Vec<String>,
    /// The teacher's cards, in order.
    #[serde(default)]
    #[schemars(length(min = 0, max = 5))]
    pub replies: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct LessonCards {
    pub hand: Hand,
    pub replies: Hand,
}

impl Tutorial {
    /// The cards of each lesson, whose solution must pass it within `rounds`.
    pub(crate) fn cards(&mut self, rounds: u8, catalog: &mut Catalog<'_, '_>) -> Vec<LessonCards> {
        let read = |(index, lesson): (usize, &mut Lesson)| {
            let path = format!("tutorial.lessons.{index}");
            let hand: Hand = catalog.list(&format!("{path}.hand"), &mut lesson.hand);
            let replies: Hand = catalog.enemy_list(&format!("{path}.replies"), &mut lesson.replies);
            let path = format!("{path}.solution");
            let solution: Hand = catalog.list(&path, &mut lesson.solution);
            let count = |cards: &[u8], card: u8| cards.iter().filter(|&&other| other == card).count();
            let distance = |cards: &[u8]| {
                let play = |number, &card: &u8| Face::of(&catalog.cards[usize::from(card)]).on(number);
                (cards.iter().fold(LESSON_START, play) - lesson.goal).abs()
            };
            let allowed = replies.len().min(solution.len().saturating_sub(1));
            let passes = match lesson.aim {
                Aim::Exact => distance(&solution) == 0,
                Aim::Closer => distance(&solution) < distance(&replies[..allowed]),
            };
            let is_held = solution.iter().all(|&card| count(&solution, card) <= count(&hand, card));
            if !(passes && is_held && solution.len() <= rounds.into()) {
                let fix = "list cards of its hand, at most one a round, that meet its aim";
                catalog.faults.error(&path, "this does not pass the lesson", fix);
            }
            LessonCards { hand, replies }
        };
        self.lessons.iter_mut().enumerate().map(read).collect()
    }
}
