//! The limits that must hold before a file's short forms are written out, as a few lines can stand for millions of stops.

use oddsmith_gamefile::{Data, Node, Reader, Span};

use crate::limits::{MAX_REELS, MAX_SETS, MAX_STOPS, MAX_STOPS_IN_ALL, MAX_SYMBOLS};

pub(super) const MAX_NAME_LENGTH: usize = 64;

/// A name such as `10` may be written with no quotes.
pub(super) fn name_of(node: &Node) -> Option<&str> {
    if let Data::Text(name) | Data::Number(name) = &node.data { Some(name) } else { None }
}

/// Refuses too many symbols, reel sets or profiles, and names that are too long.
pub(super) fn check(reader: &mut Reader, root: &Node) -> Option<()> {
    let errors = reader.errors();
    let symbols = at_most(reader, root.get("symbols"), MAX_SYMBOLS, "symbols");
    symbols.for_each(|name| check_name(reader, name, "a symbol's name"));
    for fields in at_most(reader, root.get("profiles"), MAX_SETS, "profiles").chain([root]) {
        let sets = fields.get("reels").and_then(|reels| reels.get("sets"));
        let ids = at_most(reader, sets, MAX_SETS, "reel sets").filter_map(|set| set.get("setId"));
        ids.for_each(|id| check_name(reader, id, "a \"setId\""));
    }
    (reader.errors() == errors).then_some(())
}

fn at_most<'a>(
    reader: &mut Reader,
    node: Option<&'a Node>,
    most: usize,
    what: &str,
) -> impl Iterator<Item = &'a Node> + use<'a> {
    let entries = move || node.into_iter().flat_map(Node::children);
    if let Some(extra) = entries().nth(most) {
        reader.error::<()>(extra.span, format!("there are more than {most} {what}"), "remove some");
    }
    entries().take(most)
}

fn check_name(reader: &mut Reader, node: &Node, what: &str) {
    if name_of(node).is_some_and(|name| name.chars().count() > MAX_NAME_LENGTH) {
        reader.error::<()>(
            node.span,
            format!("{what} has at most {MAX_NAME_LENGTH} characters"),
            "shorten it",
        );
    }
}

/// The stops of a game so far.
#[derive(Default)]
pub(super) struct Stops {
    pub count: usize,
    /// Where they passed the limit.
    excess: Option<Span>,
}

impl Stops {
    pub fn add(&mut self, count: usize, place: Span) {
        self.count += count;
        self.excess = self.excess.or((self.count > MAX_STOPS_IN_ALL).then_some(place));
    }

    /// Adds a reel set whose strips are written out.
    pub fn add_set(&mut self, set: &Node, reels: usize) {
        let of_bag = |bag: &Node| {
            let weights = bag.children().filter_map(Node::as_integer);
            weights.map(|weight| weight.clamp(0, MAX_STOPS as i128) as usize).sum::<usize>().min(MAX_STOPS)
        };
        let count = match set.get("bags") {
            Some(Node { data: Data::List(bags), .. }) => bags.iter().take(MAX_REELS).map(of_bag).sum(),
            Some(bag) => of_bag(bag) * reels.min(MAX_REELS),
            None => set
                .get("strips")
                .into_iter()
                .flat_map(Node::children)
                .map(|strip| strip.children().count())
                .sum(),
        };
        self.add(count, set.span);
    }

    pub fn are_too_many(&self) -> bool {
        self.excess.is_some()
    }

    pub fn check(&self, reader: &mut Reader) -> Option<()> {
        let Some(place) = self.excess else { return Some(()) };
        let message = format!(
            "with this, the reel sets of the game and its profiles have more than {MAX_STOPS_IN_ALL} stops"
        );
        reader.error(place, message, "shorten the strips, or move some profiles to a game of their own")
    }
}
