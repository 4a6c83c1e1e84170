use crate::{Action, Event, Phase};
use oddsmith_core::Game;

use super::support::{Table, shipped_file};

#[test]
fn the_solutions_pass_every_lesson_and_leave_no_trace() {
    for id in ["equalizer", "equalizer-classic"] {
        let mut table = Table::new(&shipped_file(id));
        let mut fresh = table.view();
        table.act(Action::Learn);
        for (index, lesson) in table.game.file.tutorial.clone().unwrap().lessons.iter().enumerate() {
            assert_eq!((table.view().lesson, table.view().goal), (Some(index as u8), lesson.goal));
            table.play(&(lesson.solution.join(" pass ") + " end"));
        }
        fresh.tutorials = 1;
        assert_eq!((table.view(), table.game.objective(&table.state)), (fresh, 0));
    }
}

#[test]
fn a_missed_lesson_comes_again_twice_and_the_tutorial_can_be_left() {
    let mut table = Table::new(&shipped_file("equalizer"));
    table.act(Action::Learn);
    for _ in 0..2 {
        assert!(table.play("-1 end").contains(&Event::LessonBegan { lesson: 0, again: true }));
    }
    assert!(table.play("-1 end").contains(&Event::LessonBegan { lesson: 1, again: false }));
    assert_eq!(table.act(Action::Skip), [Event::TutorialEnded { finished: false }]);
    assert_eq!(table.view().phase, Phase::Heroes);
}
