//! Lessons: real turns of the duel, with the goal and all cards given.

use oddsmith_core::Sink;

use crate::duel::Play;
use crate::file::LESSON_START;
use crate::state::{Counts, Mind};
use crate::{Aim, Equalizer, Event, Fighter, View};

/// After this many misses the next lesson comes anyway.
const MAX_MISSES: u8 = 3;
/// Bounds a run.
const MAX_TUTORIALS: u8 = 20;

impl Equalizer {
    pub(crate) fn may_learn(&self, view: &View) -> bool {
        !self.lessons.is_empty() && view.tutorials < MAX_TUTORIALS
    }
}

impl<S: Sink<Event>> Play<'_, S> {
    pub fn begin_tutorial(&mut self) {
        self.state.open.tutorials += 1;
        self.begin_lesson(0, 0);
    }

    fn begin_lesson(&mut self, lesson: u8, misses: u8) {
        let (game, at) = (self.game, usize::from(lesson));
        let Some((tutorial, cards)) = game.file.tutorial.as_ref().zip(game.lessons.get(at)) else {
            return self.end_tutorial(true);
        };
        let whole = Fighter::new(2 * tutorial.health, game.file.duel.hit);
        let view = &mut self.state.open;
        view.hero = Fighter { health: tutorial.health, number: LESSON_START, ..whole };
        view.enemy = view.hero;
        (view.lesson, view.misses, view.turn) = (Some(lesson), misses, 1);
        (view.goal, view.hand) = (tutorial.lessons[at].goal, cards.hand);
        view.draw_pile.clear();
        view.discard_pile.clear();
        self.state.mind = Mind { hand: cards.replies, number: LESSON_START, ..Mind::default() };
        self.events.emit(|| Event::LessonBegan { lesson, again: misses > 0 });
        self.open_turn();
    }

    pub fn end_lesson(&mut self, hero_distance: i32, enemy_distance: i32) {
        let View { lesson: Some(lesson), misses, .. } = self.state.open else { return };
        let aim = self.game.file.tutorial.as_ref().map(|tutorial| tutorial.lessons[usize::from(lesson)].aim);
        let passed =
            if aim == Some(Aim::Exact) { hero_distance == 0 } else { hero_distance < enemy_distance };
        if passed || misses + 1 == MAX_MISSES {
            self.begin_lesson(lesson + 1, 0);
        } else {
            self.begin_lesson(lesson, misses + 1);
        }
    }

    pub fn end_tutorial(&mut self, finished: bool) {
        let View { best, tutorials, .. } = self.state.open;
        self.state.open = View { best, tutorials, ..View::default() };
        self.state.counts = Counts::default();
        self.events.emit(|| Event::TutorialEnded { finished });
    }
}
