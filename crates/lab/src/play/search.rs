//! Players that look ahead. They look only at imagined runs, whose hidden parts and future draws are dealt afresh.

use oddsmith_core::{Dice, Label, Refusal};

use super::{Arena, Run};

pub(super) const MAX_ROLLOUTS: u32 = 100_000;
/// A rollout is as many turns as this many nanoseconds pay for, within [`DEPTHS`].
const ROLLOUT_NANOS: u64 = 400_000;
const DEPTHS: (u64, u64) = (2, 200);
const EXPLORATION: f64 = 0.7;

/// The place of an action, or waiting.
type Arm = Option<usize>;

impl Arena<'_> {
    fn turn_nanos(&self) -> u64 {
        self.study.step_nanos.saturating_mul(if self.is_timed { self.study.beat } else { 1 }).max(1)
    }

    fn search_depth(&self) -> u64 {
        (ROLLOUT_NANOS / self.turn_nanos()).clamp(DEPTHS.0, DEPTHS.1)
    }

    /// A guess at what a run of search costs, from what a random one takes.
    pub fn search_cost(&self, random: super::Cost, rollouts: u32) -> u64 {
        let turns = if self.is_timed { random.length / self.study.beat } else { random.actions };
        let depth = self.search_depth().min(turns.div_ceil(2)).max(1);
        let per_move = (depth + 1).saturating_mul(self.turn_nanos()).saturating_mul(rollouts.into());
        turns.saturating_mul(per_move).saturating_add(random.work)
    }
}

fn arms(run: &mut Run<'_>) -> impl Iterator<Item = (Arm, Label)> + Clone {
    let waiting = run.arena.is_timed.then_some((None, Label::default()));
    let moves = run.trial.moves().iter().enumerate().filter(|(_, label)| !label.is_aside);
    moves.map(|(place, &label)| (Some(place), label)).chain(waiting)
}

/// The arm that `score` rates highest. Every arm meets the same luck, and ties are broken at random.
pub(super) fn best_of(
    run: &mut Run<'_>,
    mut arms: Vec<Arm>,
    dice: &mut Dice,
    mut score: impl FnMut(&mut Run<'_>, Arm) -> Result<i128, Refusal>,
) -> Result<Arm, Refusal> {
    if arms.len() < 2 {
        return Ok(arms.pop().flatten());
    }
    dice.shuffle(&mut arms);
    let (luck, mut best, mut work) = (dice.word(), (i128::MIN, None), 0);
    for arm in arms {
        let mut future = run.imagine(luck);
        future.trial.moves();
        let score = score(&mut future, arm)?;
        best = if score > best.0 { (score, arm) } else { best };
        work += future.work;
    }
    run.work += work;
    Ok(best.1)
}

/// The action with the best objective one turn later.
pub(super) fn greedy(run: &mut Run<'_>, dice: &mut Dice) -> Result<Arm, Refusal> {
    let arms = arms(run).map(|(arm, _)| arm).collect();
    best_of(run, arms, dice, |future, arm| future.take_turn(arm).map(|()| future.trial.objective().into()))
}

/// Stands for a sequence of actions, whatever chance did between them.
#[derive(Default)]
struct Node {
    children: Vec<((Arm, Label), usize)>,
    visits: u32,
    total: f64,
}

impl Node {
    fn mean(&self) -> f64 {
        self.total / f64::from(self.visits.max(1))
    }
}

struct Tree {
    nodes: Vec<Node>,
    /// The lowest and highest results so far, which set the scale of exploration.
    range: (f64, f64),
}

impl Tree {
    /// The child of `node` to try among `arms`: a new one if there is any, else by its upper confidence bound.
    fn descend(&mut self, node: usize, arms: &[(Arm, Label)], dice: &mut Dice) -> Option<(Arm, usize)> {
        let child_of = |arm: &(Arm, Label)| self.nodes[node].children.iter().find(|(known, _)| known == arm);
        let mut untried = arms.iter().filter(|arm| child_of(arm).is_none());
        if let Some(&arm) = untried.nth(dice.below(untried.clone().count() as u64) as usize) {
            let child = self.nodes.len();
            self.nodes.push(Node::default());
            self.nodes[node].children.push((arm, child));
            return Some((arm.0, child));
        }
        // A fourth root stands in for the usual logarithm, whose last digit may differ between machines.
        let urge = EXPLORATION
            * (self.range.1 - self.range.0).max(1e-9)
            * f64::from(self.nodes[node].visits).sqrt().sqrt();
        let bound =
            |child: usize| self.nodes[child].mean() + urge / f64::from(self.nodes[child].visits).sqrt();
        let tried = arms.iter().filter_map(child_of).map(|&((arm, _), child)| (arm, child));
        tried.max_by(|a, b| bound(a.1).total_cmp(&bound(b.1)))
    }
}

/// Monte Carlo tree search with `rollouts` imagined futures.
pub(super) fn tree(run: &mut Run<'_>, rollouts: u32, dice: &mut Dice) -> Result<Arm, Refusal> {
    let first: Vec<_> = arms(run).collect();
    if first.len() < 2 {
        return Ok(first.first().and_then(|&(arm, _)| arm));
    }
    let mut tree = Tree { nodes: vec![Node::default()], range: (f64::MAX, f64::MIN) };
    let (luck, mut work, mut path, mut open) = (dice.word(), 0, Vec::new(), Vec::new());
    for _ in 0..rollouts {
        let Some((arm, mut node)) = tree.descend(0, &first, dice) else { break };
        // Each first move's nth rollout meets the same luck, so the moves are compared and not their dice.
        let number = luck.wrapping_add(2 * u64::from(tree.nodes[node].visits));
        // Against a clock every other rollout stands by, since random play would undo whatever a move has gained.
        let stands_by = run.arena.is_timed && tree.nodes[node].visits.is_multiple_of(2);
        let mut future = run.imagine(number);
        let mut whims = Dice::simulated(run.arena.key.for_bots().round(number.wrapping_add(1)));
        future.trial.moves();
        future.take_turn(arm)?;
        path.clear();
        path.extend([0, node]);
        for _ in 1..run.arena.search_depth() {
            if future.is_done() {
                break;
            }
            if stands_by && !future.is_held_up() {
                future.take_turn(None)?;
                node = usize::MAX;
                continue;
            }
            open.clear();
            open.extend(arms(&mut future));
            let random = open.get(whims.below(open.len() as u64) as usize).and_then(|&(arm, _)| arm);
            let is_in_tree = tree.nodes.get(node).is_some_and(|node| node.visits as usize > 2 * open.len());
            let step = if is_in_tree { tree.descend(node, &open, dice) } else { None };
            future.take_turn(step.map_or(random, |(arm, _)| arm))?;
            match step {
                Some((_, child)) => {
                    node = child;
                    path.push(child);
                }
                None => node = usize::MAX,
            }
        }
        let result = future.trial.objective() as f64;
        tree.range = (tree.range.0.min(result), tree.range.1.max(result));
        for &node in &path {
            tree.nodes[node].visits += 1;
            tree.nodes[node].total += result;
        }
        work += future.work;
    }
    run.work += work;
    let tried = tree.nodes[0].children.iter().map(|&((arm, _), child)| (arm, &tree.nodes[child]));
    let best = tried.max_by(|a, b| a.1.visits.cmp(&b.1.visits).then(a.1.mean().total_cmp(&b.1.mean())));
    Ok(best.and_then(|(arm, _)| arm))
}
