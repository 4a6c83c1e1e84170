//! The flags that set the tuner's targets and constraints.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use miette::miette;
use oddsmith_gamefile::{nearest, quoted};
use oddsmith_slots::limits::MAX_SETS;
use oddsmith_slots::{Rules, SymbolId};
use oddsmith_tune::{Constraints, Figure, Targets};

use crate::arguments::parse_positive;

#[derive(clap::Args)]
#[command(next_help_heading = "Targets")]
pub struct TargetFlags {
    /// The return to player. With several, the first is the game's own and each other becomes a profile
    #[arg(long, required = true, value_name = "PERCENT,...", value_delimiter = ',', value_parser = rtp)]
    rtp: Vec<f64>,
    /// The share of rounds that win anything
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    hit_rate: Option<f64>,
    /// The volatility: the standard deviation of a round's win, in multiples of the cost
    #[arg(long, visible_alias = "volatility", value_name = "X", value_parser = parse_positive)]
    std_dev: Option<f64>,
    /// The mean number of rounds to a start of free games, or if there are none, of the game's first bonus
    #[arg(long, value_name = "ROUNDS", value_parser = parse_positive)]
    feature_every: Option<f64>,
    /// The share of the RTP that comes from that feature
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    feature_share: Option<f64>,
}

/// 0.96 could be a fraction or a percentage, so a number below 1 needs its sign.
fn in_percent(text: &str) -> Result<f64, String> {
    let number = parse_positive(text.trim_end_matches('%').trim())?;
    if number < 1.0 && !text.contains('%') {
        let percent = format!("{:.6}", number * 100.0);
        let percent = percent.trim_end_matches('0').trim_end_matches('.');
        return Err(format!("this is in percent: write {percent}, or {number}% if you mean that"));
    }
    Ok(number)
}

fn percent(text: &str) -> Result<f64, String> {
    in_percent(text)
        .and_then(|number| if number <= 100.0 { Ok(number) } else { Err("it cannot pass 100 %".into()) })
}

fn rtp(text: &str) -> Result<f64, String> {
    in_percent(text)
        .and_then(|number| if number <= 1e6 { Ok(number) } else { Err("it cannot pass 1,000,000 %".into()) })
}

impl TargetFlags {
    /// In percent, at least one.
    pub fn rtps(&self) -> miette::Result<Vec<f64>> {
        let (first, rest) = (self.rtp[0], &self.rtp[1..]);
        if let Some(odd) = rest.iter().find(|&&other| other < 10.0 || other < first * 0.7) {
            let help = "write decimals with a point, as in 96.5; tune so distant a profile on its own, with --profile";
            return Err(miette!(
                help = help,
                "--rtp lists {first} and {odd}, which looks like a decimal comma"
            ));
        }
        if rest.len() > MAX_SETS || (1..self.rtp.len()).any(|at| self.rtp[..at].contains(&self.rtp[at])) {
            return Err(miette!(
                help = format!("give each once, and at most {MAX_SETS} profiles"),
                "--rtp has too many or repeated values"
            ));
        }
        Ok(self.rtp.clone())
    }

    /// The RTP with the other targets.
    pub fn with_rtp(&self, percent: f64) -> Targets {
        let others = [
            (Figure::HitRate, self.hit_rate.map(|percent| percent / 100.0)),
            (Figure::StdDev, self.std_dev),
            (Figure::FeatureRate, self.feature_every.map(f64::recip)),
            (Figure::FeatureShare, self.feature_share.map(|percent| percent / 100.0)),
        ];
        let given = others.into_iter().filter_map(|(figure, target)| Some((figure, target?)));
        given.fold(Targets::rtp(percent / 100.0), |targets, (figure, target)| targets.with(figure, target))
    }
}

type SymbolRange = (String, RangeInclusive<usize>);

