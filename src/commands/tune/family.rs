//! The order of the work: each RTP of a family, and within it each bet mode.

use miette::{IntoDiagnostic, miette};
use oddsmith_core::{BetMode, Game, Setup};
use oddsmith_slot_math::Effort;
use oddsmith_slots::{Rules, Slot};
use oddsmith_tune::{Changes, Request, Targets, TuneError, Tuned};

use super::Args;
use super::show::Status;

/// The longest scan for the RTP of a mode that was not aimed at.
const MOVED_MODE_SECONDS: f64 = 5.0;
const MAX_PASSES: usize = 6;

/// One tuned bet mode, or with no `mode`, the ordinary game.
pub struct Step {
    pub mode: Option<String>,
    pub targets: Targets,
    pub tuned: Tuned,
}

/// One tuned profile.
pub struct Member {
    /// `None` for the game's default profile.
    pub name: Option<String>,
    pub steps: Vec<Step>,
    /// With the strips and pays of the last step.
    pub rules: Rules,
    /// From the game as it was given, or for a later member of a family, from the first.
    pub changes: Changes,
    /// The other modes that the changes reach, each with its new RTP if that is exact.
    pub moved: Vec<(Option<String>, Option<f64>)>,
}

struct Mode<'a> {
    name: Option<String>,
    is_bought: bool,
    rules: &'a Rules,
}

impl Mode<'_> {
    /// This mode on the strips and pays of `other`.
    fn on(&self, other: &Rules) -> Rules {
        let mut rules = self.rules.clone();
        (rules.reel_sets, rules.symbols, rules.mechanic) =
            (other.reel_sets.clone(), other.symbols.clone(), other.mechanic.clone());
        rules
    }

    /// Whether anything that it plays with differs between the two.
    fn is_reached(&self, old: &Rules, new: &Rules) -> bool {
        let changes = Changes::between(old, new);
        let is_changed = |&set: &usize| changes.reels.iter().any(|reel| reel.set == new.reel_sets[set].id);
        !changes.pays.is_empty() || self.rules.used_sets().iter().any(is_changed)
    }

    /// `None` if it is as it was in `tuned`.
    fn moved_by(&self, tuned: &Rules) -> Option<(Option<String>, Option<f64>)> {
        self.is_reached(self.rules, tuned).then(|| {
            let returns = oddsmith_slot_math::returns(&self.on(tuned), Effort::up_to(MOVED_MODE_SECONDS));
            (self.name.clone(), returns.ok().map(|returns| returns.rtp))
        })
    }
}

/// `is_taken` says that earlier modes play with every reel set of this one.
fn refusal(error: TuneError, mode: Option<&str>, is_taken: bool) -> miette::Report {
    let help = match &error {
        TuneError::OutOfReach { .. } if is_taken => {
            "other modes have settled all its reel sets: give it one of its own, or change its cost".into()
        }
        TuneError::OutOfReach { remedy, .. } => format!("{remedy}, or choose a nearer target"),
        TuneError::Conflict { .. } => "loosen it, or lengthen or unlock the reel".into(),
        _ => "see `oddsmith check` and `oddsmith tune --help`".into(),
    };
    let place = mode.map(|mode| format!("in the bet mode {mode}: ")).unwrap_or_default();
    miette!(help = help, "{place}{error}")
}

