//! Puts the tables that a game file names in the place of their names.

use oddsmith_gamefile::{Node, Reader, Source};

pub(super) fn inline(_reader: &mut Reader, _source: &Source, _root: &mut Node) {}
