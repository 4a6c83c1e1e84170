//! Splits the winning sequences of symbols into patterns that do not overlap, such as `A, A or WILD, not A, any`.
//!
//! It asks the plain rules about every sequence, and merges the symbols on a reel that lead to the same results.

use std::collections::HashMap;
use std::hash::Hash;

use oddsmith_slots::SymbolId;

const MAX_SEQUENCES: f64 = 4e7;
/// More patterns than this are of no use to a reader.
pub(super) const MAX_PATTERNS: usize = 30_000;

/// The symbols allowed at each place, and what they all give.
pub(super) type Pattern<T> = (Vec<Vec<SymbolId>>, T);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Node<T> {
    Win(T),
    /// The node that each symbol leads to, unless no win can follow.
    Choice(Vec<Option<usize>>),
}

struct Tree<'a, T> {
    alphabet: &'a [SymbolId],
    nodes: Vec<Node<T>>,
    ids: HashMap<Node<T>, usize>,
}

impl<T: Clone + Eq + Hash> Tree<'_, T> {
    fn grow(
        &mut self,
        sequence: &mut [SymbolId],
        at: usize,
        judge: &impl Fn(&[SymbolId]) -> Option<T>,
    ) -> Option<usize> {
        let node = if at == sequence.len() {
            Node::Win(judge(sequence)?)
        } else {
            let alphabet = self.alphabet;
            let follow = |&symbol: &SymbolId| {
                sequence[at] = symbol;
                self.grow(sequence, at + 1, judge)
            };
            let next: Vec<Option<usize>> = alphabet.iter().map(follow).collect();
            next.iter().any(Option::is_some).then_some(Node::Choice(next))?
        };
        Some(*self.ids.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.nodes.len() - 1
        }))
    }

    fn collect(&self, node: usize, so_far: &mut Vec<Vec<SymbolId>>, found: &mut Vec<Pattern<T>>) {
        match &self.nodes[node] {
            _ if found.len() > MAX_PATTERNS => {}
            Node::Win(win) => found.push((so_far.clone(), win.clone())),
            Node::Choice(next) => {
                for (at, &child) in next.iter().enumerate().filter(|&(at, child)| !next[..at].contains(child))
                {
                    let Some(child) = child else { continue };
                    so_far.push(
                        (at..next.len())
                            .filter(|&other| next[other] == Some(child))
                            .map(|other| self.alphabet[other])
                            .collect(),
                    );
                    self.collect(child, so_far, found);
                    so_far.pop();
                }
            }
        }
    }
}

/// The patterns of `length` symbols from `alphabet` that `judge` pays. `None` if there are too many.
pub(super) fn find<T: Clone + Eq + Hash>(
    alphabet: &[SymbolId],
    length: usize,
    judge: impl Fn(&[SymbolId]) -> Option<T>,
) -> Option<Vec<Pattern<T>>> {
    if (alphabet.len() as f64).powi(length as i32) > MAX_SEQUENCES {
        return None;
    }
    let mut tree = Tree { alphabet, nodes: Vec::new(), ids: HashMap::new() };
    let mut found = Vec::new();
    if let Some(root) = tree.grow(&mut vec![0; length], 0, &judge) {
        tree.collect(root, &mut Vec::new(), &mut found);
    }
    (found.len() <= MAX_PATTERNS).then_some(found)
}