/// For each mode, the reel sets that it may change: those that no earlier one has, less those that a later one pays on.
fn own_sets(modes: &[Mode<'_>]) -> Vec<Vec<usize>> {
    let mut owned: Vec<Vec<usize>> = Vec::new();
    for (at, mode) in modes.iter().enumerate() {
        let mut open = mode.rules.used_sets();
        open.retain(|set| !owned.iter().flatten().any(|taken| taken == set));
        let paid_later: Vec<usize> =
            modes[at + 1..].iter().flat_map(|later| later.rules.sets_behind(later.rules.paid_set)).collect();
        if open.iter().any(|set| !paid_later.contains(set)) {
            open.retain(|set| !paid_later.contains(set));
        }
        owned.push(open);
    }
    owned
}

/// Tunes `modes` in turn, each on its own sets but for those in `locked`, until none has disturbed an earlier one.
fn steps(
    args: &Args,
    modes: &[Mode<'_>],
    start: &Rules,
    rtp: f64,
    locked: &[usize],
) -> miette::Result<Vec<Step>> {
    let (constraints, owned) = (args.constraints.for_game(start)?, own_sets(modes));
    let request = |(at, (mode, own)): (usize, (&Mode<'_>, &Vec<usize>))| {
        let has_all_targets = mode.name == args.mode;
        let targets = if has_all_targets { args.targets.with_rtp(rtp) } else { Targets::rtp(rtp / 100.0) };
        let mut request = Request::new(targets);
        request.constraints = constraints.clone();
        let of_others = mode.rules.used_sets().into_iter().filter(|set| !own.contains(set));
        request.constraints.others_sets.extend(of_others.chain(locked.iter().copied()));
        request.constraints.change_pays &= at == 0;
        (request.seed, request.simulate, request.max_rounds) = (args.seed, args.simulate, args.max_rounds);
        request
    };
    let requests: Vec<Request> = modes.iter().zip(&owned).enumerate().map(request).collect();
    let (mut steps, mut latest, status) = (Vec::<Step>::new(), start.clone(), Status::new(rtp));
    let progress = |line: &str| status.show(line);
    for _ in 0..MAX_PASSES {
        let mut is_settled = true;
        for (at, (mode, request)) in modes.iter().zip(&requests).enumerate() {
            let refused = |error| refusal(error, mode.name.as_deref(), owned[at].is_empty());
            let mut tuned = oddsmith_tune::tune(&mode.on(&latest), request, &progress).map_err(refused)?;
            if at == steps.len() && mode.is_reached(start, &latest) {
                // The search began from what earlier modes left, but the report compares with `start`.
                tuned.before =
                    oddsmith_tune::measure(&mode.on(start), request, &progress).map_err(refused)?;
            }
            is_settled &= !modes[..at].iter().any(|earlier| earlier.is_reached(&latest, &tuned.rules));
            latest = tuned.rules.clone();
            if at < steps.len() {
                let earlier = steps.remove(at).tuned;
                (tuned.before, tuned.loosened) = (earlier.before, tuned.loosened.or(earlier.loosened));
            }
            steps.insert(at, Step { mode: mode.name.clone(), targets: request.targets, tuned });
        }
        if is_settled {
            return Ok(steps);
        }
    }
    Err(miette!(
        help = "give each bet mode a reel set of its own, or try another --seed",
        "the bet modes share reel sets, and each one's changes keep moving the others"
    ))
}

/// The first RTP starts from the game. Each other starts from the nearest that is done, so few stops differ.
pub fn tune(args: &Args, slot: &Slot) -> miette::Result<Vec<Member>> {
    let offered = slot.info().wager.iter().flat_map(|wager| &wager.modes).map(Some);
    let mode = |terms: Option<&BetMode>| {
        let name = terms.map(|terms| terms.id.clone());
        let rules = slot.rules_in(&Setup::new(args.profile.clone(), name.clone())).into_diagnostic()?;
        Ok(Mode { name, is_bought: terms.is_some_and(|terms| terms.buys_feature), rules })
    };
    let modes = [None].into_iter().chain(offered).map(mode).collect::<miette::Result<Vec<_>>>()?;
    let given = modes[0].rules;
    let (mut aimed, others): (Vec<_>, Vec<_>) =
        modes.into_iter().partition(|mode| args.all_modes || mode.name == args.mode);
    // A bonus buy hangs on the feature's sets alone, where the game can make up for them with its own.
    aimed.sort_by_key(|mode| (!mode.is_bought, mode.rules.used_sets().len()));
    let mut locked = given.used_sets();
    if args.all_modes || aimed[0].rules.used_sets().iter().all(|set| locked.contains(set)) {
        locked.clear();
    }

    let mut rtps = args.targets.rtps()?;
    let first = rtps[0];
    rtps.sort_by(|a, b| (a - first).abs().total_cmp(&(b - first).abs()));
    let mut family: Vec<(f64, Member)> = Vec::new();
    for rtp in rtps {
        let nearest = family.iter().min_by(|a, b| (a.0 - rtp).abs().total_cmp(&(b.0 - rtp).abs()));
        let steps = steps(args, &aimed, nearest.map_or(given, |(_, member)| &member.rules), rtp, &locked)?;
        let rules = steps.last().map_or(given, |step| &step.tuned.rules).clone();
        let changes = Changes::between(family.first().map_or(given, |(_, first)| &first.rules), &rules);
        let name = if family.is_empty() { args.profile.clone() } else { Some(rtp.to_string()) };
        let moved = others.iter().filter_map(|mode| mode.moved_by(&rules)).collect();
        family.push((rtp, Member { name, steps, rules, changes, moved }));
    }
    Ok(family.into_iter().map(|(_, member)| member).collect())
}