#[derive(clap::Args)]
#[command(next_help_heading = "Constraints")]
pub struct ConstraintFlags {
    /// Let the pays change too; they keep their order
    #[arg(long)]
    pays: bool,
    /// On virtual or weighted reels, move weight between the stops and leave their symbols
    #[arg(long, conflicts_with = "keep_counts")]
    weights: bool,
    /// Leave these reels as they are, counted from 1
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    lock_reel: Vec<usize>,
    /// Leave this reel set as it is; may be repeated
    #[arg(long, value_name = "ID")]
    lock_set: Vec<String>,
    /// Leave this symbol's stops and pays as they are; may be repeated
    #[arg(long, value_name = "SYMBOL")]
    lock_symbol: Vec<String>,
    /// Only rearrange the strips
    #[arg(long)]
    keep_counts: bool,
    /// The copies of a symbol on each reel that has it, such as WILD=1-3; may be repeated
    #[arg(long, value_name = "SYMBOL=MIN-MAX", value_parser = symbol_range)]
    count: Vec<SymbolRange>,
    /// The length of a symbol's stacks, such as WILD=3 or A=1-2; may be repeated
    #[arg(long, value_name = "SYMBOL=MIN-MAX", value_parser = symbol_range)]
    stack: Vec<SymbolRange>,
    /// The least distance between copies of a symbol, such as SCATTER=3; may be repeated
    #[arg(long, value_name = "SYMBOL=N", value_parser = symbol_number)]
    spacing: Vec<SymbolRange>,
}

fn symbol_range(text: &str) -> Result<SymbolRange, String> {
    let parse = || {
        let (symbol, range) = text.rsplit_once('=')?;
        let (min, max) = range.split_once("..").or(range.split_once('-')).unwrap_or((range, range));
        let (min, max): (u16, u16) = (min.trim().parse().ok()?, max.trim().parse().ok()?);
        (min <= max && max > 0).then(|| (symbol.to_owned(), min.into()..=max.into()))
    };
    parse()
        .ok_or_else(|| "expected a symbol and a number or range above 0, such as WILD=3 or WILD=1-3".into())
}

fn symbol_number(text: &str) -> Result<SymbolRange, String> {
    let single = symbol_range(text).ok().filter(|(_, range)| range.start() == range.end());
    single.ok_or_else(|| "expected a symbol and one number above 0, such as SCATTER=3".into())
}

fn position<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> miette::Result<usize> {
    known.clone().position(|known| known == name).ok_or_else(|| {
        let help = match nearest(name, known.clone()) {
            Some(near) => format!("did you mean {}?", quoted(near)),
            None => format!("use one of {}", known.collect::<Vec<_>>().join(", ")),
        };
        miette!(help = help, "the game has no {what} {}", quoted(name))
    })
}

impl ConstraintFlags {
    pub fn for_game(&self, rules: &Rules) -> miette::Result<Constraints> {
        let symbol = |name: &String| {
            Ok(position("symbol", name, rules.symbols.iter().map(|symbol| &*symbol.name))? as SymbolId)
        };
        let set = |id: &String| position("reel set", id, rules.reel_sets.iter().map(|set| &*set.id));
        let reel = |&number: &usize| {
            let reel = number.checked_sub(1).filter(|&reel| reel < rules.rows.len());
            reel.ok_or_else(|| {
                miette!(help = format!("use 1 to {}", rules.rows.len()), "the game has no reel {number}")
            })
        };
        let ranges = |given: &[SymbolRange]| -> miette::Result<BTreeMap<_, _>> {
            given.iter().map(|(name, range)| Ok((symbol(name)?, range.clone()))).collect()
        };
        let mut constraints = Constraints::default();
        constraints.locked_reels = self.lock_reel.iter().map(reel).collect::<miette::Result<_>>()?;
        constraints.locked_sets = self.lock_set.iter().map(set).collect::<miette::Result<_>>()?;
        constraints.locked_symbols = self.lock_symbol.iter().map(symbol).collect::<miette::Result<_>>()?;
        (constraints.counts, constraints.stacks) = (ranges(&self.count)?, ranges(&self.stack)?);
        constraints.spacing =
            ranges(&self.spacing)?.into_iter().map(|(id, range)| (id, *range.start())).collect();
        (constraints.keep_counts, constraints.change_pays) = (self.keep_counts, self.pays);
        constraints.change_weights = self.weights;
        Ok(constraints)
    }
}
